// Carries out the GM's answers about what is running outside fights, and takes them back.
import { isDeath, type Amount, type PointsChange } from "../../engine/index.ts";
import { defined, findIn, range } from "../../util/index.ts";
import { broadcast, onBroadcast } from "../authority/index.ts";
import { applyHitPoints, changeFrom, rollAmount, writeHitPoints } from "../common/hit-points.ts";
import { say, words } from "../common/module.ts";
import {
  awaitsOutcome,
  fallOf,
  freshRunning,
  isDying,
  isHealed,
  isRunning,
  isWorthListing,
  pointsOf,
  storedRunning,
  timesOwed,
  type Running,
} from "../common/running.ts";
import { answersToUndo, SETTLEMENTS, storeAnswers, type Settlement } from "../common/running-answers.ts";
import { actorAt } from "../common/statuses.ts";
import { caughtUp, inTurn, isWriter, store, tell } from "./running-list.ts";

/** What an answer comes to. */
interface Result {
  /** Entries as they now are, and new ones. */
  entries: Running[];
  amounts?: { entry: Running; total: number; written?: PointsChange }[];
  /** Actors' UUIDs. */
  dead?: string[];
}

const ended = (each: Running): Running => defined({ ...each, over: true, next: undefined });

/** Beyond this many, further rolls would only come to their average. */
const MOST_ROLLS = 200;

async function rollTotal(amount: Amount, times: number): Promise<number> {
  const rolls = await Promise.all(range(Math.min(times, MOST_ROLLS)).map(() => rollAmount(amount)));
  return Math.round((rolls.reduce((sum, each) => sum + each, 0) * times) / rolls.length);
}

/** One whom the loss takes to 0 is asked about, as in a fight. For one who is dying, the list asks at the threshold. */
function afterLoss(each: Running, left: number): Running[] {
  const theirs = storedRunning().filter(({ actor }) => actor === each.actor);
  const isAsked = theirs.some((its) => (isDying(its) && isRunning(its)) || (its.asks === "fall" && awaitsOutcome(its)));
  return isAsked || left > (isDying(each) ? (each.dying?.deadAt ?? 0) : 0) ? [] : [fallOf(each, left)];
}

async function applied(chosen: Running[]): Promise<Result> {
  const result: Required<Result> = { entries: [], amounts: [], dead: [] };
  for (const entry of chosen.filter((each) => timesOwed(each) > 0)) {
    const { actor, terms } = entry;
    const [its, before] = [actorAt(actor), pointsOf(entry)];
    const total = terms.amount === undefined ? 0 : await rollTotal(terms.amount, timesOwed(entry));
    const written = its && changeFrom(its, total);
    const left = written && before !== undefined && total < 0 ? before + total - (written.temporary ?? 0) : undefined;
    result.entries.push(defined({ ...caughtUp(entry), left: left && left < 0 ? left : undefined }));
    if (left !== undefined) result.entries.push(...afterLoss(entry, left));
    if (terms.amount !== undefined) result.amounts.push({ entry, total, written });
  }
  return result;
}

/** It loses no more, and stays out. What it has lost by now is still asked about. */
function bound(each: Running): Running[] {
  const { kind, name, actor, dying } = each;
  return [
    { ...each, over: true, until: game.time.worldTime },
    defined({ ...freshRunning(), kind, name, actor, dying, terms: { label: "down", out: true } }),
  ];
}

/** What follows a condition counts from when that ran out. */
function following({ name, actor, caster, dying, left, until = 0, then }: Running): Running {
  const { lasts, ...timed } = then!;
  return defined({
    ...{ ...freshRunning(), kind: "condition" as const, name, actor, caster, dying, left, told: until, ...timed },
    until: lasts === undefined ? undefined : until + lasts,
    next: timed.every && until + timed.every,
    endHidden: timed.terms.rolled || undefined,
  });
}

export const sustainedBy = (caster: string | undefined): Running[] =>
  storedRunning().filter((each) => caster && each.caster === caster && each.terms.sustained && isRunning(each));

/** Death takes away all that a creature has, and all that it sustains. */
function died(actors: (string | undefined)[]): Required<Omit<Result, "amounts">> {
  const dead = [...new Set(actors.flatMap((actor) => actor ?? []))];
  const theirs = storedRunning().filter((each) => dead.includes(each.actor ?? "") && isWorthListing(each));
  return { dead, entries: [...theirs, ...dead.flatMap(sustainedBy)].map(ended) };
}

const answered = (each: Running): Running => ({ ...each, over: true });

