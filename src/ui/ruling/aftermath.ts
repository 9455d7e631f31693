// The bar's part in what blows leave behind: a condition's stop, the dying, a flight, and a shot into a melee.
import {
  DYING,
  fleeingNow,
  isFallen,
  meleeShotAt,
  owedPartingBlows,
  reasonCode,
  type EventView,
  type FeetBetween,
  type FightView,
} from "../../engine/index.ts";
import { measuredFeet, say, send, words, type Timeline } from "../../foundry/index.ts";
import { findIn } from "../../util/index.ts";
import { creatureNames, MOST_NAMED, offer } from "../shared/index.ts";
import { button, notice, those, type Button, type Notice } from "./buttons.ts";
import { justPlayed, labelOf } from "./current-stop.ts";

/** For the GM. Any step applies an ongoing effect, and starts what follows an end, so the bright button only says so. */
export function conditionButtons(stop: readonly EventView[]): Button[] | undefined {
  const [{ kind, condition }] = stop as [EventView];
  if (kind === "end")
    return [button("saved"), button("next", { bright: true, label: words.condition({ label: condition?.label }) })];
  const due = stop.filter(({ amount, applied }) => amount !== undefined && applied === undefined);
  if (kind !== "ongoing" || due.length === 0) return undefined;
  const label =
    due.length > 1 ? say("BLOW.ruling.applyAll") : say("BLOW.ruling.apply", { amount: words.amount(due[0]!.amount!) });
  return those(stop.length === 1 && button("skip"), button("next", { bright: true, label, icon: "heart-pulse" }));
}

/** What each of several ongoing effects is, or what those just played came to. */
function ongoing(timeline: Timeline): Notice[] {
  const { view } = timeline;
  const waiting = view.now.length > 1 ? view.now.filter(({ kind }) => kind === "ongoing") : [];
  const last = justPlayed(timeline);
  const page = last?.kind === "ongoing" ? timeline.page(last.round) : undefined;
  const moment = page && findIn(page.events, last!.id)?.moment;
  const done = page?.events.filter((each) => each.moment === moment && each.applied !== undefined) ?? [];
  const listed = (events: readonly EventView[]): string => events.map((each) => labelOf(view, each)).join("; ");
  const [owed, written] = [done.filter(({ unwritten }) => unwritten), done.filter(({ unwritten }) => !unwritten)];
  return those(
    ...waiting
      .slice(0, MOST_NAMED)
      .map((each) => notice("plain", "heart-pulse", labelOf(view, each), button("skip", { event: each.id }))),
    owed.length > 0 && notice("alert", "heart-pulse", say("BLOW.ruling.applyByHand", { list: listed(owed) })),
    written.length > 0 && notice("result", "heart-pulse", listed(written)),
  );
}

function dying({ conditions, creatures }: FightView): Notice[] {
  const all = conditions.filter(
    ({ who, label, every }) => every && reasonCode(label) === DYING.label && !isFallen(findIn(creatures, who)?.out),
  );
  return all.slice(0, MOST_NAMED).map(({ who }) => {
    const text = say("BLOW.ruling.isDying", { name: findIn(creatures, who)!.name });
    return notice("alert", "droplet", text, button("bind", { value: who! }));
  });
}

/** Binds a dying creature's wounds: it loses no more hit points, and stays out. */
export const bind = ({ combat }: Timeline, who: string): Promise<unknown> =>
  send(combat, [
    { type: "out", who: [who], reason: "down", again: true },
    { type: "end", who: [who], label: DYING.label },
  ]);

const onMap =
  ({ combat }: Timeline): FeetBetween =>
  (from, to) =>
    measuredFeet(combat, from, to);

function flight(timeline: Timeline): Notice[] {
  const { page, now } = timeline.view;
  const bonus = `BLOW.ruling.partingBonus.${page.rules.id}`;
  const offers = fleeingNow(timeline.view)
    .slice(0, MOST_NAMED)
    .flatMap((target) => {
      const buttons = owedPartingBlows(timeline.view, target, onMap(timeline))
        .slice(0, MOST_NAMED)
        .map((each) => button("parting", { label: each.name, value: `${each.id}\t${target.id}` }));
      const text = say("BLOW.ruling.inReach", { name: target.name });
      return buttons.length > 0 ? notice("plain", "person-running", text, ...buttons) : [];
    });
  return those(now[0]?.parting && game.i18n.has(bonus) && notice("plain", "burst", say(bonus)), ...offers);
}

export function partingBlow({ combat }: Timeline, pair: string): Promise<unknown> {
  const [who, target] = pair.split("\t");
  return send(combat, { type: "add", who, target, parting: true });
}

/** The last shot whose target was picked at random, so that Pick by lot is not offered for it again. */
const drawn = new WeakMap<Combat.Implementation, string>();

function shotIntoMelee(timeline: Timeline): Notice[] {
  const { view, combat } = timeline;
  const shot = view.now.length === 1 && view.now[0]!.id !== drawn.get(combat) ? view.now[0] : undefined;
  const [target, ...others] = meleeShotAt(timeline.view, shot, onMap(timeline));
  if (!target) return [];
  const text = say("BLOW.ruling.intoMelee", { name: target.name, others: creatureNames(others) });
  return [notice("plain", "bullseye", text, button("byLot"))];
}

export async function pickByLot(timeline: Timeline, shot: EventView): Promise<void> {
  const { combat } = timeline;
  const all = meleeShotAt(timeline.view, shot, onMap(timeline));
  if (all.length === 0) return;
  const { total } = await new Roll(`1d${all.length}`).evaluate({ allowInteractive: false });
  const { id: target, name } = all[total - 1]!;
  if (target !== shot.target && !(await send(combat, { type: "aim", who: [shot.who!], target, once: true })).ok) return;
  drawn.set(combat, shot.id);
  offer(combat, "aim", ({ view }) => view.now[0]?.id === shot.id && { text: say("BLOW.ruling.lotFalls", { name }) });
}

export const aftermathNotices = (timeline: Timeline): Notice[] =>
  timeline.view.gm
    ? [...ongoing(timeline), ...dying(timeline.view), ...flight(timeline), ...shotIntoMelee(timeline)]
    : [];
