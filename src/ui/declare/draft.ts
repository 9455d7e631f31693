// A declaration while it is being chosen: every value as it was typed.
import {
  DEFAULT_ACTION,
  findWeapon,
  isStrike,
  isTimed,
  traitsOf,
  weaponKey,
  type Action,
  type Declaration,
  type RulesView,
  type Stats,
} from "../../engine/index.ts";
import { defined } from "../../util/index.ts";

const TYPED = ["weapon", "label", "spell", "time", "blows", "routine", "speed", "move", "target", "defence"] as const;
export type Field = (typeof TYPED)[number];

export interface Draft extends Record<Field, string> {
  action: Action;
  secret: boolean;
  /** The sheet's own weapon or spell. */
  item?: string;
  /** What came with it and has no field, such as a weapon's length. */
  rest: Stats;
}

export const isField = (name: string): name is Field => (TYPED as readonly string[]).includes(name);
export const usesWeapon = (action: Action): boolean => !!traitsOf(action).usesWeapon;

export function draftOf(declaration: Declaration = { action: DEFAULT_ACTION }): Draft {
  const { action, label = "", weapon = "", time = "", blows = "", target = "", defence = "", ...more } = declaration;
  const { routine = [], speed = "", move, secret = false, item, ...rest } = more;
  const named = isTimed(action) ? { label: "", spell: label } : { label, spell: "" };
  const texts = { routine: routine.join(", "), speed: String(speed), move: String(move || "") };
  return { action, weapon, time, blows, target, defence, secret, item, rest, ...named, ...texts };
}

/** The fields that an action has under these rules, in the order shown. */
export function fieldsFor(action: Action, { uses }: RulesView): Field[] {
  const used = (...fields: Field[]): Field[] => fields.filter((field) => uses.includes(field));
  if (isTimed(action)) return ["spell", "time", "target", ...used("move"), "defence"];
  if (!usesWeapon(action)) return ["defence"];
  const speed = traitsOf(action).weaponSpeed ? used("speed") : [];
  return [...used("weapon", "move"), "target", ...used("blows", "routine"), ...speed, "label", "defence"];
}

/** What is sent. The engine reads it, and says what is wrong with it. */
export function declarationFrom(draft: Draft, rules: RulesView): Record<string, unknown> {
  const { action, secret, item, rest, speed } = draft;
  const typed = fieldsFor(action, rules).map((field) => [field === "spell" ? "label" : field, draft[field]]);
  const extras = usesWeapon(action) ? { ...rest, speed, item } : isTimed(action) ? { item } : {};
  return defined({ ...extras, ...Object.fromEntries(typed), action, secret: secret || undefined });
}

/** The weapon table's shots per round for the draft's missile. */
export function shotsFor(draft: Draft, usual: Stats, rules: RulesView): string | undefined {
  if (!traitsOf(draft.action).shoots || !rules.uses.includes("blows")) return undefined;
  return findWeapon(draft.weapon || usual.weapon, rules.weapons)?.shots;
}

/** Fills the blows field with the weapon's rate of fire, unless the rules fix the blows or the creature has its own for this weapon. */
function withShots(before: Draft, after: Draft, usual: Stats, rules: RulesView): Draft {
  const offered = (draft: Draft): string => {
    const itsOwn = usual.blows && (!draft.weapon || weaponKey(draft.weapon) === weaponKey(usual.weapon ?? ""));
    return (!rules.blows && !itsOwn && shotsFor(draft, usual, rules)) || "";
  };
  return !after.blows || after.blows === offered(before) ? { ...after, blows: offered(after) } : after;
}

export function withAction(draft: Draft, action: Action, usual: Stats, rules: RulesView): Draft {
  const item = usesWeapon(action) === usesWeapon(draft.action) ? draft.item : undefined;
  return withShots(draft, { ...draft, action, item }, usual, rules);
}

/** Typing another weapon or spell leaves the sheet's item, and its figures, behind. */
export function withTyped(draft: Draft, field: Field, value: string, usual: Stats, rules: RulesView): Draft {
  if (field === "spell") return { ...draft, spell: value, item: undefined };
  if (field !== "weapon") return { ...draft, [field]: value };
  const speed = draft.item ? "" : draft.speed;
  return withShots(draft, { ...draft, weapon: value, item: undefined, rest: {}, speed }, usual, rules);
}

/** A quick pick sets the action and its weapon or spell. The target, the movement and the rest stay as they are. */
export function withPick(draft: Draft, pick: Declaration, usual: Stats, rules: RulesView): Draft {
  const { target, move, defence, secret } = draft;
  const { shoots, holds } = traitsOf(draft.action);
  const thrown = shoots && !!findWeapon(pick.weapon, rules.weapons)?.shots;
  const action = isStrike(pick.action) && (thrown || holds) ? draft.action : pick.action;
  const next = { ...draftOf(pick), action, target, move, defence, secret };
  return next.blows ? next : withShots(next, next, usual, rules);
}
