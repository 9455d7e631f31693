import { deepEqual, findIn, own } from "../../util/index.ts";
import { declarations, fields, maybe, STAT_KEYS, yesNo } from "../input/index.ts";
import {
  at,
  findSide,
  isIn,
  isOffered,
  isPast,
  isStrike,
  isTimed,
  mapEvents,
  refuse,
  withRound,
  type Declaration,
  type Declarations,
  type Fight,
  type TargetRule,
} from "../model/index.ts";
import { rulesetOf } from "../rules/index.ts";
import {
  asIfIn,
  checkBlows,
  checkTime,
  creatureOf,
  declarationOf,
  fighterOf,
  gapOf,
  mayDeclare,
  nextTargets,
  place,
  rulesetFor,
  takeEffect,
  withAction,
  withPrepared,
  type Replacing,
} from "../scheduling/index.ts";
import { handler, seenBy, seenShape } from "./handler.ts";

function checkRule(fight: Fight, rule: TargetRule | undefined): void {
  if (Array.isArray(rule)) for (const id of rule) if (!findIn(fight.roster, id)) refuse("nobody", { value: id });
  if (typeof rule === "object" && "side" in rule && !findSide(fight.sides, rule.side))
    refuse("noSuchSide", { value: rule.side });
}

/** Refuses what names nobody, and drops what is declared for those who are out with no end. */
export function checkedDeclarations(
  fight: Fight,
  declarations: Declarations,
  variant = fight.round.rules,
): Declarations {
  const { rules } = rulesetOf(fight.round.rules);
  const { rules: coming } = rulesetOf(variant);
  const entries = Object.entries(declarations).filter(([id, declaration]) =>
    at(id, () => {
      const { action, target, blows } = declaration;
      checkTime(declaration, rules);
      const creature = creatureOf(fight, id);
      // A target may have left since it was chosen.
      if (target !== undefined && !findIn(fight.roster, target)) at("target", () => creatureOf(fight, target));
      at("targets", () => checkRule(fight, declaration.targets));
      if (!isOffered(action, coming)) at("action", () => refuse("notOffered", { value: action, rules: coming.id }));
      at("blows", () => checkBlows(blows, rules));
      if (declarations[id]!.condition && !isTimed(declarations[id]!.action))
        at("condition", () => refuse("conditionAction"));
      return mayDeclare(fight, creature);
    }),
  );
  return Object.fromEntries(entries);
}

function sameTiming({ round }: Fight, a: Declaration, b: Declaration): boolean {
  return (
    isStrike(a.action) &&
    a.action === b.action &&
    a.move === b.move &&
    (!(a.lookUp || b.lookUp) || (a.lookUp === b.lookUp && a.item === b.item)) &&
    gapOf(round, a) === gapOf(round, b) &&
    STAT_KEYS.every((key) => deepEqual(a[key], b[key]))
  );
}

function declare(fight: Fight, declarations: Declarations, how: Replacing): Fight {
  const given = checkedDeclarations(fight, declarations);
  const absent = fight.phase === "play" ? Object.keys(given).filter((id) => !isIn(creatureOf(fight, id))) : [];
  return asIfIn(fight, absent, (able) => declareChecked(able, given, how));
}

function declareChecked(before: Fight, given: Declarations, { sincePlayed, seen }: Replacing): Fight {
  const ids = Object.keys(given);
  if (ids.length === 0) return before;
  const unaimed = { ...before.round.declared, ...given };
  const picked = nextTargets(withRound(before, { declared: unaimed }));
  const aimed = ids.filter((id) => picked.has(id)).map((id) => [id, { ...given[id], target: picked.get(id) }]);
  const declared = withRound(before, { declared: { ...unaimed, ...Object.fromEntries(aimed) } });
  if (before.phase !== "play") return declared;

  // Where dice placed everything, a new target or label moves nothing.
  const { spendsBlows } = rulesetFor(before.round).scheduling;
  const retimed = new Set(
    ids.filter((id) => spendsBlows || !sameTiming(before, declarationOf(before, id), given[id]!)),
  );
  const fight = place(takeEffect(declared, ids), retimed, { anew: true, sincePlayed, seen });
  return mapEvents(fight, (event) => {
    const { who, kind, held, lost, origin, extra } = event;
    if (
      who === null ||
      kind !== "blow" ||
      lost ||
      extra ||
      event.finished ||
      event.made ||
      !isStrike(own(given, who)?.action)
    )
      return event;
    const follows =
      held || ((!retimed.has(who) || event.was) && origin === fight.round.number && !isPast(fight.round, event.id));
    return follows ? withAction(fight, event, fighterOf(fight, creatureOf(fight, who)), kind) : event;
  });
}

export const DECLARE_COMMANDS = {
  declare: handler({
    shape: fields({ declare: declarations, nextRound: maybe(yesNo), sincePlayed: maybe(yesNo), seen: seenShape }),
    permit({ view, sight }, command) {
      for (const [id, { target, targets }] of Object.entries(command.declare)) {
        if (!sight.knows(id)) refuse("notYours");
        if (targets) refuse("gmOnly");
        if (target !== undefined && !sight.sees(target)) refuse("nobody", { value: target });
      }
      if (command.sincePlayed) refuse("gmOnly");
      if (!view.declaresNow && !command.nextRound) refuse("diceRolled");
    },
    fromPlayer: seenBy,
    run(fight, command) {
      if (!command.nextRound || fight.phase !== "play") return declare(fight, command.declare, command);
      return withPrepared(fight, fight.round.number + 1, {
        declared: checkedDeclarations(fight, command.declare, fight.nextRules),
      });
    },
    // Before the round is placed, its opening records what was declared.
    isRuling: (fight, { nextRound }) => fight.phase === "play" && !nextRound,
  }),
};