function begun(chosen: Running[]): Result {
  const due = chosen.filter(awaitsOutcome);
  const started = due.map(following);
  const { dead, entries } = died(started.filter(({ terms }) => isDeath(terms)).map(({ actor }) => actor));
  const living = started.filter(({ terms }) => !isDeath(terms));
  const dropped = living.flatMap(({ terms, actor }) => (terms.out ? sustainedBy(actor) : []));
  return { dead, entries: [...due.map(answered), ...living, ...dropped.map(ended), ...entries] };
}

const RESULTS: Record<Exclude<Settlement, "undo">, (chosen: Running[]) => Result | Promise<Result>> = {
  apply: applied,
  skip: (chosen) => ({ entries: chosen.filter((each) => timesOwed(each) > 0).map(caughtUp) }),
  begin: begun,
  saved: (chosen) => ({ entries: chosen.filter(awaitsOutcome).map(answered) }),
  end: (chosen) => ({
    entries: chosen.flatMap((each) => (isDying(each) && !isHealed(each) ? bound(each) : ended(each))),
  }),
  back: (chosen) => ({ entries: chosen.map(ended) }),
  bind: (chosen) => ({ entries: chosen.filter(isRunning).flatMap(bound) }),
  dead: (chosen) => died(chosen.map(({ actor }) => actor)),
  move: () => ({ entries: [] }),
};

const markDead = (actor: string, active: boolean): Promise<unknown> | undefined =>
  actorAt(actor)?.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, { active, overlay: true });

async function applyAmount({ name = "", actor, terms }: Running, total: number): Promise<void> {
  const its = actorAt(actor);
  const figure = { amount: total > 0 ? `+${total}` : String(total), who: name };
  if (!(its && (await applyHitPoints(its, total))))
    ui.notifications.warn("BLOW.condition.running.byHand", { format: figure, permanent: true });
  const text = say("BLOW.condition.on", { what: words.condition(terms), who: name });
  await tell([{ text, figure: say("BLOW.condition.running.points", figure) }]);
}

async function undo(): Promise<void> {
  const answers = answersToUndo();
  const last = answers.pop();
  if (!last) return;
  const restored = (each: Running): Running => {
    const { next, until, over, left } = findIn(last.was, each.id) ?? each;
    return defined({ ...each, next, until, over, left });
  };
  await storeAnswers(answers);
  for (const { actor, points, temporary = 0 } of last.written) {
    const its = actorAt(actor);
    if (its) await writeHitPoints(its, { points: -points, temporary: -temporary });
  }
  for (const actor of last.marked) await markDead(actor, false);
  if (last.seconds) await game.time.advance(-last.seconds);
  await store(storedRunning().flatMap((each) => (last.added.includes(each.id) ? [] : restored(each))));
}

/** The list is stored before anything is done to an actor, so that an answer that comes twice counts once. */
async function settle(ids: readonly unknown[], how: Settlement, seconds: number): Promise<void> {
  if (how === "undo") return undo();
  const [list, earlier] = [storedRunning(), answersToUndo()];
  const chosen = list.filter((each) => ids.includes(each.id) && isWorthListing(each));
  const { entries, amounts = [], dead = [] } = await RESULTS[how](chosen);
  if (entries.length === 0 && seconds === 0) return;
  const latest = new Map(entries.map((each) => [each.id, each]));
  const added = entries.filter(({ id }) => !findIn(list, id));
  const marked = dead.filter((actor) => !actorAt(actor)?.statuses.has(CONFIG.specialStatusEffects.DEFEATED));
  // What was chosen comes first, since Undo is named after it.
  const was = [...latest.keys()]
    .flatMap((id) => findIn(list, id) ?? [])
    .map(({ id, next, until, over, left }) => ({ id, next, until, over, left }));
  const written = amounts.flatMap(({ entry, written }) => (written ? { ...written, actor: entry.actor! } : []));
  await store([...list.map((each) => latest.get(each.id) ?? each), ...added]);
  const at = game.time.worldTime + seconds;
  await storeAnswers([...earlier, { how, at, seconds, was, added: added.map(({ id }) => id), written, marked }]);
  if (seconds) await game.time.advance(seconds);
  for (const { entry, total } of amounts) await applyAmount(entry, total);
  for (const actor of marked) await markDead(actor, true);
}

/** For any GM's client. `seconds` is how far "move" moves the world's clock on. */
export function settleRunning(chosen: readonly Running[], how: Settlement, seconds = 0): void {
  const ids = chosen.map(({ id }) => id);
  if (isWriter()) inTurn(() => settle(ids, how, seconds));
  else broadcast("settle", { ids, how, seconds });
}

export function listenForAnswers(): void {
  onBroadcast("settle", ({ ids, how, seconds }, sender) => {
    const known = SETTLEMENTS.find((each) => each === how);
    if (isWriter() && sender.isGM && known && Array.isArray(ids))
      inTurn(() => settle(ids, known, Number(seconds) || 0));
  });
}
