// What each card says to one viewer. A card with no rows is not posted.
import { diceView, historyOf, pageOf, sightOf, viewOf, type Fight, type Viewer } from "../../../engine/index.ts";
import { findIn, groupBy, own } from "../../../util/index.ts";
import type { Rolled } from "../../authority/index.ts";
import type { StepNotification } from "../../authority/index.ts";
import { say, words } from "../../common/module.ts";

export interface Row {
  /** The same for every viewer who is shown it. */
  key: string;
  text: string;
  /** A die, or a time. */
  figure?: string;
  roll?: Roll;
}

export interface Card {
  kind: "dice" | "landing" | "spoiled" | "stands" | "ended" | "summary";
  title: string;
  rows: Row[];
}

export function diceCard(fight: Fight, viewer: Viewer, { kind, rolls }: Rolled): Card {
  const { creatures } = viewOf(fight, viewer);
  const seen = diceView(sightOf(fight, viewer), Object.fromEntries(rolls.map(([key, { total }]) => [key, total ?? 1])));
  const rows = rolls.flatMap(([key, roll]) => {
    if (own(seen, key) === undefined) return [];
    const text = findIn(creatures, key)?.name ?? words.side(findIn(fight.sides, key) ?? { id: key });
    return { key, text, figure: String(roll.total), roll };
  });
  return { kind: "dice", title: say(`BLOW.chat.title.${kind}`), rows };
}

export function spellCard(
  fight: Fight,
  viewer: Viewer,
  kind: "landing" | "spoiled" | "stands",
  notifications: readonly StepNotification[],
): Card {
  const { creatures } = viewOf(fight, viewer);
  const rows = notifications.flatMap((each) => {
    const page = each.type === kind && pageOf(fight, viewer, each.page);
    const event = page && findIn(page.events, each.event);
    if (!event || event.veiled) return [];
    const who = words.who(event, creatures);
    if (kind !== "landing") {
      const what = words.what(event);
      return { key: event.id, text: say(kind === "spoiled" ? "BLOW.chat.loses" : "BLOW.chat.keeps", { who, what }) };
    }
    const text = event.who === null ? who : say("BLOW.history.event", { who, deed: words.aimed(event, creatures) });
    return { key: event.id, text, figure: words.time(event, page.rules) };
  });
  return { kind, title: say(`BLOW.chat.title.${kind}`), rows };
}

/** One line for the conditions of one name that have run out together. */
export function endedCard(fight: Fight, viewer: Viewer, notifications: readonly StepNotification[]): Card {
  const { creatures } = viewOf(fight, viewer);
  const rows = notifications.flatMap((each) => {
    const page = each.type === "ended" && pageOf(fight, viewer, each.page);
    if (!page) return [];
    const ended = page.conditions.filter(({ id, early, silent }) => !early && !silent && each.conditions.includes(id));
    return [...groupBy(ended, ({ label, until }) => `${until!.time} ${label}`).values()].map((like) => {
      const { label: reason, until } = like[0]!;
      const text = words.history(
        { type: "end", who: like.flatMap(({ who }) => who ?? []), reason, at: until! },
        creatures,
      );
      return { key: text, text, figure: words.time(until!, page.rules) };
    });
  });
  return { kind: "ended", title: say("BLOW.chat.title.ended"), rows };
}

export function summaryCard(fight: Fight, viewer: Viewer, number: number): Card {
  const { creatures } = viewOf(fight, viewer);
  const page = pageOf(fight, viewer, number);
  const rows = historyOf(fight, viewer, number).map((line, i) => ({
    key: String(i),
    text: words.history(line, creatures),
    figure: page && line.type === "event" ? words.time(line.event, page.rules) : undefined,
  }));
  return { kind: "summary", title: say("BLOW.chat.title.summary", { round: words.round(number) }), rows };
}
