// A creature's stats in the roster: each value, and where it came from.
import {
  defaultStats,
  findWeapon,
  hasUnknownWeapon,
  type CreatureView,
  type FightView,
  type RulesView,
  type Stats,
} from "../../engine/index.ts";
import { common, own } from "../../util/index.ts";
import { say, statSources } from "../../foundry/index.ts";
import { speedText, statText, weaponUnderstood } from "../shared/index.ts";

export type Stat = keyof Stats;
type Sources = ReturnType<typeof statSources>;
interface Cell {
  text: string;
  source: string;
}

const ORDER: Stat[] = [
  "weapon",
  "blows",
  "routine",
  "speed",
  "slow",
  "weaponLength",
  "dexterity",
  "size",
  "reaction",
  "dice",
  "modifier",
  "movement",
  "pace",
];

export const statsUsed = ({ uses }: RulesView): Stat[] => ORDER.filter((stat) => uses.includes(stat));

function cellOf({ stats = {}, ownStats = {} }: CreatureView, stat: Stat, sources: Sources, view: FightView): Cell {
  const { rules } = view.page;
  if (stat === "speed" && speedText(stats, rules))
    return {
      text: speedText(stats, rules),
      source: speedText(ownStats, rules) ? "fight" : (sources.speed ?? "system"),
    };
  if (ownStats[stat] !== undefined) return { text: statText(ownStats[stat]), source: "fight" };
  if (stats[stat] !== undefined) return { text: statText(stats[stat]), source: sources[stat] ?? "system" };
  const weapon = findWeapon(stats.weapon, rules.weapons);
  if (weapon && stat === "weaponLength") return { text: String(weapon.feet), source: "table" };
  if (stat === "speed") {
    const factor = weapon?.factor ?? (hasUnknownWeapon(stats, rules.weapons) ? view.unknownFactor : undefined);
    // What a factor, or no weapon at all, comes to is up to the rules.
    if (factor === undefined || rules.noFactors) return { text: "", source: "default" };
    return { text: speedText({ factor }, rules), source: weapon ? "table" : "guess" };
  }
  if (stat === "blows" && stats.routine?.length) return { text: "", source: "routine" };
  return { text: statText(own<Stats[Stat]>(defaultStats(rules), stat)), source: "default" };
}

export type StatCell = Record<"stat" | "label" | "source", string> & {
  value?: string;
  hint?: string;
  understood?: string;
};

/** A field holds only what is set for this fight. Any other value is its placeholder. */
export function statCells(combat: Combat.Implementation, group: readonly CreatureView[], view: FightView): StatCell[] {
  const { rules } = view.page;
  const sources = group.map(({ id }) => {
    const combatant = combat.combatants.get(id);
    return combatant ? statSources(combatant) : {};
  });
  return statsUsed(rules).map((stat) => {
    const cells = group.map((creature, i) => cellOf(creature, stat, sources[i]!, view));
    const text = common(cells, (cell) => cell.text);
    const source = (text !== undefined && common(cells, (cell) => cell.source)) || "mixed";
    return {
      stat,
      label: say(`BLOW.setup.stat.${stat}`),
      [source === "fight" ? "value" : "hint"]: text,
      source: say(`BLOW.setup.source.${source}`),
      understood: stat === "weapon" && text ? weaponUnderstood(group[0]!.stats ?? {}, rules) : undefined,
    };
  });
}
