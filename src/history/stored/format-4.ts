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

export interface Event4 extends Event3 {
  parts?: string[];
  counter?: true;
  lost?: Loss3 & { paid?: true };
}

export interface Round4 extends Round3 {
  events: readonly Event4[];
  observations?: readonly Observation[];
}

export interface Fight4 extends Fight3 {
  round: Round4;
  conditions: readonly (Condition3 & { by?: string })[];
  questions?: readonly Question[];
  leftEarly?: readonly (Creature3 & { declared?: Declared3 })[];
}

export interface Snapshot4 extends Snapshot3 {
  fight: Fight4;
  rounds: readonly Round4[];
  unrecorded?: readonly Sighting[];
  lastMoved?: number;
}

export interface Version4 extends Version3 {
  value: Snapshot4;
}
