// Pointing creatures at a target, whatever the phase, without declaring anything else for them.
import { defined, findIn, own } from "../../util/index.ts";
import { fields, id, ids } from "../input/index.ts";
import { isIn, isStrike, isUnplayed, refuse, withRound, type Declared, type Fight } from "../model/index.ts";
import { creatureOf, declarationOf, gapOf, place, rulesetFor } from "../scheduling/index.ts";
import { handler } from "./handler.ts";
import { retarget } from "./manual.ts";

/** A distance belongs to the target that it was to. A target chosen by hand ends a target rule. */
const aimed = (declared: Declared, target: string): Declared =>
  declared.target === target
    ? declared
    : defined({ ...declared, target, targets: undefined, distance: undefined, measured: undefined });

function aimOne(fight: Fight, who: string, target: string): Fight {
  const { round } = fight;
  const declared = declarationOf(fight, who);
  const declare = (declaration: Declared): Fight =>
    declaration === own(round.declared, who)
      ? fight
      : withRound(fight, { declared: { ...round.declared, [who]: declaration } });
  if (fight.phase !== "play") return declare(aimed(declared, target));

  const next = round.events.find(
    (event) => event.who === who && event.action && event.kind !== "move" && isUnplayed(round, event),
  );
  if (next?.target === target) return fight;
  let turned = next ? retarget(declare(declared), next.id, target) : fight;
  if (declarationOf(turned, who).target !== declared.target) {
    turned = withRound(turned, { declared: { ...turned.round.declared, [who]: aimed(declared, target) } });
    // Where closing goes pulse by pulse, it ends with the old target.
    if (rulesetFor(round).scheduling.spendsBlows && gapOf(round, declared) > 0) turned = place(turned, [who]);
  }
  // Blows in later rounds follow too, unless it was a spell that was aimed.
  const standing = own(turned.standing, who) ?? declared;
  if (!isStrike(standing.action) || (next && next.kind !== "blow") || standing.target === target) return turned;
  return { ...turned, standing: { ...turned.standing, [who]: aimed(standing, target) } };
}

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
