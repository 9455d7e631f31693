// Creatures in a few words.
import type { CreatureView, FightView } from "../../engine/index.ts";
import { say } from "../../foundry/index.ts";
import { findIn, groupBy, memoize, shortNames } from "../../util/index.ts";

/** "Orc ×5" */
export const counted = (name: string, count: number | string): string => say("BLOW.words.several", { name, count });

/** One creature's name, or for like creatures their kind and number. */
export const nameOfLike = (members: readonly CreatureView[]): string =>
  members.length > 1 ? counted(members[0]!.like, members.length) : members[0]!.name;

/** What a stack that this creature is in is called. */
export const stackName = (creature: CreatureView | undefined): string | undefined => creature?.squad ?? creature?.like;

/** Every list of names is cut short, so that a crowd costs no more to draw. */
export const MOST_NAMED = 3;

/** "Otho, Lizard man ×4 and 2 more". Those with no `like` are never counted together. */
export function creatureNames(
  all: readonly { name: string; like?: string; squad?: string }[],
  most = MOST_NAMED,
): string {
  const groups = [...groupBy(all, (each) => each.squad ?? each.like ?? each).values()];
  const list = groups
    .slice(0, most)
    .map(([first, ...more]) => (more.length ? counted(first!.squad ?? first!.like!, more.length + 1) : first!.name))
    .join(", ");
  const count = groups.slice(most).flat().length;
  return count ? say("BLOW.ruling.andMore", { list, count }) : list;
}

/** "Orc 1, Orc 2 and 3 more", for where it matters which of them are meant. */
export const eachNamed = ({ creatures }: FightView, ids: readonly string[]): string =>
  creatureNames(
    ids.map((id) => ({ name: findIn(creatures, id)?.name ?? "" })),
    2,
  );

const byWidth = memoize((_creatures: readonly CreatureView[]) => new Map<number, ReadonlyMap<string, string>>());

/** The name of a creature, or of a stack, shortened so that it is still like no other. */
export function shortName(creatures: readonly CreatureView[], text: string, ems: number): string {
  const known = byWidth(creatures);
  const all = (): string[] => creatures.flatMap(({ name, like, squad = like }) => [name, like, squad]);
  if (!known.has(ems)) known.set(ems, shortNames(all(), ems));
  return known.get(ems)!.get(text) ?? text;
}
