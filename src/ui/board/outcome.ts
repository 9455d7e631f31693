import { capital, type EventView } from "../../engine/index.ts";
import { say, words } from "../../foundry/index.ts";
import { hitsAmong } from "../shared/index.ts";

/** How a creature's round has turned out so far: "Miss", "4 asleep", "2 hits, 3 hp, 2 hp", "1 hit; Asleep". */
export function outcomeOf(events: readonly EventView[], out: string): string {
  const played = events.filter(({ state }) => state === "played");
  const results = played.map((event) => words.result(event)).filter(Boolean);
  const damage = played.reduce((sum, event) => sum + (event.hit ? (event.damage ?? 0) : 0), 0);
  const notes = [damage && say("BLOW.board.damage", { damage }), ...played.map(({ note }) => note)];
  const landed = played.some(({ kind }) => kind === "effect") && say("BLOW.board.landed");
  const done =
    results.length > 1 ? capital([hitsAmong(played), ...notes].filter(Boolean).join(", ")) : (results[0] ?? landed);
  const losses = events.filter(({ lost }) => lost).map((event) => words.result(event));
  return [...new Set([done, ...losses, out])].filter(Boolean).join("; ");
}
