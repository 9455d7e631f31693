// Pointing creatures at a target, whatever the phase, without declaring anything else for them.
import { defined, findIn, own } from "../../util/index.ts";
import { fields, id, ids, maybe, yesNo } from "../input/index.ts";
import {
  isIn,
  isLive,
  isPast,
  isStrike,
  isUnplayed,
  mapEvents,
  refuse,
  withRound,
  type Declared,
  type Fight,
  type FightEvent,
} from "../model/index.ts";
import { isHalfRolled } from "../record/index.ts";
import { creatureOf, declarationOf, gapOf, place, rulesetFor } from "../scheduling/index.ts";
import { handler } from "./handler.ts";
import { retarget } from "./manual.ts";

/** With a new target, the old distance and any target rule no longer apply. */
const aimed = (declared: Declared, target: string): Declared =>
  declared.target === target
    ? declared
    : defined({ ...declared, target, targets: undefined, distance: undefined, measured: undefined });

function withDeclaration(fight: Fight, who: string, declaration: Declared): Fight {
  const { declared } = fight.round;
  return declaration === own(declared, who)
    ? fight
    : withRound(fight, { declared: { ...declared, [who]: declaration } });
}

/** Its next event that is not over: one that is half rolled still has parts to aim. */
function nextOf({ round }: Fight, who: string): FightEvent | undefined {
  const isOpen = (event: FightEvent): boolean =>
    isUnplayed(round, event) || (isHalfRolled(round, event) && isLive(event) && !isPast(round, event.id));
  return round.events.find((event) => event.who === who && event.action && event.kind !== "move" && isOpen(event));
}

/** Aims one blow, and leaves the creature's others as they are. */
function aimOnce(fight: Fight, who: string, target: string): Fight {
  const next = nextOf(fight, who);
  if (next?.kind !== "blow") return aimOne(fight, who, target);
  return next.target === target ? fight : mapEvents(fight, (event) => (event === next ? { ...event, target } : event));
}

/** Once the round is placed: aims the creature's next event and those that follow it, and its blows in later rounds. */
function aimInPlay(before: Fight, who: string, target: string): Fight {
  const { round } = before;
  const declared = declarationOf(before, who);
  const next = nextOf(before, who);
  if (next?.target === target) return before;

  let fight = next ? retarget(withDeclaration(before, who, declared), next.id, target) : before;
  if (declarationOf(fight, who).target !== declared.target) {
    fight = withDeclaration(fight, who, aimed(declared, target));
    // It was closing with the old target pulse by pulse, so those pulses have to go.
    if (rulesetFor(round).scheduling.spendsBlows && gapOf(round, declared) > 0) fight = place(fight, [who]);
  }
  const standing = own(fight.standing, who) ?? declared;
  const aimedSpell = next && next.kind !== "blow";
  if (aimedSpell || !isStrike(standing.action) || standing.targets || standing.target === target) return fight;
  return { ...fight, standing: { ...fight.standing, [who]: aimed(standing, target) } };
}

const aimOne = (fight: Fight, who: string, target: string): Fight =>
  fight.phase === "play"
    ? aimInPlay(fight, who, target)
    : withDeclaration(fight, who, aimed(declarationOf(fight, who), target));

export const AIM_COMMANDS = {
  aim: handler({
    shape: fields({ who: ids, target: id, once: maybe(yesNo) }),
    permit({ sight }, { who, target }) {
      if (!who.every((each) => sight.knows(each))) refuse("notYours");
      if (!sight.sees(target)) refuse("nobody", { value: target });
    },
    run(fight, { who, target, once }) {
      for (const each of [...who, target]) creatureOf(fight, each);
      return who
        .filter((each) => isIn(findIn(fight.roster, each)!))
        .reduce((next, each) => (once ? aimOnce : aimOne)(next, each, target), fight);
    },
    // Before the round is placed, its opening records what was declared, but not the aim of a blow that was carried in.
    isRuling: ({ phase, round }, { once }) => phase === "play" || (!!once && round.events.length > 0),
  }),
};
