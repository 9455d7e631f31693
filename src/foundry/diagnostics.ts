import { exportFight } from "../engine/index.ts";
import { MODULE_ID } from "./common/module.ts";
import { fightOf, flagsOf } from "./common/stored.ts";
import { problemOf } from "./common/timeline.ts";

export function classChain(type: object): string[] {
  const names: string[] = [];
  for (let link = type; typeof link === "function" && link.name; link = Object.getPrototypeOf(link))
    names.push(link.name);
  return names;
}

/** What a bug report needs. It holds the whole fight, so it is for a GM. */
export function diagnostics(): object {
  const { combat } = game;
  const fight = fightOf(combat);
  const problem = combat ? problemOf(combat) : undefined;
  const keys = [...game.settings.settings.values()].flatMap(({ namespace, key }) =>
    namespace === MODULE_ID && key !== "keys" ? key : [],
  );
  return {
    module: game.modules.get(MODULE_ID)?.version,
    foundry: game.version,
    system: `${game.system.id} ${game.system.version}`,
    modules: game.modules.filter(({ active }) => active).map(({ id, version }) => `${id} ${version}`),
    browser: navigator.userAgent,
    combatClasses: classChain(CONFIG.Combat.documentClass),
    trackerClasses: classChain(CONFIG.ui.combat),
    // The keys come from the register itself, which the types cannot follow.
    settings: Object.fromEntries(keys.map((key) => [key, game.settings.get(MODULE_ID, key as "defaultRules")])),
    fight: fight && exportFight(fight),
    ...(combat && problem && { problem, stored: flagsOf(combat) }),
  };
}
