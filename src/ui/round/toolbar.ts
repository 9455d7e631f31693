import { choiceOf, NO_RULES, rulesOptions, words } from "../../foundry/index.ts";
import type { Drawing } from "./drawing.ts";

/** The context of `templates/round/toolbar.hbs`. */
export function toolbarOf({ timeline, page, scope }: Drawing): object {
  const { view } = timeline;
  const at = view.pages.indexOf(page.number);
  const live = page.number === view.page.number;
  const rules = live ? (view.nextRules ?? page.rules) : page.rules;
  const name = words.rules(rules);
  const chosen = choiceOf({ id: rules.id, name: rules.variant });
  const choices = view.gm && live ? rulesOptions(chosen, name) : [];
  return {
    scope,
    gm: view.gm,
    live,
    setup: view.phase === "setup",
    canGoBack: timeline.canGoBack(),
    canUndo: timeline.undoes !== undefined,
    round: words.round(page.number),
    hasEarlier: at > 0,
    hasLater: at < view.pages.length - 1,
    rules: name,
    rulesWait: live && !!view.nextRules,
    choices: choices.filter(({ value }) => value !== NO_RULES),
  };
}
