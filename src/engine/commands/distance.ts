// Keeps declared distances up to date as creatures are moved, without declaring anew.
import { own } from "../../util/index.ts";
import { distance, fields, id, maybe, yesNo } from "../input/index.ts";
import { withRound, type Declarations, type Fight } from "../model/index.ts";
import { creatureOf, declarationOf, gapOf, place, preparedFor, rulesetFor, withPrepared } from "../scheduling/index.ts";
import { handler } from "./handler.ts";

export interface Measured {
  who: string;
  target: string;
  feet: number;
  /** It comes from the map, so a distance that somebody typed wins over it. */
  measured?: boolean;
}

/** Only rules that spend blows can use a new distance mid-round. Under the others it is for the next round. */
const countsNow = ({ phase, round }: Fight): boolean => phase === "play" && rulesetFor(round).scheduling.spendsBlows;

function setDistance(before: Fight, { who, target, feet, ...how }: Measured): Fight {
  const key = how.measured ? "measured" : "distance";
  creatureOf(before, who);
  const measured = (declarations: Declarations): Declarations => {
    const declared = own(declarations, who);
    const changes = declared?.target === target && declared[key] !== feet;
    return changes ? { ...declarations, [who]: { ...declared, [key]: feet } } : declarations;
  };
  const { round } = before;
  let fight = before;
  const prepared = preparedFor(fight, round.number + 1)?.declared;
  if (prepared && measured(prepared) !== prepared)
    fight = withPrepared(fight, round.number + 1, { declared: measured(prepared) });
  // Where pulses go on shortening the distance, a copy in the standing declaration would be out of date by the next round.
  const standing = countsNow(fight) ? fight.standing : measured(fight.standing);
  if (standing !== fight.standing) fight = { ...fight, standing };
  const declared = fight.phase !== "play" || countsNow(fight) ? measured(round.declared) : round.declared;
  if (declared === round.declared) return fight;
  fight = withRound(fight, { declared });
  const [was, is] = [before, fight].map((each) => gapOf(round, declarationOf(each, who)));
  return was === is ? fight : place(fight, [who]);
}

export const DISTANCE_COMMANDS = {
  distance: handler<Measured>({
    shape: fields({ who: id, target: id, feet: distance, measured: maybe(yesNo) }),
    run: setDistance,
    isRuling: countsNow,
  }),
};
