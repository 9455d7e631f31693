// Declaring for part of a group: who that is, the squad that they become, and the panel's rows for both.
import {
  clipped,
  declarers,
  isIn,
  willAct,
  type Command,
  type CreatureView,
  type FightView,
} from "../../engine/index.ts";
import { common, findIn, idsOf, range, shared } from "../../util/index.ts";
import { say } from "../../foundry/index.ts";
import { enemiesFirst } from "../shared/index.ts";
import { aimAt, aimOf, aimValue, rulesFor } from "./aims.ts";
import { draftFor, type Choosing } from "./choosing.ts";
import { groupName, groupsOf, kindsOf, OWN_TARGETS } from "./creatures.ts";

/** Beyond this many, creatures are picked from the lists or on the map. */
const MOST_BUTTONS = 24;

const has = (group: readonly CreatureView[], { id }: CreatureView): boolean => !!findIn(group, id);

const groupsBeside = (view: FightView, who: CreatureView): CreatureView[][] =>
  groupsOf(declarers(view).filter(({ side }) => side === who.side));

/** The squad, or the like creatures in none, that this one belongs to. */
const groupAround = (view: FightView, who: CreatureView): CreatureView[] =>
  groupsBeside(view, who).find((group) => has(group, who)) ?? [who];

/** Those of the first one's group who were left out of a part of it. */
export const restOfGroup = ({ timeline: { view }, group }: Choosing): CreatureView[] =>
  view.gm && group.length > 1 ? groupAround(view, group[0]).filter((each) => !has(group, each)) : [];

/** `count` of the first creature's group, those that have not declared first, with any chosen from other groups. */
export function withCount({ timeline, group }: Choosing, count: number): string[] {
  const whole = groupAround(timeline.view, group[0]);
  const taken = whole.toSorted((a, b) => Number(!!a.ready) - Number(!!b.ready)).slice(0, count);
  return idsOf([...taken, ...group.filter((each) => !has(whole, each))]);
}

/** Adds another group to those who are chosen, or takes it away. */
export function withAlso({ timeline: { view }, group }: Choosing, id: string): string[] {
  const others = groupAround(view, findIn(view.creatures, id)!);
  const kept = group.filter((each) => !has(others, each));
  return idsOf(kept.length < group.length ? kept : [...group, ...others]);
}

const listedIn = (value: string): string[] => {
  const { target, targets } = value === OWN_TARGETS ? aimOf("") : aimOf(value);
  return Array.isArray(targets) ? targets : target ? [target] : [];
};

/** Adds a creature to the targets that are shared out, or takes it away. */
export function withToggled(choosing: Choosing, id: string): string {
  const aims = choosing.group.map((who) => aimValue(draftFor(choosing, who)));
  const listed = listedIn(shared(aims, ""));
  return aimAt(listed.includes(id) ? listed.filter((each) => each !== id) : [...listed, id]);
}

/** A typed name makes one squad of all who are chosen. Otherwise like creatures that are only part of a group become a numbered squad. */
export function squadCommands({ timeline: { view }, group, changes }: Choosing): Command[] {
  if (!view.gm) return [];
  if (changes.squad !== undefined) return [{ type: "squad", who: idsOf(group), name: changes.squad }];
  const taken = new Set(view.creatures.map(({ squad }) => squad));
  const parted = view.sides
    .flatMap(({ members }) => groupsOf(members.filter(willAct)))
    .filter((whole) => !whole.every((each) => has(group, each)))
    .flatMap((whole) => whole.filter((each) => has(group, each)));
  return kindsOf(parted).flatMap((members): Command | [] => {
    if (members.length < 2) return [];
    const names = range(taken.size + 1, 1).map((number) =>
      say("BLOW.declare.squadNumber", { name: members[0]!.like, number }),
    );
    return { type: "squad", who: idsOf(members), name: names.map(clipped).find((name) => !taken.has(name)) };
  });
}

interface Toggle {
  value: string;
  label: string;
  pressed: boolean;
}

/** The context of `templates/declare/squad.hbs`. */
export interface SquadContext {
  name: string;
  counts: { value: number; pressed: boolean }[] | false;
  others: Toggle[];
  targets: { creatures: Toggle[]; rules: ReturnType<typeof rulesFor> } | false;
}

/** `aim` is the value of their targets, where the action has any. */
export function squadContext(
  { timeline: { view }, group, changes }: Choosing,
  aim: string | undefined,
): SquadContext | undefined {
  const [who] = group;
  const whole = groupAround(view, who);
  if (!view.gm || (whole.length < 2 && group.length < 2 && !who.squad)) return undefined;
  const count = group.filter((each) => has(whole, each)).length;
  const others = groupsBeside(view, who).filter((each) => !has(each, who) && !each[0]!.played);
  const enemies = enemiesFirst(view, who.id).flatMap(({ id, members }) => (id === who.side ? [] : members));
  const listed = listedIn(aim ?? "");
  const offered = enemies.filter((each) => isIn(each) || listed.includes(each.id));
  return {
    name: changes.squad ?? common(group, ({ squad }) => squad) ?? "",
    counts: whole.length > 1 && range(whole.length, 1).map((value) => ({ value, pressed: value === count })),
    others: others.slice(0, MOST_BUTTONS).map((members) => ({
      value: members[0]!.id,
      label: groupName(members),
      pressed: members.some((each) => has(group, each)),
    })),
    targets: aim !== undefined && {
      creatures: offered
        .slice(0, MOST_BUTTONS)
        .map(({ id, name }) => ({ value: id, label: name, pressed: listed.includes(id) })),
      rules: rulesFor(view, who.id, aim).filter(({ value }) => listedIn(value).length === 0),
    },
  };
}
