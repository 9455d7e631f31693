// Says what was made of typed text, where that is more than the text itself says.
import {
  attempt,
  ceiling,
  findWeapon,
  fold,
  hasUnknownWeapon,
  over,
  parseDuration,
  read,
  stats,
  unitsOf,
  weaponKey,
  type RulesView,
  type Stats,
  type Time,
} from "../../engine/index.ts";
import { say, words } from "../../foundry/index.ts";

/** Text that is refused has its own message. */
function unlessRefused(work: () => string | undefined): string | undefined {
  const outcome = attempt(() => ({ text: work() }));
  return outcome.ok ? outcome.text : undefined;
}

/** Where a casting time counts only in whole rounds: "10 rounds", or nothing for a spell that lands at once. */
export function roundsTaken(units: Time, { clock }: RulesView): string | undefined {
  const count = ceiling(over(units, clock.length));
  return count > 1 ? say("BLOW.understood.unit.round.many", { count }) : undefined;
}

/** For "3s" under segment rules: "Read as 3 seconds, which is 1 segment". */
export const timeUnderstood = (typed: string, rules: RulesView): string | undefined =>
  unlessRefused(() => {
    const units = unitsOf(typed, rules.clock);
    if (rules.timeOptional) return roundsTaken(units, rules) ?? say("BLOW.understood.thisRound");
    const span = words.span(units, rules);
    const terms = parseDuration(typed);
    if (terms.length === 1 && ["", rules.unit === "second" ? "s" : rules.unit].includes(terms[0]!.unit))
      return fold(typed) === fold(span) ? undefined : say("BLOW.understood.as", { what: span });
    const named = terms.map(({ amount, unit }) =>
      say(`BLOW.understood.unit.${unit}.${amount === "1" ? "one" : "many"}`, { count: amount }),
    );
    return say("BLOW.understood.time", { what: named.join(" + "), span });
  });

export const routineUnderstood = (typed: string): string | undefined =>
  unlessRefused(() => {
    const names = read(stats, { routine: typed }).routine?.join(", ");
    return names && names !== typed.trim() ? say("BLOW.understood.as", { what: names }) : undefined;
  });

/** The table's entry where it has another name, or that the weapon is not known. */
export function weaponUnderstood(given: Stats, { weapons, noFactors }: RulesView): string | undefined {
  if (noFactors) return undefined;
  if (hasUnknownWeapon(given, weapons)) return say("BLOW.understood.unknownWeapon");
  const name = findWeapon(given.weapon, weapons)?.name;
  return name && weaponKey(name) !== weaponKey(given.weapon!) ? say("BLOW.understood.weapon", { name }) : undefined;
}
