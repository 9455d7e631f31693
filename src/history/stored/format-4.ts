// Format 4, as what it adds to format 3. `form.ts` does not compile unless the working state fits these types, and they it.
import type {
  Condition3,
  Creature3,
  Declared3,
  Event3,
  Fight3,
  Loss3,
  Place3,
  Round3,
  Snapshot3,
  Version3,
} from "./format-3.ts";

type With<T, Changes> = Omit<T, keyof Changes> & Changes;
type ById<T> = Readonly<Record<string, T>>;
type Action = Declared3["action"] | "flee" | "withdraw";

type Terms3 = NonNullable<Declared3["condition"]>;

interface Terms extends Terms3 {
  label?: string;
  every?: string;
  amount?: number | string;
  then?: Terms;
  sustained?: boolean;
  withdraws?: boolean;
  rolled?: boolean;
}

type Stats = Creature3["stats"] & { slow?: boolean; onHit?: Terms; always?: Terms };
type Declared = With<Declared3, Stats & { action: Action; condition?: Terms }>;
export type Creature4 = With<Creature3, { stats: Stats; sheet?: Stats & { weapons?: (Stats & { item: string })[] } }>;
type Variant3 = Round3["rules"];
type Variant = With<
  Variant3,
  { weapons?: (NonNullable<Variant3["weapons"]>[number] & { slow?: boolean; onHit?: Terms })[] }
>;

interface Condition extends Condition3 {
  by?: string;
  every?: string;
  amount?: number | string;
  next?: Place3;
  times?: number;
  then?: Terms;
  sustained?: true;
  caster?: string;
  withdraws?: true;
  rolled?: true;
  byHand?: true;
  silent?: true;
}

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
  ongoing?: { event?: string; written?: { points: number; temporary?: number } };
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
  kind: "spoiled" | "dead" | "dying" | "down" | "save" | "back" | "morale";
  who: string[];
  event?: string;
  wound?: string;
  figure?: number;
  side?: string;
  condition?: Terms;
}

export interface Event4 extends Omit<Event3, "action" | "kind"> {
  kind?: Event3["kind"] | "ongoing";
  condition?: Terms & { who?: string[] };
  onHit?: Terms;
  parting?: true;
  saves?: { who: string; saved: boolean }[];
  source?: string;
  amount?: number | string;
  action?: Action;
  parts?: string[];
  counter?: true;
  lost?: Loss3 & { paid?: true };
}

export interface Round4 extends Omit<Round3, "events" | "declared" | "opening"> {
  rules: Variant;
  declared: ById<Declared>;
  opening?: { dice: Round3["dice"]; declared: ById<Declared> };
  events: readonly Event4[];
  observations?: readonly Observation[];
  edition?: number;
}

export interface Fight4 extends Omit<Fight3, "round" | "roster" | "standing" | "prepared" | "first"> {
  roster: readonly Creature4[];
  standing: ById<Declared>;
  prepared: readonly (Omit<Fight3["prepared"][number], "declared"> & { declared: ById<Declared> })[];
  first?: With<NonNullable<Fight3["first"]>, { roster: readonly Creature4[]; rules: Variant }>;
  nextRules?: Variant;
  round: Round4;
  conditions: readonly Condition[];
  questions?: readonly Question[];
  leftEarly?: readonly (Creature4 & { declared?: Declared })[];
}

export interface Snapshot4 extends Omit<Snapshot3, "fight" | "rounds"> {
  fight: Fight4;
  rounds: readonly Round4[];
  unrecorded?: readonly Sighting[];
  lastMoved?: number;
  clock?: { start: number; outside: number };
  takenUp?: Readonly<Record<string, number>>;
  applied?: readonly string[];
}

export interface Version4 extends Omit<Version3, "value"> {
  value: Snapshot4;
}
