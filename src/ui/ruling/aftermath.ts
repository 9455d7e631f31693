// The bar's part in what blows leave behind: a condition's stop, the dying, a flight, and a shot into a melee.
import {
  DEFAULT_ACTION,
  DYING,
  isAwaited,
  isIn,
  reasonCode,
  traitsOf,
  type CreatureView,
  type EventView,
  type FightView,
} from "../../engine/index.ts";
import { measuredFeet, say, send, words, type Timeline } from "../../foundry/index.ts";
import { findIn, own } from "../../util/index.ts";
import { offer } from "../shared/index.ts";
import { button, notice, those, type Button, type Notice } from "./buttons.ts";
import { justPlayed, labelOf, MOST_NAMED, names } from "./current-stop.ts";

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
  const all = conditions.filter(({ label, every }) => every && reasonCode(label) === DYING.label);
  return all.slice(0, MOST_NAMED).map(({ who }) => {
    const text = say("BLOW.ruling.isDying", { name: findIn(creatures, who)!.name });
    return notice("alert", "droplet", text, button("bind", { value: who! }));
  });
}

/** It loses no more, and stays out. */
export const bind = ({ combat }: Timeline, who: string): Promise<unknown> =>
  send(combat, [
    { type: "out", who: [who], reason: "down", again: true },
    { type: "end", who: [who], label: DYING.label },
  ]);

/** Its enemies in melee with it: by the map, or where that does not say, by their declarations. */
function engagedWith({ view, combat }: Timeline, target: CreatureView): CreatureView[] {
  const range = Number(view.page.rules.options.meleeRange ?? 5);
  return view.creatures.filter((each) => {
    if (!isIn(each) || each.side === target.side) return false;
    const { action, target: aim, distance = 0, move } = own(view.page.declared, each.id) ?? {};
    const feet = measuredFeet(combat, each.id, target.id);
    return feet === undefined
      ? action === DEFAULT_ACTION && aim === target.id && !move && distance <= range
      : feet <= range;
  });
}

function flight(timeline: Timeline): Notice[] {
  const { page, now, creatures } = timeline.view;
  const [present] = now;
  const moves = now.filter(({ action, kind }) => kind === "move" && traitsOf(action).flees);
  const fleeing = present?.parting ? [present.target] : moves.map(({ who }) => who);
  const bonus = `BLOW.ruling.partingBonus.${page.rules.id}`;
  const offers = (page.rules.options.partingBlows ? fleeing : []).slice(0, MOST_NAMED).flatMap((id) => {
    const target = findIn(creatures, id);
    const hasMoved = page.events.some(({ who, kind, state }) => who === id && kind === "move" && state === "played");
    const hasOne = ({ id: who }: CreatureView): boolean =>
      page.events.some((each) => each.parting && each.who === who && each.target === id);
    const others = target && !hasMoved ? engagedWith(timeline, target).filter((each) => !hasOne(each)) : [];
    const buttons = others
      .slice(0, MOST_NAMED)
      .map((each) => button("parting", { label: each.name, value: `${each.id}\t${id}` }));
    return buttons.length > 0
      ? notice("plain", "person-running", say("BLOW.ruling.inReach", { name: target!.name }), ...buttons)
      : [];
  });
  return those(present?.parting && game.i18n.has(bonus) && notice("plain", "burst", say(bonus)), ...offers);
}

export function partingBlow({ combat }: Timeline, pair: string): Promise<unknown> {
  const [who, target] = pair.split("\t");
  return send(combat, { type: "add", who, target, parting: true });
}

/** All whom a shot might hit. Nobody, unless a friend of the shooter's is in melee with its target. */
function meleeShotAt(timeline: Timeline, shot: EventView | undefined): CreatureView[] {
  const { creatures } = timeline.view;
  const isOpen = shot?.kind === "blow" && traitsOf(shot.action).shoots && isAwaited(shot) && !shot.made;
  const [shooter, target] = isOpen ? [findIn(creatures, shot.who), findIn(creatures, shot.target)] : [];
  if (!shooter || !target || !isIn(target) || shooter.side === target.side) return [];
  const others = engagedWith(timeline, target).filter((each) => each !== shooter);
  return others.some(({ side }) => side === shooter.side) ? [target, ...others] : [];
}

/** The shots whose lot has been drawn, so that it is not offered again. */
const drawn = new WeakMap<Combat.Implementation, string>();

function shotIntoMelee(timeline: Timeline): Notice[] {
  const { view, combat } = timeline;
  const shot = view.now.length === 1 && view.now[0]!.id !== drawn.get(combat) ? view.now[0] : undefined;
  const [target, ...others] = meleeShotAt(timeline, shot);
  const data = target && {
    name: target.name,
    others: names(
      others.map(({ id }) => ({ id, who: id })),
      view,
    ),
  };
  return data ? [notice("plain", "bullseye", say("BLOW.ruling.intoMelee", data), button("byLot"))] : [];
}

export async function pickByLot(timeline: Timeline, shot: EventView): Promise<void> {
  const { combat } = timeline;
  const all = meleeShotAt(timeline, shot);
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
