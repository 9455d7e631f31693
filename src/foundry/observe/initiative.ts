// A number typed in Foundry's own initiative field is taken as the die. If it cannot be, the refusal says why.
import { rulesetOf } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { send } from "../authority/index.ts";
import { fightOf } from "../common/stored.ts";

function takeAsDie({ id, parent }: Combatant.Implementation, die: number): void {
  const fight = fightOf(parent);
  const creature = fight && findIn(fight.roster, id);
  if (!parent || !creature) return;
  const key = rulesetOf(fight.round.rules).rules.dice?.by === "side" ? creature.side : creature.id;
  void send(parent, { type: "dice", dice: { [key]: die } });
}

export function watchInitiative(): void {
  const given: [Combatant.Implementation, number][] = [];
  // This hook is called in the typist's tab alone, and also when the number is the same as last round's.
  Hooks.on("preUpdateCombatant", (combatant, { _id, initiative, ...others }) => {
    if (typeof initiative !== "number" || !fightOf(combatant.parent)) return;
    // The combatant's form sends every field, changed or not.
    if (initiative === combatant.initiative && Object.keys(others).length > 0) return;
    given.push([combatant, initiative]);
    setTimeout(() => {
      // Several at once are a game system's own rolls, which are not our dice.
      const [only, ...more] = given.splice(0);
      if (only && more.length === 0) takeAsDie(...only);
    });
  });
}
