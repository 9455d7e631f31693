// A declaration while it is being chosen: every value as it was typed.
import {
  ALL_ACTIONS,
  durationText,
  isOffered,
  isTimed,
  traitsOf,
  type Action,
  type ActionTraits,
  type Declaration,
  type RulesView,
  type TargetRule,
} from "../../engine/index.ts";
import { defined } from "../../util/index.ts";
import { speedText, statText, typedSpeed } from "../shared/index.ts";

type Shown = (traits: ActionTraits, uses: (stat: string) => boolean, rules: RulesView) => boolean | undefined;

/** Each field, in the order shown, and which actions have it. It is named as in the declaration, unless `DECLARED_AS` says otherwise. */
const FIELDS = {
  target: ({ timed, usesWeapon }) => timed ?? usesWeapon,
  spell: ({ timed }) => timed,
  time: ({ timed }) => timed,
  spellSpeed: ({ timed }, _uses, { speedByAction }) => timed && speedByAction,
  weapon: ({ usesWeapon }, uses) => usesWeapon && uses("weapon"),
  move: ({ timed, usesWeapon, awaitsCharge }, uses) => (timed ?? usesWeapon) && !awaitsCharge && uses("move"),
  distance: ({ closes }) => closes,
  movement: ({ closes }, uses) => closes && uses("movement"),
  blows: ({ usesWeapon, special }, uses) => usesWeapon && !special && uses("blows"),
  routine: ({ usesWeapon, special }, uses) => usesWeapon && !special && uses("routine"),
  speed: ({ weaponSpeed, usesWeapon }, uses, { speedByAction }) =>
    (weaponSpeed ?? (speedByAction && usesWeapon)) && uses("speed"),
  label: ({ usesWeapon }) => usesWeapon,
  defence: () => true,
} satisfies Record<string, Shown>;

export type Field = keyof typeof FIELDS;
const DECLARED_AS: Partial<Record<Field, string>> = { spell: "label", spellSpeed: "speed" };
const NAMES = Object.keys(FIELDS) as Field[];

export interface Draft extends Record<Field, string> {
  action: Action;
  secret: boolean;
  targets?: TargetRule;
  /** The sheet's own weapon or spell. */
  item?: string;
  /** What a macro or a fight file gave, and has no field. */
  rest: Partial<Declaration>;
}

/** What the user has touched. It is laid over each creature's own declaration, so a group's members keep the rest of theirs. */
export type Changes = Partial<Draft> & { squad?: string };

const isField = (name: string): name is Field => (NAMES as string[]).includes(name);
export const usesWeapon = (action: Action | undefined): boolean => !!traitsOf(action).usesWeapon;

/** The actions that have a card under these rules. */
export const actionsFor = (rules: RulesView): Action[] => ALL_ACTIONS.filter((action) => isOffered(action, rules));

export const fieldsFor = (action: Action, rules: RulesView): Field[] =>
  NAMES.filter((name) => (FIELDS[name] as Shown)(traitsOf(action), (stat) => rules.uses.includes(stat), rules));

/** What an edit of one of the panel's fields changes. Undefined for a field that is not part of the declaration. */
export function changeFrom({ name, value, checked }: HTMLInputElement): Changes | undefined {
  const action = name.endsWith("action") && ALL_ACTIONS.find((each) => each === value);
  if (action) return { action };
  // Under another name it is no longer the sheet's item.
  if (name === "weapon" || name === "spell") return { [name]: value, item: undefined };
  if (name === "secret") return { secret: checked };
  return isField(name) || name === "squad" ? { [name]: value } : undefined;
}

export function draftOf(declaration: Declaration, rules: RulesView): Draft {
  const { action, secret = false, item, targets, label = "", speed: _speed, factor: _factor, ...given } = declaration;
  const values = new Map(Object.entries(given));
  const texts = Object.fromEntries(NAMES.map((name) => [name, statText(values.get(name))])) as Record<Field, string>;
  const rest = Object.fromEntries([...values].filter(([key]) => !isField(key)));
  const speed = speedText(declaration, rules);
  const named = isTimed(action) ? { spell: label, spellSpeed: speed } : { label, speed };
  return { ...texts, ...named, time: durationText(given.time), action, secret, item, targets, rest };
}

/** What is sent: the choices, and only such figures as were typed. The engine reads it, and says what is wrong with it. */
export function declarationFrom(draft: Draft, rules: RulesView): Record<string, unknown> {
  const { action, secret, item, rest } = draft;
  const fields = fieldsFor(action, rules);
  const typed = fields.filter((name) => name !== "speed").map((name) => [DECLARED_AS[name] ?? name, draft[name]]);
  return defined({
    ...rest,
    ...Object.fromEntries(typed),
    ...(fields.includes("speed") && typedSpeed(draft.speed, rules)),
    action,
    targets: fields.includes("target") ? draft.targets : undefined,
    item: usesWeapon(action) || isTimed(action) ? item : undefined,
    lookUp: usesWeapon(action) || undefined,
    secret: secret || undefined,
  });
}
