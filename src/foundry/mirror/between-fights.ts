// What bears on the list of what is running outside fights: an encounter's end, the clock, healing, death and a caster's fall.
import { isIn, rulesetOf, sameLabel, type Fight } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { send, writerLock, written } from "../authority/index.ts";
import { activeAdapter } from "../common/adapters.ts";
import { guarded } from "../common/errors.ts";
import { isOurChange } from "../common/hit-points.ts";
import { inPlay } from "../common/in-play.ts";
import { isHealed, isRunning, storedRunning, type Running } from "../common/running.ts";
import { storeAnswers, type Settlement } from "../common/running-answers.ts";
import { isSample } from "../common/sample.ts";
import { actorOf } from "../common/statuses.ts";
import { fightOf, journalOf } from "../common/stored.ts";
import { keepSecondsFought, secondsOwed } from "../common/world-clock.ts";
import { leftBy, leftOn, missedBy } from "./left-behind.ts";
import { add, inTurn, isWriter, store } from "./running-list.ts";
import { listenForAnswers, settleRunning, sustainedBy } from "./settling.ts";
import { takeUnmarkedOff } from "./statuses.ts";
import { requestEffects } from "./watch-statuses.ts";

function encounterEnded(combat: Combat.Implementation): void {
  const { takenUp = {} } = journalOf(combat)!.head.value;
  const left = isSample(combat) ? [] : leftBy(combat);
  // What the fight took up, it now hands on as it has become.
  const closed = (each: Running): Running =>
    takenUp[each.id] === undefined ? each : { ...each, until: takenUp[each.id], over: true };
  // No other fight may take a step before this is stored.
  void writerLock.queue.add(() => guarded("time was not kept", () => keepSecondsFought(combat)));
  inTurn(async () => {
    if (!isSample(combat)) {
      await add(await left, storedRunning().map(closed));
      await storeAnswers([]);
    }
    for (const combatant of combat.combatants) await takeUnmarkedOff(combatant);
    requestEffects(() => combat.combatants.map(actorOf));
  });
}

function creatureLeft(combatant: Combatant.Implementation): void {
  const left = isSample(combatant.parent!) ? [] : leftOn(combatant);
  inTurn(async () => {
    if (left.length > 0) await add(left);
    await takeUnmarkedOff(combatant);
    requestEffects(() => [actorOf(combatant)]);
  });
}

function refresh(): void {
  if (storedRunning().length > 0) inTurn(() => store(storedRunning()));
}

function timePassed(): void {
  if (!isWriter()) return;
  refresh();
  for (const combat of game.combats) {
    const fight = fightOf(combat);
    if (!fight || secondsOwed(combat) < rulesetOf(fight.round.rules).clock.seconds) continue;
    if (inPlay(({ parent }) => parent === combat).length > 0) void send(combat, { type: "passTime" }, { quiet: true });
  }
}

/** The clock moves just before the update of the fight that moved it arrives. */
const STEP_ARRIVES_MS = 100;

function settleAny(chosen: readonly Running[], how: Settlement): void {
  if (chosen.length > 0) settleRunning(chosen, how);
}

const runningOn = ({ uuid }: Actor.Implementation): Running[] => storedRunning().filter(({ actor }) => actor === uuid);

/** A player's change is no ruling. The list asks the GM about it. */
const isRuling = (userId: string): boolean => isWriter() && !!game.users.get(userId)?.isGM;

function markedDead(actor: Actor.Implementation): void {
  settleAny(runningOn(actor), "dead");
  settleAny(sustainedBy(actor.uuid), "end");
}

/** One who still concentrates on something else goes on sustaining all but that spell. */
function concentrationEnded(actor: Actor.Implementation, item: string): void {
  const hasOther = actor.effects.some((each) => typeof activeAdapter().concentration?.(each) === "string");
  const isThatSpell = ({ terms }: Running): boolean => !hasOther || sameLabel(terms.label, actor.items.get(item)?.name);
  settleAny(sustainedBy(actor.uuid).filter(isThatSpell), "end");
}

/** What a caster sustains on one who has left the encounter. */
function castersFollowed(combat: Combat.Implementation, fight: Fight): void {
  if (!storedRunning().some(({ terms }) => terms.sustained)) return;
  const fallen = combat.combatants.filter(({ id }) => !isIn(findIn(fight.roster, id) ?? {}));
  settleAny(
    fallen.flatMap((each) => sustainedBy(actorOf(each)?.uuid)),
    "end",
  );
}

export function watchBetweenFights(): void {
  Hooks.on("deleteCombat", (combat) => void (isWriter() && journalOf(combat) && encounterEnded(combat)));
  Hooks.on("deleteCombatant", (each) => void (isWriter() && journalOf(each.parent!) && creatureLeft(each)));
  Hooks.on("updateWorldTime", foundry.utils.debounce(timePassed, STEP_ARRIVES_MS));
  for (const hook of ["deleteToken", "deleteActor"] as const) Hooks.on(hook, () => void (isWriter() && refresh()));
  Hooks.on("updateActor", (actor, _changed, _options, userId) => {
    if (!isRuling(userId) || isOurChange(actor)) return;
    settleAny(
      runningOn(actor).filter((each) => isRunning(each) && isHealed(each)),
      "back",
    );
  });
  Hooks.on("createActiveEffect", ({ parent, statuses }, _options, userId) => {
    if (isRuling(userId) && parent instanceof Actor && statuses.has(CONFIG.specialStatusEffects.DEFEATED))
      markedDead(parent);
  });
  Hooks.on("deleteActiveEffect", (effect) => {
    const item = isWriter() && activeAdapter().concentration?.(effect);
    if (typeof item === "string" && effect.parent instanceof Actor) concentrationEnded(effect.parent, item);
  });
  listenForAnswers();
  written.listen((combat) => {
    const { head, versions } = journalOf(combat)!;
    const last = versions.get(head.revision - 1);
    if (head.value.fight.roster !== last?.value.fight.roster) castersFollowed(combat, head.value.fight);
    if (!last?.value.clock || !head.value.clock || last.value.origin !== head.value.origin) return;
    const seconds = head.value.clock.outside - last.value.clock.outside;
    const missed = seconds > 0 ? missedBy(combat, last.value.fight, seconds) : [];
    const isNew = ({ id }: Running): boolean => !storedRunning().some((each) => each.id === id);
    if (missed.length > 0) inTurn(() => store([...storedRunning(), ...missed.filter(isNew)]));
  });
}
