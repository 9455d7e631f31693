// Several like things in a few words.
import type { CreatureView, EventView } from "../../engine/index.ts";
import { say } from "../../foundry/index.ts";

/** "Orc ×5" */
export const counted = (name: string, count: number | string): string => say("BLOW.words.several", { name, count });

/** One creature's name, or for like creatures their kind and number. */
export const nameOfLike = (members: readonly CreatureView[]): string =>
  members.length > 1 ? counted(members[0]!.like, members.length) : members[0]!.name;

/** What a stack that this creature is in is called. */
export const stackName = (creature: CreatureView | undefined): string | undefined => creature?.squad ?? creature?.like;

/** "2 hits" or "No hits". Empty while none of these has a result. */
export function hitsAmong(events: readonly EventView[]): string {
  const count = events.filter(({ hit }) => hit).length;
  if (count > 0) return say(count === 1 ? "BLOW.tracker.oneHit" : "BLOW.tracker.hits", { count });
  return events.some(({ hit }) => hit === false) ? say("BLOW.tracker.noHits") : "";
}
