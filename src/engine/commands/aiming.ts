// Pointing creatures at a target, whatever the phase, without declaring anything else for them.
import { defined, findIn, own } from "../../util/index.ts";
import { fields, id, ids } from "../input/index.ts";
import { isIn, isStrike, isUnplayed, refuse, withRound, type Declared, type Fight } from "../model/index.ts";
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

/** Once the round is placed: aims the creature's next event and those that follow it, and its blows in later rounds. */
function aimInPlay(before: Fight, who: string, target: string): Fight {
  const { round } = before;
  const declared = declarationOf(before, who);
  const next = round.events.find(
    (event) => event.who === who && event.action && event.kind !== "move" && isUnplayed(round, event),
  );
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
    shape: fields({ who: ids, target: id }),
    permit({ sight }, { who, target }) {
      if (!who.every((each) => sight.knows(each))) refuse("notYours");
      if (!sight.sees(target)) refuse("nobody", { value: target });
    },
    run(fight, { who, target }) {
      for (const each of [...who, target]) creatureOf(fight, each);
      return who
        .filter((each) => isIn(findIn(fight.roster, each)!))
        .reduce((next, each) => aimOne(next, each, target), fight);
    },
    // Before the round is placed, its opening records what was declared.
    isRuling: (fight) => fight.phase === "play",
  }),
};
