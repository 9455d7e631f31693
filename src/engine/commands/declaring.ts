import { deepEqual, findIn, own } from "../../util/index.ts";
import { declarations, fields, maybe, STAT_KEYS, yesNo } from "../input/index.ts";
import {
  at,
  findSide,
  isIn,
  isOffered,
  isStrike,
  isTimed,
  isUnplayed,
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
import { fieldsBeyond } from "../view/index.ts";
import { handler, seenBy, seenShape } from "./handler.ts";

function checkTargetRule(fight: Fight, rule: TargetRule | undefined): void {
  if (Array.isArray(rule)) for (const id of rule) if (!findIn(fight.roster, id)) refuse("nobody", { value: id });
  if (typeof rule === "object" && "side" in rule && !findSide(fight.sides, rule.side))
    refuse("noSuchSide", { value: rule.side });
}

/** Refuses an unknown creature and what the rules do not allow. Leaves out whoever is out for good. */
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
      at("targets", () => checkTargetRule(fight, declaration.targets));
      if (!isOffered(action, coming)) at("action", () => refuse("notOffered", { value: action, rules: coming.id }));
      at("blows", () => checkBlows(blows, rules));
      if (declaration.condition && !isTimed(action)) at("condition", () => refuse("conditionAction"));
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
  // One who is out for a time may declare. Its events are placed, and are lost until it comes back.
  const absent = fight.phase === "play" ? Object.keys(given).filter((id) => !isIn(creatureOf(fight, id))) : [];
  return asIfIn(fight, absent, (able) => declareChecked(able, given, how));
}

/** Sets the declarations. One with a target rule and no target is given the rule's choice. */
function withDeclared(fight: Fight, given: Declarations): Fight {
  const declared = { ...fight.round.declared, ...given };
  const picked = nextTargets(withRound(fight, { declared }));
  const aimed = Object.keys(given).flatMap((id) =>
    picked.has(id) ? [[id, { ...given[id], target: picked.get(id) }]] : [],
  );
  return withRound(fight, { declared: { ...declared, ...Object.fromEntries(aimed) } });
}

/** Blows that were not placed again take the new declaration's weapon, label and target where they stand. */
function withBlowsRelabelled(fight: Fight, given: Declarations, retimed: ReadonlySet<string>): Fight {
  const { round } = fight;
  return mapEvents(fight, (event) => {
    const { who, kind, held, was, origin, extra } = event;
    if (who === null || kind !== "blow" || extra || !isUnplayed(round, event)) return event;
    const stayed = held || ((!retimed.has(who) || was) && origin === round.number);
    if (!stayed || !isStrike(own(given, who)?.action)) return event;
    return withAction(fight, event, fighterOf(fight, creatureOf(fight, who)), kind);
  });
}

function declareChecked(before: Fight, given: Declarations, { sincePlayed, seen }: Replacing): Fight {
  const ids = Object.keys(given);
  if (ids.length === 0) return before;
  const declared = withDeclared(before, given);
  if (before.phase !== "play") return declared;

  // Where dice placed everything, a new target or label moves nothing.
  const { spendsBlows } = rulesetFor(before.round).scheduling;
  const retimed = new Set(
    ids.filter((id) => spendsBlows || !sameTiming(before, declarationOf(before, id), given[id]!)),
  );
  const placed = place(takeEffect(declared, ids), retimed, { anew: true, sincePlayed, seen });
  return withBlowsRelabelled(placed, given, retimed);
}

export const DECLARE_COMMANDS = {
  declare: handler({
    shape: fields({ declare: declarations, nextRound: maybe(yesNo), sincePlayed: maybe(yesNo), seen: seenShape }),
    permit({ view, sight }, command) {
      for (const [id, declaration] of Object.entries(command.declare)) {
        const { target } = declaration;
        if (!sight.knows(id)) refuse("notYours");
        for (const field of fieldsBeyond(view, id, declaration, command.nextRound))
          at(`${id}.${field}`, () => refuse("gmOnly"));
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
