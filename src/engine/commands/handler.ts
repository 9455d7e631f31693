import { defined, findIn } from "../../util/index.ts";
import { duration, fields, maybe, readTime, typed, whole, type Schema } from "../input/index.ts";
import { LIMITS, quoted, refuse, withRound, writtenTime, type Fight, type Ruling, type Seen } from "../model/index.ts";
import { isAwaited, type EventView, type FightView, type Sight } from "../view/index.ts";

/** A player who sends a command. They are judged by their own view, so that no refusal tells them anything. */
export interface Player {
  view: FightView;
  sight: Sight;
}

/** All that there is to one type of command. */
export interface Handler<C> {
  shape: Schema<C>;
  /** Refuses what a player may not ask. Without it, the command is the GM's alone. */
  permit?(player: Player, command: C): void;
  /** Fields to add to a player's command, so that it counts from the marker as they see it, which may be ahead of the true one. */
  fromPlayer?(player: Player, command: C): Partial<C>;
  run(fight: Fight, command: C): Fight;
  /** Whether the round logs it, for an export to repeat. By default it does once the fight has an event. */
  isRuling?(fight: Fight, command: C): boolean;
}

/** Infers the command's type from its shape. */
export const handler = <C>(given: Handler<C>): Handler<C> => given;

export const eventId = typed((input) =>
  typeof input === "string" && input.length < 2 * LIMITS.text ? input : refuse("notText", { value: quoted(input) }),
);
const time = typed((input) => writtenTime(readTime(input)));
export const WHEN_FIELDS = { time: maybe(time), round: maybe(whole(0)), after: maybe(duration) };

export const seenShape = maybe(fields({ played: maybe(eventId), marker: maybe(eventId) }));

export function seenBy({ view }: Player): { seen: Seen } {
  const { now, page, position } = view;
  // A player who has ended a whole run sees later pulses as played too. Those do not count.
  const played = page.events.findLast(
    ({ state, moment }, i) => state === "played" && (i < position || moment === now[0]?.moment),
  );
  return { seen: defined({ played: played?.id, marker: now[0]?.id }) };
}

export function ownEvent({ view }: Player, id: string): EventView {
  const event = findIn(view.page.events, id);
  return event?.mine ? event : refuse("notYours");
}

export function checkOwnTurn(player: Player, id: string): void {
  const event = ownEvent(player, id);
  if (event.moment !== player.view.now[0]?.moment || !isAwaited(event)) refuse("notYourBlow");
}

export function withRuling(before: Fight, after: Fight, command: { type: string }): Fight {
  if (after === before) return after;
  const ruling: Ruling = { played: before.phase === "play" ? before.round.playedCount : null, command: { ...command } };
  return withRound(after, { rulings: [...after.round.rulings, ruling] });
}

/** Runs a command and logs it. */
export function carryOut<C>(
  { run, isRuling }: Handler<C>,
  fight: Fight,
  command: NoInfer<C> & { type: string },
): Fight {
  const ran = run(fight, command);
  return (isRuling?.(fight, command) ?? fight.first) ? withRuling(fight, ran, command) : ran;
}
