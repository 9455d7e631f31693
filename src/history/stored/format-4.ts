// Format 4, as what it adds to format 3. `form.ts` does not compile unless the working state fits these types, and they it.
import type {
  Condition3,
  Creature3,
  Declared3,
  Event3,
  Fight3,
  Loss3,
  Round3,
  Snapshot3,
  Version3,
} from "./format-3.ts";

interface Roll {
  kind: "attack" | "use";
  others?: string[];
  hit?: boolean;
  target?: string;
  targeted?: string;
  weapon?: string;
  item?: string;
  card?: string;
  again?: boolean;
  secret?: boolean;
  harmless?: boolean;
}

interface Wound {
  kind: "wound" | "healing";
  amount: number;
  left?: number;
  temporary?: boolean;
  source?: { roll?: string; who?: string; item?: string };
  spoils?: boolean;
}

type Sighting = (Roll | Wound) & { id: string; who: string };

type Observation = Sighting & {
  serial: number;
  round: number;
  played: number;
  to?: {
    event?: string;
    part?: number;
    roll?: string;
    aimed?: string;
    target?: string;
    waits?: number;
    among?: string[];
    takenBack?: boolean;
  };
};

interface Question {
  id: string;
  kind: "spoiled" | "dead" | "back" | "morale";
  who: string[];
  event?: string;
  wound?: string;
  figure?: number;
  side?: string;
}

type ById<T> = Readonly<Record<string, T>>;
type Slow = { slow?: boolean };
type Action = Declared3["action"] | "withdraw" | "flee";
type Declared = Omit<Declared3, "action"> & Slow & { action: Action };
export type Creature4 = Omit<Creature3, "stats" | "sheet"> & {
  stats: Stats;
  sheet?: Stats & { weapons?: (Stats & { item: string })[] };
};
type Stats = Creature3["stats"] & Slow;

export interface Event4 extends Omit<Event3, "action"> {
  action?: Action;
  parts?: string[];
  counter?: true;
  lost?: Loss3 & { paid?: true };
}

export interface Round4 extends Omit<Round3, "events" | "declared" | "opening"> {
  declared: ById<Declared>;
  opening?: { dice: Round3["dice"]; declared: ById<Declared> };
  events: readonly Event4[];
  observations?: readonly Observation[];
}

export interface Fight4 extends Omit<Fight3, "round" | "roster" | "standing" | "prepared" | "first"> {
  roster: readonly Creature4[];
  standing: ById<Declared>;
  prepared: readonly (Omit<Fight3["prepared"][number], "declared"> & { declared: ById<Declared> })[];
  first?: Omit<NonNullable<Fight3["first"]>, "roster"> & { roster: readonly Creature4[] };
  round: Round4;
  conditions: readonly (Condition3 & { by?: string })[];
  questions?: readonly Question[];
  leftEarly?: readonly (Creature4 & { declared?: Declared })[];
}

export interface Snapshot4 extends Omit<Snapshot3, "fight" | "rounds"> {
  fight: Fight4;
  rounds: readonly Round4[];
  unrecorded?: readonly Sighting[];
  lastMoved?: number;
}

export interface Version4 extends Omit<Version3, "value"> {
  value: Snapshot4;
}
