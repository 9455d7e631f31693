// A `cast` needs only its name: its time is filled in before the command is sent.
import { fightOf } from "../common/stored.ts";
import { withSpellTime } from "../common/spells.ts";
import type { AnyCommand } from "./table-commands.ts";

export function withSpellTimes<T extends AnyCommand>(combat: Combat.Implementation, command: T): T {
  if (command.type === "together")
    return { ...command, commands: command.commands.map((part) => withSpellTimes(combat, part)) };
  const fight = fightOf(combat);
  if (!fight || (command.type !== "declare" && command.type !== "prepare") || !command.declare) return command;
  const isAhead = command.type === "prepare" || command.nextRound;
  const rules = (isAhead && fight.nextRules) || fight.round.rules;
  const declare = Object.entries(command.declare).map(([id, declared]) => [
    id,
    withSpellTime(combat.combatants.get(id), declared, rules),
  ]);
  return { ...command, declare: Object.fromEntries(declare) };
}
