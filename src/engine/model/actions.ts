// What each action is. Code asks this table, and never tests an action's name.

export interface ActionTraits {
  /** Its Font Awesome name. */
  icon: string;
  /** `lang` keys: what to call one that has no label, and what is said when a timed one begins and lands. */
  unnamed?: string;
  begins?: string;
  lands?: string;
  /** It makes blows. */
  strikes?: true;
  /** A weapon is chosen with it. */
  usesWeapon?: true;
  /** The weapon's speed delays it. */
  weaponSpeed?: true;
  /** Its blows are shots. */
  shoots?: true;
  /** The distance to its target has to be covered first. */
  closes?: true;
  /** It is one blow at the end of a run. */
  charges?: true;
  /** It is one blow, and only at a creature that charges its owner. */
  awaitsCharge?: true;
  /** Only rules that list it in `uses` have it. Such a strike opens a melee, so what stands after it is the default action. */
  special?: true;
  /** It begins, and lands its `time` later. */
  timed?: true;
  /** With no `time` it is one blow, which no weapon delays. The rules place it as a spell, or as that blow. */
  timeOptional?: true;
  /** It is worded as a spell. Any other timed action is worded as an item. */
  spell?: true;
  spoiledByHit?: true;
  /** Its owner does nothing else until it lands. */
  occupies?: true;
  /** Once begun, it lands even if its owner is out, under the option `triggerSurvives`. */
  outlastsOwner?: true;
  /** Its owner moves in place of striking. */
  moves?: true;
  /** Those who attack its owner may have a parting blow. */
  flees?: true;
  /** Its first blow is held. The rules place it as the default action. */
  holds?: true;
  /** Its owner lets the round pass. */
  idle?: true;
  /** It stands from round to round, until something else is declared. */
  stands?: true;
}

const STRIKE = { strikes: true, usesWeapon: true, stands: true } as const;

const TABLE = {
  attack: { ...STRIKE, weaponSpeed: true, closes: true, icon: "hand-fist", unnamed: "BLOW.deed.attack" },
  missile: { ...STRIKE, shoots: true, icon: "bullseye", unnamed: "BLOW.deed.missile" },
  charge: { ...STRIKE, special: true, closes: true, charges: true, icon: "horse", unnamed: "BLOW.deed.charge" },
  set: { ...STRIKE, special: true, awaitsCharge: true, icon: "shield-halved", unnamed: "BLOW.deed.set" },
  withdraw: { moves: true, stands: true, icon: "person-walking-arrow-right", unnamed: "BLOW.deed.withdraw" },
  flee: { moves: true, flees: true, stands: true, icon: "person-running", unnamed: "BLOW.deed.flee" },
  cast: {
    timed: true,
    spell: true,
    spoiledByHit: true,
    occupies: true,
    icon: "wand-sparkles",
    unnamed: "BLOW.deed.spell",
    begins: "BLOW.deed.beginsCast",
  },
  trigger: {
    timed: true,
    outlastsOwner: true,
    icon: "gem",
    unnamed: "BLOW.deed.item",
    begins: "BLOW.deed.beginsTrigger",
  },
  other: {
    timed: true,
    timeOptional: true,
    occupies: true,
    icon: "hand",
    unnamed: "BLOW.deed.other",
    begins: "BLOW.deed.beginsOther",
    lands: "BLOW.deed.finishesOther",
  },
  move: { moves: true, stands: true, icon: "person-running" },
  hold: { holds: true, usesWeapon: true, weaponSpeed: true, stands: true, icon: "pause" },
  none: { idle: true, stands: true, icon: "ban" },
} satisfies Record<string, ActionTraits>;

export type Action = keyof typeof TABLE;
export const ALL_ACTIONS = Object.keys(TABLE) as readonly Action[];

/** What a creature does when nothing was declared for it, and what it does when it can do nothing. */
export const DEFAULT_ACTION = "attack" satisfies Action;
export const NO_ACTION = "none" satisfies Action;
export const MOVING_ACTION = "move" satisfies Action;
/** Whatever is not on the list, which goes by its name. */
export const NAMED_ACTION = "other" satisfies Action;
/** What one who has been turned does. */
export const WITHDRAWING_ACTION = "withdraw" satisfies Action;
/** What is done with a weapon that can only shoot. */
export const SHOOTING_ACTION = "missile" satisfies Action;

const NO_TRAITS: ActionTraits = { icon: "bolt" };

/** An event with no action, such as a trap or a recovery, has no traits. */
export const traitsOf = (action: Action | undefined): ActionTraits => (action && TABLE[action]) ?? NO_TRAITS;
export const isTimed = (action: Action | undefined): boolean => !!traitsOf(action).timed;
export const isStrike = (action: Action | undefined): boolean => !!traitsOf(action).strikes;

/** A strike that all rules have, in close work or from afar. */
export const isPlainStrike = (action: Action): boolean => isStrike(action) && !traitsOf(action).special;

/** What is done in the round after it, if it is repeated. One who has fled has got away, and draws no more parting blows. */
export const repeatedAs = (action: Action): Action =>
  isStrike(action) && !isPlainStrike(action) ? DEFAULT_ACTION : traitsOf(action).flees ? MOVING_ACTION : action;

/** Whether rules that use these have the action. */
export const isOffered = (action: Action, { uses }: { uses: readonly string[] }): boolean =>
  !traitsOf(action).special || uses.includes(action);

/** The action that the rules are asked to place. */
export function placedAs(action: Action): PlacedAction {
  const { holds, timeOptional, moves } = traitsOf(action);
  return holds ? DEFAULT_ACTION : timeOptional ? "cast" : moves ? MOVING_ACTION : (action as PlacedAction);
}
type PlacedAsAnother = { holds: true } | { timeOptional: true } | { moves: true };
export type PlacedAction =
  { [A in Action]: (typeof TABLE)[A] extends PlacedAsAnother ? never : A }[Action] | typeof MOVING_ACTION;

/** A named action with no time. */
export const isAtOnce = ({ action, time }: { action: Action; time?: string }): boolean =>
  !!traitsOf(action).timeOptional && time === undefined;
