// A cost that is paid out of turn, such as a dodge.
import { defined } from "../../util/index.ts";
import { fields, id } from "../input/index.ts";
import {
  approx,
  isIn,
  isLive,
  mapEvents,
  plus,
  refuse,
  restOf,
  withRest,
  type Fight,
  type FightEvent,
  type Reason,
} from "../model/index.ts";
import { asKind, creatureOf, momentAt, moveTo, offsetOf, placeAt, rulesetFor, shownTime } from "../scheduling/index.ts";
import { handler } from "./handler.ts";
import { blowCost } from "./results.ts";

/** The creature's count is used up. Its next blow stays to be seen, as lost, and a spell waits for the next round. */
function useUp(fight: Fight, next: FightEvent, blows: FightEvent[]): Fight {
  const gone = new Set(blows.map((blow) => blow.id));
  const others = restOf(fight.round).filter((event) => !gone.has(event.begin ?? event.id));
  const blow = next.kind === "begin" ? defined({ ...asKind(next, "blow"), pinned: undefined }) : next;
  return withRest(fight, [...others, { ...blow, lost: { cause: "cancelled", paid: true } }]);
}

/** Puts the creature's next blow back by `cost`, and so all that follow it. */
function pay(fight: Fight, who: string, cost: number): Fight {
  const { round } = fight;
  const { clock, scheduling } = rulesetFor(round);
  const creature = creatureOf(fight, who);
  if (!scheduling.chained) refuse("noCost");
  if (fight.phase !== "play") refuse("notPlaced");
  if (!isIn(creature)) refuse("isOut", { name: creature.name });
  const blows = restOf(round).filter(
    (event) =>
      event.who === who &&
      event.spot &&
      isLive(event) &&
      !event.finished &&
      !(clock.down && event.round > round.number),
  );
  const next = blows[0] ?? refuse("nothingToPay");
  const count = approx(shownTime(round, next));
  if (clock.down && count <= cost) return useUp(fight, next, blows);
  const moved = moveTo(fight, next, momentAt(fight, next, placeAt(round, plus(offsetOf(round, next), cost))));
  const why: Reason = {
    sum: [
      ["standing", count],
      ["paid", clock.down ? -cost : cost],
    ],
  };
  return mapEvents(moved, (event) => (event.id === next.id ? { ...event, why } : event));
}

export const PAY_COMMANDS = {
  pay: handler({
    shape: fields({ who: id, cost: blowCost }),
    permit({ sight }, { who }) {
      if (!sight.knows(who)) refuse("notYours");
    },
    run: (fight, { who, cost }) => pay(fight, who, cost),
  }),
};
