// Format 3, as it was released. These types are frozen: they follow nothing in the working state.

type ById<T> = Readonly<Record<string, T>>;
type Dice = ById<number>;
type Action = "attack" | "missile" | "charge" | "set" | "cast" | "trigger" | "other" | "move" | "hold" | "none";

export interface Place3 {
  round: number;
  time: string;
}

interface Stats {
  blows?: string;
  dexterity?: number;
  weapon?: string;
  weaponKind?: "missile" | "natural";
  weaponLength?: number;
  speed?: number;
  factor?: number;
  reaction?: number;
  modifier?: number;
  size?: number;
  dice?: number;
  pace?: number;
  movement?: number;
  routine?: string[];
}

interface Terms {
  lasts?: string;
  out?: boolean;
  rate?: string;
  secret?: boolean;
}

export interface Declared3 extends Stats {
  action: Action;
  label?: string;
  target?: string;
  targets?: string[] | { side: string } | "nearest";
  time?: string;
  move?: number;
  distance?: number;
  measured?: number;
  defence?: string;
  secret?: boolean;
  item?: string;
  lookUp?: boolean;
  condition?: Terms;
  spent?: true;
}

export interface Creature3 {
  id: string;
  name: string;
  side: string;
  squad?: string;
  hidden?: boolean;
  stats: Stats;
  sheet?: Stats & { weapons?: (Stats & { item: string })[] };
  out?: string;
  left?: true;
  defeated?: boolean;
}

type Sides = readonly { id: string; name?: string }[];

interface Variant {
  id: string;
  name?: string;
  options?: ById<number | string | boolean | Dice>;
  weapons?: { name: string; factor: number; feet: number; shots?: string }[];
}

export interface Loss3 {
  cause: "out" | "spoiled" | "abandoned" | "cancelled" | "lapsed" | "idle";
  note?: string;
  by?: string;
  left?: true;
}

/** One with no `who` has left out whatever its id implies. */
export interface Event3 extends Partial<Place3> {
  id: string;
  who?: string | null;
  kind?: "blow" | "begin" | "effect" | "move" | "recovery" | "end";
  rank?: readonly number[];
  origin?: number;
  why?: {
    sum?: [key: string, value: number, name?: string][];
    notes?: [key: string, data?: Record<string, number | string>][];
  };
  action?: Action;
  label?: string;
  target?: string;
  secret?: boolean;
  item?: string;
  condition?: Terms & { label?: string; who?: string[] };
  from?: Place3;
  provisional?: true;
  extra?: true;
  pinned?: true;
  was?: Place3;
  held?: true;
  finished?: true;
  early?: true;
  lost?: Loss3;
  hit?: boolean;
  damage?: number;
  made?: true;
  rolls?: number;
  reported?: true;
  note?: string;
  nth?: number;
  of?: number;
  spot?: true;
  strikes?: number;
  begin?: string;
  lasts?: string;
  every?: string;
  closing?: true;
  feet?: number;
}

export interface Round3 {
  number: number;
  rules: Variant;
  length: number;
  seconds: number;
  units: number;
  dice: Dice;
  declared: ById<Declared3>;
  opening?: { dice: Dice; declared: ById<Declared3> };
  /** In a finished round, in place of `opening`: a patch to the dice and declarations at its end. */
  opened?: unknown;
  events: readonly Event3[];
  played: string | null;
  playedCount: number;
  marker: string | null;
  rulings: readonly { played: number | null; command: { type: string } & Record<string, unknown> }[];
  retargeted?: readonly { who: string; from: string; to: string; played: number | null }[];
  strayNotes?: readonly { who: string; note: string; played: number }[];
}

export interface Condition3 {
  id: string;
  who: string | null;
  label?: string;
  out?: true;
  rate?: string;
  rateFrom?: number;
  secret?: true;
  from: Place3;
  opening?: true;
  until?: Place3;
  ended?: Place3;
  early?: true;
  left?: true;
}

export interface Fight3 {
  phase: "setup" | "declare" | "play";
  preferences: { standing: boolean; ask: boolean; pause: boolean; unknownFactor?: number; bowsShoot?: boolean };
  roster: readonly Creature3[];
  sides: Sides;
  surprise?: Dice;
  round: Round3;
  standing: ById<Declared3>;
  prepared: readonly { round: number; declared: ById<Declared3>; dice: Dice; ready?: true }[];
  conditions: readonly Condition3[];
  nextRules?: Variant;
  first?: { roster: readonly Creature3[]; sides: Sides; rules: Variant };
}

export interface Snapshot3 {
  fight: Fight3;
  /** The finished rounds. They are apart because each is written once, under a key of its own. */
  rounds: readonly Round3[];
  notified: {
    round: number;
    keys: readonly string[];
    spells?: ById<"spoiled" | "stands">;
    open?: { who: string; event: string };
  };
  origin: string;
  combatants?: ById<{ token?: string; side: string }>;
  marks?: ById<number>;
}

export interface Version3 {
  revision: number;
  from?: number;
  undo?: number;
  depth: number;
  command: { type: string; step?: true; far?: true };
  tip?: number;
  back?: true;
  backTip?: number;
  moved: number;
  rewound: number;
  request?: string;
  value: Snapshot3;
}
