// One round of a made-up skirmish, played by the engine, in which most options make a difference.
import {
  capital,
  eventName,
  playFightFile,
  Refused,
  rulesetOf,
  viewOf,
  type Dice,
  type Fight,
  type FightFile,
  type FileRound,
  type Variant,
  type Words,
} from "../../engine/index.ts";
import { defined, findIn } from "../../util/index.ts";

/** `roll` is how far up the die it rolls. `manyBlows` are its blows under rules that spread many over a round. */
const CREATURES = [
  { id: "fighter", side: "party", weapon: "two-handed sword", dexterity: 12, blows: 1, manyBlows: 2, roll: 0.3 },
  { id: "thief", side: "party", weapon: "dagger", dexterity: 17, blows: 1, manyBlows: 4, roll: 0.6 },
  { id: "mage", side: "party", dexterity: 13, blows: 1, manyBlows: 1, roll: 0.5 },
  { id: "priest", side: "party", dexterity: 9, blows: 1, manyBlows: 1, roll: 0.2 },
  { id: "ghoul", side: "foes", dexterity: 10, blows: 3, manyBlows: 3, roll: 0.4 },
];
/** What each rolls under rules that let it roll several dice. */
const DICE = 4;
const SIDE_ROLLS: [string, number][] = [
  ["party", 0.6],
  ["foes", 0.5],
];

function diceFor(variant: Variant): Dice | undefined {
  const { rules, options } = rulesetOf(variant);
  if (!rules.dice) return undefined;
  const rolls = rules.dice.by === "side" ? SIDE_ROLLS : CREATURES.map(({ id, roll }) => [id, roll] as const);
  const highest = Number(options.die) * (rules.uses.includes("dice") ? DICE : 1);
  return Object.fromEntries(rolls.map(([key, roll]) => [key, Math.ceil(roll * highest)]));
}

export function playSample(variant: Variant, { say }: Words, rulings?: FileRound["rulings"]): Fight {
  const { rules, clock, scheduling } = rulesetOf(variant);
  const { least = 0, most = Infinity } = rules.blows ?? {};
  const round: FileRound = defined({
    dice: diceFor(variant),
    declare: {
      mage: { action: "cast", label: say("BLOW.house.cast.quickSpell"), time: clock.continuous ? "8" : "3" },
      priest: { action: "cast", label: say("BLOW.house.cast.slowSpell"), time: "7" },
    },
    rulings,
  });
  const file: FightFile = defined({
    rules: variant.id,
    options: variant.options,
    weapons: variant.weapons,
    combatants: CREATURES.map(({ manyBlows, blows, roll: _roll, ...creature }) => ({
      ...creature,
      dice: DICE,
      name: say(`BLOW.house.cast.${creature.id}`),
      blows: String(Math.min(Math.max(scheduling.spendsBlows ? manyBlows : blows, least), most)),
    })),
    // Without dice a first round may be a special one, so the second is shown.
    rounds: rules.dice ? [round] : [{}, round],
  });
  const played = playFightFile(file);
  if (!played.ok) throw new Refused({ ...played.refusal, place: undefined });
  return played.fight;
}

/** The ghoul's first blow that finds the mage casting. */
function blowOnCaster({ round }: Fight): string | undefined {
  const events = round.events.filter((event) => event.round === round.number);
  const position = (kind: string): number => events.findIndex((event) => event.who === "mage" && event.kind === kind);
  const lands = position("effect");
  const during = events.slice(position("begin") + 1, lands < 0 ? undefined : lands);
  const blow = during.find((event) => event.who === "ghoul" && event.kind === "blow" && !event.lost);
  return blow && eventName(round, blow);
}

export interface SampleRow {
  /** Empty when it is simultaneous with the row above. */
  time: string;
  who: string;
  deed: string;
  why: string;
  result: string;
  lost: boolean;
}

export function sampleRound(variant: Variant, words: Words): { dice: string; rows: SampleRow[] } {
  const calm = playSample(variant, words);
  const after = blowOnCaster(calm);
  const fight = after ? playSample(variant, words, [{ after, hit: ["mage"] }]) : calm;
  const { page, creatures } = viewOf(fight);
  const hit = fight.round.events.find((event) => eventName(fight.round, event) === after)?.id;
  const shown = page.events.filter((event) => event.round === page.number || event.kind !== "blow" || event.of);
  return {
    dice: Object.entries(page.dice)
      .map(([id, die]) => `${findIn(creatures, id)?.name ?? words.side({ id })} ${die}`)
      .join(", "),
    rows: shown.map((event, i) => ({
      time: event.moment === shown[i - 1]?.moment ? "" : capital(words.time(event, page.rules, page.number)),
      who: words.who(event, creatures),
      deed: words.deed(event),
      why: event.why ? words.reason(event.why) : "",
      result: event.id === hit ? words.say("BLOW.house.hitsMage") : words.result(event),
      lost: !!event.lost,
    })),
  };
}
