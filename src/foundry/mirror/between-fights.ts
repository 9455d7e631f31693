// Keeps the list of what is running outside fights, on the writing GM's client: adds what an encounter leaves behind,
// tells the GM what comes due, and carries out their answers.
import { isDeath, rulesetOf, sameLabel, type Amount } from "../../engine/index.ts";
import { defined, groupBy, range } from "../../util/index.ts";
import { broadcast, onBroadcast, send, writerLock, written } from "../authority/index.ts";
import { guarded } from "../common/errors.ts";
import { keysSought } from "../common/keys.ts";
import { applyHitPoints, rollAmount } from "../common/hit-points.ts";
import { inPlay } from "../common/in-play.ts";
import { notify, say, words } from "../common/module.ts";
import {
  awaitsOutcome,
  isHealed,
  isRunning,
  isWorthListing,
  storedRunning,
  storeRunning,
  takenAt,
  timesOwed,
  type Running,
} from "../common/running.ts";
import { isSample } from "../common/sample.ts";
import { actorAt, actorOf } from "../common/statuses.ts";
import { fightOf, journalOf } from "../common/stored.ts";
import { keepSecondsFought, secondsOwed } from "../common/world-clock.ts";
import { postToGMs } from "./chat/index.ts";
import { leftBy, leftOn, missedBy } from "./left-behind.ts";
import { takeUnmarkedOff } from "./statuses.ts";
import { effectsQueue, requestEffects } from "./watch-statuses.ts";

const isWriter = (): boolean => game.user.isActiveGM && writerLock.isHeld;
function inTurn(work: () => unknown): void {
  // Reading the list starts the search for any key that it needs.
  const withKeys = (): Promise<unknown> => {
    storedRunning();
    return keysSought().then(work);
  };
  void effectsQueue.add(() => guarded("time was not kept", withKeys));
}

const withNames = (what: string, like: readonly Running[]): string =>
  like[0]!.name === undefined ? what : say("BLOW.condition.on", { what, who: like.map(({ name }) => name).join(", ") });

async function tell(rows: { text: string; figure?: string }[]): Promise<void> {
  const title = say("BLOW.condition.running.passed");
  await postToGMs({ kind: "ended", title, rows: rows.map((row) => ({ ...row, key: row.text })) });
}

/** How often an event has come. */
const timesDue = ({ until = Infinity, every }: Running): number =>
  until > game.time.worldTime ? 0 : 1 + (every ? Math.floor((game.time.worldTime - until) / every) : 0);

/** What the GM has not yet been told of it. */
function newsOf(each: Running): string | undefined {
  const { kind, terms, told, next = -Infinity, until = Infinity, then } = each;
  const data = { what: words.condition(terms), count: timesDue(each) };
  if (until > told && data.count > 0 && !each.over && takenAt(each) === undefined) {
    const key = kind === "event" ? (data.count > 1 ? "again" : "due") : then ? "runsOut" : "ends";
    return say(`BLOW.condition.running.${key}`, data);
  }
  return next > told && timesOwed(each) > 0 ? say("BLOW.condition.running.due", data) : undefined;
}

/** Stores the list, tells the GM what has come due in it, and sets the effects of the actors that it is about. */
async function store(list: readonly Running[]): Promise<void> {
  const news = list.filter(newsOf).sort((a, b) => (a.until ?? 0) - (b.until ?? 0));
  const actors = [...storedRunning(), ...list].map(({ actor }) => actorAt(actor));
  const toldOf = (each: Running): Running => {
    const { kind, until, every } = each;
    const repeat = kind === "event" && every && { until: until! + timesDue(each) * every };
    return { ...each, ...repeat, told: game.time.worldTime };
  };
  const lines = [...groupBy(news, (each) => `${each.name === undefined}${newsOf(each)}`).values()].map((like) =>
    withNames(newsOf(like[0]!)!, like),
  );
  const isGone = ({ actor }: Running): boolean => actor !== undefined && !actorAt(actor);
  await storeRunning(list.filter((each) => !isGone(each)).map((each) => (news.includes(each) ? toldOf(each) : each)));
  requestEffects(() => actors);
  if (lines.length === 0) return;
  notify("info", lines.join("; "));
  await tell(lines.map((text) => ({ text })));
}

const isSame = (a: Running, b: Running): boolean =>
  a.kind === "condition" && !!a.actor && a.actor === b.actor && sameLabel(a.terms.label, b.terms.label);

/** What has ended is kept until the next addition, so that it comes back if the clock is set back. */
function add(more: readonly Running[], list = storedRunning()): Promise<void> {
  const isReplaced = (each: Running): boolean =>
    isRunning(each) && more.some((other) => !other.over && isSame(each, other));
  const kept = list.filter((each) => (isWorthListing(each) || takenAt(each) !== undefined) && !isReplaced(each));
  // An actor that had two places in the encounter has each condition once.
  return store([...kept, ...more.filter((each, i) => !more.slice(0, i).some((other) => isSame(each, other)))]);
}

