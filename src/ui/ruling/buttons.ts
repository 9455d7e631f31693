// The parts that the bar and its menu are made of.
import { say } from "../../foundry/index.ts";
import { keyFor } from "../shared/index.ts";

/** The context of `templates/ruling/button.hbs`. */
export interface Button {
  /** Its row in `BAR_ACTIONS`. */
  action: string;
  label: string;
  icon?: string;
  /** The event that it is for. Without one, it is for the present stop. */
  event?: string;
  value?: string | number;
  /** The usual thing to do. The bar has one at most. */
  bright?: boolean;
  /** It opens a menu. */
  opens?: boolean;
  /** It ends the present stop. */
  steps?: boolean;
  /** It shows only its icon. */
  quiet?: boolean;
  disabled?: boolean;
  /** What a screen reader says, where the label is too short to stand alone. */
  said?: string;
  /** The key that does the same. */
  key?: string;
}

const BUTTONS = {
  roll: { icon: "dice-d20" },
  rollAgain: { icon: "dice-d20" },
  hit: { icon: "burst", steps: true },
  miss: { icon: "xmark", steps: true },
  next: { icon: "arrow-right", steps: true },
  done: { icon: "check", steps: true },
  hold: { icon: "pause", steps: true },
  oneStep: { icon: "forward-step", steps: true },
  moment: { icon: "forward", steps: true },
  counter: { icon: "shield-halved", steps: true },
  until: { steps: true },
  act: { icon: "bolt" },
  spoil: { icon: "wand-sparkles" },
  letStand: {},
  saved: { icon: "shield-heart", steps: true },
  skip: { steps: true },
  bind: { icon: "bandage" },
  parting: {},
  byLot: { icon: "dice" },
  freeBlow: { icon: "hand-fist", opens: true },
  affects: { opens: true },
  retarget: { icon: "crosshairs", opens: true },
  whoWasHit: { opens: true },
  engage: { icon: "crosshairs", opens: true },
  disengage: { icon: "person-running" },
  out: { icon: "skull", opens: true },
  conditions: { icon: "hourglass-half", opens: true },
  event: { icon: "sliders", opens: true },
  held: { icon: "pause", opens: true },
  addEvent: { icon: "plus", opens: true },
  declare: { icon: "scroll" },
  remind: { icon: "bell" },
  rollDice: { icon: "dice" },
  back: { icon: "arrow-left" },
  undo: { icon: "rotate-left", quiet: true },
  redo: { icon: "rotate-right" },
  menu: { icon: "ellipsis", opens: true, quiet: true },
} satisfies Record<string, Partial<Button>>;

export type ButtonName = keyof typeof BUTTONS;

/** These have a key binding of the same name. Done shares that of Next. */
const BOUND = ["next", "hit", "miss", "hold", "roll", "declare", "back", "undo", "redo", "menu"];

export const button = (action: ButtonName, more: Partial<Button> = {}): Button => ({
  action,
  key: action === "done" ? keyFor("next") : BOUND.includes(action) ? keyFor(action) : undefined,
  ...BUTTONS[action],
  ...more,
  label: more.label ?? say(`BLOW.ruling.button.${action}`),
});

/** Those of a list that apply. */
export const those = <T>(...items: (T | false | "" | 0 | null | undefined)[]): T[] =>
  items.filter((item): item is T => !!item);

export interface Notice {
  /** For its look. */
  kind: "alert" | "magic" | "result" | "plain" | "invited" | "retargeted";
  icon: string;
  text: string;
  buttons: Button[];
}

export const notice = (kind: Notice["kind"], icon: string, text: string, ...buttons: (Button | false)[]): Notice => ({
  kind,
  icon,
  text,
  buttons: those(...buttons),
});
