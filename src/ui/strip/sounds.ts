// "You are next" and "now", worked out from this user's own view.
import { memoize } from "../../util/index.ts";
import { guarded, setting, type Timeline } from "../../foundry/index.ts";
import { ownEventNow } from "./you.ts";

type Cue = "nextUp" | "yourTurn";

const givenIn = memoize((_combat: Combat.Implementation) => new Set<string>());

/** The sound that is due. Each is given only once for an event. */
export function takeCue({ combat, view }: Timeline): Cue | undefined {
  const { you } = view;
  if (!you || you.between > 0 || view.now.length === 0 || you.event.round !== view.page.number) return undefined;
  const cue = ownEventNow(view) ? "yourTurn" : "nextUp";
  const given = givenIn(combat);
  const keyOf = (each: Cue): string => `${each} ${you.event.round} ${you.event.id}`;
  if (given.has(keyOf(cue))) return undefined;
  given.add(keyOf(cue)).add(keyOf("nextUp"));
  return cue;
}

export function soundCue(timeline: Timeline): void {
  const cue = takeCue(timeline);
  const src = cue && setting("stripSounds") && CONFIG.Combat.sounds.epic?.[cue][0];
  if (!src) return;
  void guarded("a sound failed", () => foundry.audio.AudioHelper.play({ src, volume: 0.8, loop: false }, false));
}
