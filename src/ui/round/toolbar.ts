import { choiceOf, NO_RULES, rulesOptions, words } from "../../foundry/index.ts";
import { template, type Portrait } from "../shared/index.ts";
import type { Drawing } from "./drawing.ts";

/** The creatures of a duel, shown in place of the legend. */
export type Duellists = { name: string; portrait: Portrait; stats: string }[];

const TOOLBAR = template<ReturnType<typeof toolbarOf> & { duellists?: Duellists }>("round/toolbar");

export const toolbarHtml = (drawing: Drawing, duellists?: Duellists): string =>
  TOOLBAR({ ...toolbarOf(drawing), duellists });

function toolbarOf({ timeline, page, scope }: Drawing) {
  const { view } = timeline;
  const at = view.pages.indexOf(page.number);
  const live = page.number === view.page.number;
  const rules = live ? (view.nextRules ?? page.rules) : page.rules;
  const name = words.rules(rules);
  const chosen = choiceOf({ id: rules.id, name: rules.variant });
  const choices = view.gm && live ? rulesOptions(chosen, name) : [];
  return {
    scope,
    live,
    waiting: live && view.phase === "declare",
    round: words.round(page.number),
    hasEarlier: at > 0,
    hasLater: at < view.pages.length - 1,
    rules: name,
    rulesWait: live && !!view.nextRules,
    choices: choices.filter(({ value }) => value !== NO_RULES),
  };
}
