// What the GM has lately done with the list of what is running, so that Undo can take it back. It names entries by their ids
// alone, so it holds no secret.
import type { PointsChange } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { MODULE_ID } from "./module.ts";
import { storedRunning, takenAt, type Running } from "./running.ts";
import { setting } from "./settings.ts";

export const SETTLEMENTS = ["apply", "skip", "begin", "saved", "end", "back", "bind", "dead", "move", "undo"] as const;
export type Settlement = (typeof SETTLEMENTS)[number];

/** All that an answer can change in an entry. */
export type Progress = Pick<Running, "id" | "next" | "until" | "over" | "left">;

export interface Answer {
  how: Settlement;
  /** The world time after it, and how far it moved the clock. */
  at: number;
  seconds: number;
  was: Progress[];
  added: string[];
  /** By the actors' UUIDs: what was done to their sheets, and who was marked as dead. */
  written: (PointsChange & { actor: string })[];
  marked: string[];
}

const MOST_KEPT = 20;

/** The earliest first. None is left once anything else has moved the clock, or a fight has built on the last. */
export function answersToUndo(): Answer[] {
  const [answers, list] = [JSON.parse(setting("runningAnswers")) as Answer[], storedRunning()];
  const last = answers.at(-1);
  if (last?.at !== game.time.worldTime || !last.was.every(({ id }) => findIn(list, id))) return [];
  const isBuiltOn = (each: Running): boolean =>
    (last.seconds > 0 || last.added.includes(each.id)) && (takenAt(each) ?? -Infinity) >= last.at;
  return list.some(isBuiltOn) ? [] : answers;
}

export async function storeAnswers(answers: readonly Answer[]): Promise<void> {
  const text = JSON.stringify(answers.slice(-MOST_KEPT));
  if (text !== setting("runningAnswers")) await game.settings.set(MODULE_ID, "runningAnswers", text);
}
