import { capital, sameLabel, type CreatureView, type Declaration, type EventView } from "../../engine/index.ts";
import { say, words } from "../../foundry/index.ts";

const withResults = (events: readonly EventView[]): EventView[] =>
  events.filter((event) => !event.lost && (event.state === "played" || event.made) && words.result(event));

/** Whether every result came of what the heading shows: the declared action, at the declared target. */
export function isAsDeclared(events: readonly EventView[], declared: Declaration | undefined): boolean {
  const results = withResults(events);
  const [first] = results;
  // A routine is headed by its number of attacks, whatever their weapons.
  const name = declared?.routine ? undefined : (declared?.label ?? declared?.weapon);
  const isDeclared = ({ action, label, target, outcomes = [], parts }: EventView): boolean =>
    action === (declared?.action ?? first!.action) &&
    (!name || !!parts || sameLabel(label, name)) &&
    [target, ...outcomes.map((each) => each.target)].every((id) => id === (declared?.target ?? first!.target));
  return results.every(isDeclared);
}

/** "2 hits" or "No hits". Empty while none of these has a result. */
function hitsAmong(events: readonly EventView[]): string {
  const count = events.filter(({ hit }) => hit).length;
  if (count > 0) return say(count === 1 ? "BLOW.tracker.oneHit" : "BLOW.tracker.hits", { count });
  return events.some(({ hit }) => hit === false) ? say("BLOW.tracker.noHits") : "";
}

function summed(played: readonly EventView[]): string | undefined {
  if (played.length < 2) return played[0] && words.result(played[0]);
  const damage = played.reduce((sum, event) => sum + (event.hit ? (event.damage ?? 0) : 0), 0);
  const notes = [damage && say("BLOW.board.damage", { damage }), ...played.map(({ note }) => note)];
  return capital([hitsAmong(played), ...notes].filter(Boolean).join(", "));
}

/**
 * How a creature's round has turned out so far: "Miss", "4 asleep", "2 hits, 5 hp", "1 hit; Asleep". With `creatures`, each
 * result is given with its own action and target.
 */
export function outcomeOf(events: readonly EventView[], out: string, creatures?: readonly CreatureView[]): string {
  const played = withResults(events);
  const told = (event: EventView): string =>
    (event.outcomes?.length ?? 0) > 1
      ? words.outcomes(event, creatures!)
      : say("BLOW.words.outcome", { what: words.aimed(event, creatures!), result: words.result(event) });
  const landed = events.some(({ kind, state }) => kind === "effect" && state === "played") && say("BLOW.board.landed");
  const done = (creatures ? played.map(told).join("; ") : summed(played)) || landed;
  const losses = events.filter(({ lost }) => lost).map((event) => words.result(event));
  return [...new Set([done, ...losses, out])].filter(Boolean).join("; ");
}
