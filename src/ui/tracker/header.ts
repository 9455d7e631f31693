// The top of the tracker: the round, the sides' dice, and a few buttons.
import type { FightView } from "../../engine/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { own } from "../../util/index.ts";
import { keyFor, patchFrom, template } from "../shared/index.ts";
import { worldsRules } from "./fight-menu.ts";

function diceOf({ phase, page, sides, surprise, gm }: FightView) {
  const surprised = page.number === 0;
  if (phase !== "play" || (!surprised && page.rules.dice?.by !== "side")) return [];
  return sides.flatMap((side) => {
    const value = own(surprised ? surprise : page.dice, side.id);
    if (value === undefined) return [];
    return { key: side.id, name: words.side(side), value, editable: gm && !surprised };
  });
}

function buttonsOf({ gm, creatures, page }: FightView) {
  const offered = [
    { name: "declare", icon: "fa-scroll", shown: creatures.some(({ mine, left }) => mine && !left) },
    { name: "board", icon: "fa-table-cells", shown: true },
    { name: "chart", icon: "fa-ruler-horizontal", shown: page.rules.clock.continuous },
    { name: "history", icon: "fa-book-open", shown: true },
    { name: "fightMenu", icon: "fa-ellipsis", shown: gm },
  ].filter(({ shown }) => shown);
  return offered.map(({ name, icon }) => ({
    name,
    icon,
    label: say(`BLOW.tracker.button.${name}`),
    key: name !== "fightMenu" && keyFor(name),
  }));
}

function headerOf({ view, variant }: Timeline, scope: string) {
  const { phase, page, nextRules } = view;
  return {
    scope,
    title: phase === "setup" ? say("BLOW.tracker.notBegun") : words.round(page.number),
    playing: phase === "play",
    subtitle: { setup: words.rules(page.rules), declare: say("BLOW.tracker.declarations"), play: "" }[phase],
    dice: diceOf(view),
    buttons: buttonsOf(view),
    differs: !!variant && !!worldsRules(variant),
    waiting: nextRules && say("BLOW.tracker.nextRules", { rules: words.rules(nextRules) }),
  };
}

const HEADER = template<ReturnType<typeof headerOf>>("tracker/header");

export function drawHeader(
  head: HTMLElement,
  timeline: Timeline,
  { scope, looks }: { scope: string; looks: number },
): void {
  const { phase, page, sides, surprise, nextRules } = timeline.view;
  const from = [looks, timeline.variant, phase, page.number, page.rules, page.dice, sides, surprise, nextRules];
  patchFrom(head, from, () => HEADER(headerOf(timeline, scope)));
}
