// The figures that a choice comes to, each with its unit and where it came from.
import {
  attempt,
  findWeapon,
  hasUnknownWeapon,
  statsFor,
  traitsOf,
  unitsOf,
  type CreatureView,
  type Declaration,
  type RulesView,
} from "../../engine/index.ts";
import { say, words } from "../../foundry/index.ts";
import { roundsTaken, speedText } from "../shared/index.ts";

export interface Figures {
  blows: string;
  routine?: string[];
  speed: string;
  speedSource: string;
  feet?: number;
}

export function figuresOf(who: CreatureView, choice: Declaration, rules: RulesView, unknownFactor?: number): Figures {
  const { sheet, ownStats = {} } = who;
  const stats = statsFor({ sheet, stats: ownStats }, { ...choice, lookUp: true }, rules);
  const entry = findWeapon(stats.weapon, rules.weapons);
  const given = speedText(stats, rules);
  const factor = entry?.factor ?? (hasUnknownWeapon(stats, rules.weapons) ? unknownFactor : undefined);
  const source = !given ? (entry ? "table" : "guess") : given === speedText(ownStats, rules) ? "fight" : "system";
  return {
    blows: stats.blows ?? (stats.routine?.length ? "" : "1"),
    routine: stats.routine,
    speed: given || (rules.noFactors ? "" : speedText({ factor }, rules)),
    speedSource: say(`BLOW.setup.source.${source}`),
    feet: stats.weaponLength ?? entry?.feet,
  };
}

const speedOn = (value: string | number = ""): string => (value === "" ? "" : say("BLOW.term.speed", { value }));

/** A card's second line: "2 shots", "factor 7", "1 segment". */
export function detailOf(who: CreatureView, choice: Declaration, rules: RulesView, unknownFactor?: number): string {
  const { time, action } = choice;
  const { timed, shoots, weaponSpeed } = traitsOf(action);
  const name = say(`BLOW.declare.action.${action}`);
  if (timed) {
    const read = time === undefined ? undefined : attempt(() => ({ units: unitsOf(time, rules.clock) }));
    if (rules.timeOptional)
      return [speedOn(choice.speed), read?.ok && roundsTaken(read.units, rules)].filter(Boolean).join(", ") || name;
    return read?.ok ? words.span(read.units, rules) : (time ?? name);
  }
  const { blows, speed, feet } = figuresOf(who, choice, rules, unknownFactor);
  const uses = (stat: string): boolean => rules.uses.includes(stat);
  const rate = uses("blows") && blows && blows !== "1" && say(`BLOW.declare.${shoots ? "shots" : "blows"}`, { blows });
  const length = uses("weaponLength") && feet && say("BLOW.declare.feet", { feet });
  const delays = uses("speed") && rules.options.weaponSpeed !== false && (weaponSpeed ?? rules.speedByAction);
  const timing = delays && (rules.noFactors ? speedOn(speed) : speed);
  return [rate, timing || length].filter(Boolean).join(", ") || name;
}
