// The top of the tracker: the round, the dice and the buttons.
import { attempt, capital, read, variant as variantShape, type FightView, type Variant } from "../../engine/index.ts";
import { deepEqual, memoize, own } from "../../util/index.ts";
import {
  choiceOf,
  rulesOptions,
  say,
  settingsChanged,
  variantFor,
  words,
  type RulesOption,
  type Timeline,
} from "../../foundry/index.ts";
import { template } from "../shared/index.ts";

interface RulesChoice {
  choices: RulesOption[];
  /** The fight's copy is not what picking these rules would give today. */
  differs: boolean;
}

function rulesChoice(variant: Variant): RulesChoice {
  const chosen = choiceOf(variant);
  const today = attempt(() => ({ rules: read(variantShape, variantFor(chosen)) }));
  const plain = ({ options = {}, ...rest }: Variant): Variant => ({ options, ...rest });
  return {
    choices: rulesOptions(chosen, variant.name ?? variant.id),
    differs: today.ok && !deepEqual(plain(today.rules), plain(variant)),
  };
}

// Checking the rules is too slow to repeat at every step, so the result is cached until a setting changes.
let rulesChoiceFor = memoize(rulesChoice);
settingsChanged.listen(() => (rulesChoiceFor = memoize(rulesChoice)));

function timeLabelOf({ phase, now: [now], page }: FightView): string {
  if (phase === "setup") return "";
  if (phase === "declare") return say("BLOW.tracker.declarations");
  if (!now) return say("BLOW.tracker.roundEnd");
  const time = capital(words.time(now, page.rules));
  const counted = page.rules.unit === "segment" && now.at >= 1 && now.at <= page.length;
  return counted ? say("BLOW.tracker.timeOf", { time, length: page.length }) : time;
}

function diceOf({ phase, page, sides, surprise, gm }: FightView) {
  const surprised = page.number === 0;
  if (phase !== "play" || (!surprised && page.rules.dice?.by !== "side")) return [];
  return sides.flatMap((side) => {
    const value = own(surprised ? surprise : page.dice, side.id);
    if (value === undefined) return [];
    return { key: side.id, name: words.side(side), foe: !side.friendly, value, editable: gm && !surprised };
  });
}

function buttonsOf({ view, undoes, canRedo }: Timeline) {
  const { gm } = view;
  const button = (name: string, icon: string, offered: boolean, enabled = true) =>
    offered ? [{ name, icon, label: say(`BLOW.tracker.button.${name}`), disabled: !enabled }] : [];
  return [
    ...button("declare", "fa-scroll", gm || view.creatures.some(({ mine, left }) => mine && !left)),
    ...button("roster", "fa-users", gm),
    ...button("add", "fa-plus", gm),
    ...button("board", "fa-table-cells", true),
    ...button("chart", "fa-ruler-horizontal", !!view.page.rules.clock.continuous),
    ...button("history", "fa-book-open", true),
    ...button("undo", "fa-rotate-left", gm, undoes !== undefined),
    ...button("redo", "fa-rotate-right", gm, canRedo),
  ];
}

const HEADER = template<ReturnType<typeof headerOf>>("tracker/header");

export const headerHtml = (timeline: Timeline, scope: string): string => HEADER(headerOf(timeline, scope));

function headerOf(timeline: Timeline, scope: string) {
  const { view, variant } = timeline;
  return {
    scope,
    gm: view.gm,
    title: view.phase === "setup" ? say("BLOW.tracker.notBegun") : words.round(view.page.number),
    time: timeLabelOf(view),
    playing: view.phase === "play",
    dice: diceOf(view),
    buttons: buttonsOf(timeline),
    rules: variant && rulesChoiceFor(variant),
    waiting: view.nextRules && say("BLOW.tracker.nextRules", { rules: words.rules(view.nextRules) }),
  };
}
