// Taking an event out of its place: holding it, acting now, and moving it to another time.
import { defined } from "../../util/index.ts";
import { fields, maybe, yesNo } from "../input/index.ts";
import {
  asSeen,
  comparePlaces,
  isHoldable,
  isPast,
  isPresent,
  lastPlayed,
  mapEvents,
  markerOf,
  refuse,
  type Fight,
  type FightEvent,
  type Seen,
} from "../model/index.ts";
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
import { checkOwnTurn, eventId, handler, ownEvent, seenBy, seenShape, WHEN_FIELDS } from "./handler.ts";

/** At a time that has gone by it comes next, unless it is to be moved `exactly` there. */
function moveEvent(fight: Fight, id: string, when: When & { exactly?: boolean }): Fight {
  const event = comingEvent(fight, id);
  const place = placeWhen(fight.round, when, event);
  const moment = momentAt(fight, event, place);
  if (when.exactly && comparePlaces(moment, place) !== 0) refuse("goneBy");
  return moveTo(fight, event, moment);
}

function hold(fight: Fight, id: string): Fight {
  const before = comingEvent(fight, id);
  if (before.held || !isHoldable(before)) refuse("notHoldable");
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
function actNow(fight: Fight, id: string, seen?: Seen): Fight {
  const round = asSeen(fight.round, seen);
  if (fight.phase !== "play") refuse("notPlaced");
  const event = comingEvent(fight, id);
  const [marker, last] = [markerOf(round), lastPlayed(round)];
  if (event === marker) return fight;
  const place = presentPlace(round);
  // One that has only been ended by its owner is still in the order, and this must come after it.
  const ended = last && !isPast(fight.round, last.id) && comparePlaces(last, place) === 0 ? last.rank : [];
  const lowest = Math.min(0, marker?.rank[ended.length] ?? 0, last?.rank[ended.length] ?? 0);
  const rank = marker && isPresent(round, marker) ? marker.rank : [...ended, lowest - 1];
  return moveTo(fight, event, { ...place, rank }, id);
}

export const TIMING_COMMANDS = {
  hold: handler({
    shape: fields({ event: eventId }),
    permit: (player, { event }) => checkOwnTurn(player, event),
    run: (fight, { event }) => hold(fight, event),
  }),
  act: handler({
    shape: fields({ event: eventId, seen: seenShape }),
    permit(player, { event }) {
      if (ownEvent(player, event).state !== "held") refuse("gmOnly");
    },
    fromPlayer: seenBy,
    run: (fight, { event, seen }) => actNow(fight, event, seen),
  }),
  move: handler({
    shape: fields({ event: eventId, ...WHEN_FIELDS, exactly: maybe(yesNo) }),
    run: (fight, command) => moveEvent(fight, command.event, command),
  }),
};