function encounterEnded(combat: Combat.Implementation): void {
  const { takenUp = {} } = journalOf(combat)!.head.value;
  const left = isSample(combat) ? [] : leftBy(combat);
  // What the fight took up, it now hands on as it has become.
  const closed = (each: Running): Running =>
    takenUp[each.id] === undefined ? each : { ...each, until: takenUp[each.id], over: true };
  // No other fight may take a step before this is stored.
  void writerLock.queue.add(() => guarded("time was not kept", () => keepSecondsFought(combat)));
  inTurn(async () => {
    if (!isSample(combat)) await add(left, storedRunning().map(closed));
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

/** Beyond this many, further rolls would only come to their average. */
const MOST_ROLLS = 200;

async function applyOwed({ name = "", actor, terms }: Running, amount: Amount, times: number): Promise<void> {
  const rolls = await Promise.all(range(Math.min(times, MOST_ROLLS)).map(() => rollAmount(amount)));
  const total = Math.round((rolls.reduce((sum, each) => sum + each, 0) * times) / rolls.length);
  const its = actorAt(actor);
  const figure = { amount: total > 0 ? `+${total}` : total, who: name };
  if (!(its && (await applyHitPoints(its, total))))
    ui.notifications.warn("BLOW.condition.running.byHand", {
      format: { ...figure, amount: String(figure.amount) },
      permanent: true,
    });
  const text = say("BLOW.condition.on", { what: words.condition(terms), who: name });
  await tell([{ text, figure: say("BLOW.condition.running.points", figure) }]);
}

/** What follows a condition counts from when that ran out. */
function following({ name, actor, caster, until = 0, then }: Running): Running {
  const { lasts, ...timed } = then!;
  return defined({
    ...{ id: foundry.utils.randomID(8), kind: "condition" as const, name, actor, caster, told: until, ...timed },
    until: lasts === undefined ? undefined : until + lasts,
    next: timed.every && until + timed.every,
    endHidden: timed.terms.rolled || undefined,
  });
}

const SETTLEMENTS = ["apply", "skip", "begin", "saved", "end"] as const;
export type Settlement = (typeof SETTLEMENTS)[number];

/** The list is stored before anything is done to an actor, so that an answer that comes twice counts once. */
async function settle(ids: readonly unknown[], how: Settlement): Promise<void> {
  const list = storedRunning();
  const chosen = list.filter(({ id }) => ids.includes(id));
  const others = list.filter((each) => !chosen.includes(each));
  if (how === "end") return store(others);
  if (how === "apply" || how === "skip") {
    const owed = new Map(chosen.map((each) => [each, timesOwed(each)]));
    const settled = (each: Running, times = 0): Running =>
      times > 0 ? { ...each, next: each.next! + times * each.every! } : each;
    await store(list.map((each) => settled(each, owed.get(each))));
    for (const [each, times] of how === "apply" ? owed : [])
      if (times > 0 && each.terms.amount !== undefined) await applyOwed(each, each.terms.amount, times);
    return;
  }
  const due = chosen.filter(awaitsOutcome);
  const begun = how === "begin" ? due.map(following) : [];
  const dead = begun.flatMap(({ terms, actor }) => (isDeath(terms) ? (actor ?? []) : []));
  const answered = list.map((each) => (due.includes(each) ? defined({ ...each, then: undefined }) : each));
  await store([...answered, ...begun].filter(({ terms, actor = "" }) => !isDeath(terms) && !dead.includes(actor)));
  for (const actor of dead)
    await actorAt(actor)?.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, { active: true, overlay: true });
}

/** For any GM's client. */
export function settleRunning(chosen: readonly Running[], how: Settlement): void {
  const ids = chosen.map(({ id }) => id);
  if (isWriter()) inTurn(() => settle(ids, how));
  else broadcast("settle", { ids, how });
}

function timePassed(): void {
  if (!isWriter()) return;
  if (storedRunning().length > 0) inTurn(() => store(storedRunning()));
  for (const combat of game.combats) {
    const fight = fightOf(combat);
    if (!fight || secondsOwed(combat) < rulesetOf(fight.round.rules).clock.seconds) continue;
    if (inPlay(({ parent }) => parent === combat).length > 0) void send(combat, { type: "passTime" }, { quiet: true });
  }
}

/** The clock moves just before the update of the fight that moved it arrives. */
const STEP_ARRIVES_MS = 100;

export function watchBetweenFights(): void {
  Hooks.on("deleteCombat", (combat) => void (isWriter() && journalOf(combat) && encounterEnded(combat)));
  Hooks.on("deleteCombatant", (each) => void (isWriter() && journalOf(each.parent!) && creatureLeft(each)));
  Hooks.on("updateWorldTime", foundry.utils.debounce(timePassed, STEP_ARRIVES_MS));
  Hooks.on("updateActor", (actor, _changed, _options, userId) => {
    if (!isWriter() || !game.users.get(userId)?.isGM) return;
    const healed = storedRunning().filter(
      (each) => each.actor === actor.uuid && isRunning(each) && isHealed(each, actor),
    );
    if (healed.length > 0) settleRunning(healed, "end");
  });
  onBroadcast("settle", ({ ids, how }, sender) => {
    const known = SETTLEMENTS.find((each) => each === how);
    if (isWriter() && sender.isGM && known && Array.isArray(ids)) inTurn(() => settle(ids, known));
  });
  written.listen((combat) => {
    const { head, versions } = journalOf(combat)!;
    const last = versions.get(head.revision - 1);
    if (!last?.value.clock || !head.value.clock || last.value.origin !== head.value.origin) return;
    const seconds = head.value.clock.outside - last.value.clock.outside;
    const missed = seconds > 0 ? missedBy(combat, last.value.fight, seconds) : [];
    const isNew = ({ id }: Running): boolean => !storedRunning().some((each) => each.id === id);
    if (missed.length > 0) inTurn(() => store([...storedRunning(), ...missed.filter(isNew)]));
  });
}
