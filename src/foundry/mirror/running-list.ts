// Changing the list of what is running outside fights, on the writing GM's client, and telling the GM what comes due in it.
import { sameLabel, takesPoints } from "../../engine/index.ts";
import { groupBy } from "../../util/index.ts";
import { writerLock } from "../authority/index.ts";
import { guarded } from "../common/errors.ts";
import { changeFrom } from "../common/hit-points.ts";
import { keysSought } from "../common/keys.ts";
import { notify, say, words } from "../common/module.ts";
import {
  isRunning,
  isWorthListing,
  storedRunning,
  storeRunning,
  takenAt,
  timesOwed,
  timesPassed,
  type Running,
} from "../common/running.ts";
import { actorAt } from "../common/statuses.ts";
import { postToGMs } from "./chat/index.ts";
import { effectsQueue, requestEffects } from "./watch-statuses.ts";

export const isWriter = (): boolean => game.user.isActiveGM && writerLock.isHeld;
export function inTurn(work: () => unknown): void {
  // Reading the list starts the search for any key that it needs.
  const withKeys = (): Promise<unknown> => {
    storedRunning();
    return keysSought().then(work);
  };
  void effectsQueue.add(() => guarded("time was not kept", withKeys));
}

const withNames = (what: string, like: readonly Running[]): string =>
  like[0]!.name === undefined ? what : say("BLOW.condition.on", { what, who: like.map(({ name }) => name).join(", ") });

export async function tell(rows: { text: string; figure?: string }[]): Promise<void> {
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
  if (until > told && data.count > 0 && !each.over && !each.asks && takenAt(each) === undefined) {
    const key = kind === "event" ? (data.count > 1 ? "again" : "due") : then ? "runsOut" : "ends";
    return say(`BLOW.condition.running.${key}`, data);
  }
  return next > told && timesOwed(each) > 0 ? say("BLOW.condition.running.due", data) : undefined;
}

/** With every time of its ongoing effect that has passed dealt with. */
export const caughtUp = (each: Running): Running =>
  timesPassed(each) > 0 ? { ...each, next: each.next! + timesPassed(each) * each.every! } : each;

/** Nobody is asked about healing for one who is unhurt. What a clock that is set back has yet to reach is told again. */
function atPresent(each: Running): Running {
  const { first, every, told, actor, terms } = each;
  const [now, its] = [game.time.worldTime, actorAt(actor)];
  if (told > now) {
    const due = first !== undefined && { until: first + timesDue({ ...each, until: first }) * every! };
    return { ...each, ...due, told: now };
  }
  return its && !takesPoints(terms.amount ?? -1) && changeFrom(its, 1)?.points === 0 ? caughtUp(each) : each;
}

/** Its actor has been deleted, or it is kept for times that a clock which is set back has not passed after all. */
function isGone({ actor, over, told, next = -Infinity, until = Infinity }: Running): boolean {
  const now = game.time.worldTime;
  return (actor !== undefined && !actorAt(actor)) || (!!over && told > now && next > now && next <= until);
}

/** Stores the list, tells the GM what has come due in it, and sets the effects of the actors that it is about. */
export async function store(given: readonly Running[]): Promise<void> {
  const list = given.filter((each) => !isGone(each)).map(atPresent);
  const news = list.filter(newsOf).sort((a, b) => (a.until ?? 0) - (b.until ?? 0));
  const actors = [...storedRunning(), ...list].map(({ actor }) => actorAt(actor));
  const toldOf = (each: Running): Running => {
    const { kind, until, every, first = until } = each;
    const repeat = kind === "event" && every && { first, until: until! + timesDue(each) * every };
    return { ...each, ...repeat, told: game.time.worldTime };
  };
  const lines = [...groupBy(news, (each) => `${each.name === undefined}${newsOf(each)}`).values()].map((like) =>
    withNames(newsOf(like[0]!)!, like),
  );
  await storeRunning(list.map((each) => (news.includes(each) ? toldOf(each) : each)));
  requestEffects(() => actors);
  if (lines.length === 0) return;
  notify("info", lines.join("; "));
  await tell(lines.map((text) => ({ text })));
}

const isSame = (a: Running, b: Running): boolean =>
  a.kind === "condition" &&
  !a.asks &&
  !b.asks &&
  !!a.actor &&
  a.actor === b.actor &&
  sameLabel(a.terms.label, b.terms.label);

/** What has ended is kept until the next addition, so that it comes back if the clock is set back. */
export function add(more: readonly Running[], list = storedRunning()): Promise<void> {
  const isReplaced = (each: Running): boolean =>
    isRunning(each) && more.some((other) => !other.over && isSame(each, other));
  const kept = list.filter((each) => (isWorthListing(each) || takenAt(each) !== undefined) && !isReplaced(each));
  // An actor that had two places in the encounter has each condition once.
  return store([...kept, ...more.filter((each, i) => !more.slice(0, i).some((other) => isSame(each, other)))]);
}
