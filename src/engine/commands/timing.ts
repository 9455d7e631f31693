// Taking an event out of its place: holding it, acting now, and moving it to another time.
import { defined } from "../../util/index.ts";
import { fields } from "../input/index.ts";
import { isPresent, lastPlayed, mapEvents, markerOf, refuse, type Fight, type FightEvent } from "../model/index.ts";
import {
  comingEvent,
  momentAt,
  moveTo,
  pin,
  placeWhen,
  presentPlace,
  rescheduleAfter,
  withoutEvents,
  type When,
} from "../scheduling/index.ts";
import { checkOwnTurn, eventId, handler, ownEvent, WHEN_FIELDS } from "./handler.ts";

function moveEvent(fight: Fight, id: string, when: When): Fight {
  const event = comingEvent(fight, id);
  return moveTo(fight, event, momentAt(fight, event, placeWhen(fight.round, when)));
}

function hold(fight: Fight, id: string): Fight {
  const before = comingEvent(fight, id);
  const isPulse = before.feet !== undefined;
  if (before.held || isPulse || before.kind === "effect" || before.kind === "recovery") refuse("notHoldable");
  // A spell that waits to begin has no landing yet, so its begin keeps its time.
  const effect = fight.round.events.find((each) => each.begin === id);
  const event: FightEvent = defined({
    ...(before.kind === "begin" ? { ...before, lasts: effect?.lasts } : before),
    held: true,
    finished: undefined,
    provisional: undefined,
  });
  const held = mapEvents(
    withoutEvents(fight, (each) => each === effect),
    (each) => (each === before ? event : each),
  );
  return rescheduleAfter(pin(held, event), event, before);
}

/** The event becomes the present one, ahead of whatever the marker was waiting on. */
function actNow(fight: Fight, id: string): Fight {
  const { round } = fight;
  if (fight.phase !== "play") refuse("notPlaced");
  const event = comingEvent(fight, id);
  const [marker, last] = [markerOf(round), lastPlayed(round)];
  if (event === marker) return fight;
  const ahead = Math.min(marker?.rank[0] ?? 0, last?.rank[0] ?? 0) - 1;
  const rank = marker && isPresent(round, marker) ? marker.rank : [ahead];
  return moveTo(fight, event, { ...presentPlace(round), rank }, id);
}

export const TIMING_COMMANDS = {
  hold: handler({
    shape: fields({ event: eventId }),
    permit: (player, { event }) => checkOwnTurn(player, event),
    run: (fight, { event }) => hold(fight, event),
  }),
  act: handler({
    shape: fields({ event: eventId }),
    permit(player, { event }) {
      if (ownEvent(player, event).state !== "held") refuse("gmOnly");
    },
    run: (fight, { event }) => actNow(fight, event),
  }),
  move: handler({
    shape: fields({ event: eventId, ...WHEN_FIELDS }),
    run: (fight, command) => moveEvent(fight, command.event, command),
  }),
};
