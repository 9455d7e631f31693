// Puts the engine's data into words. The words themselves come from `lang/`, through `Say`.
import { findIn } from "../../util/index.ts";
import {
  approx,
  BUILT_IN_SIDES,
  reasonCode,
  takesPoints,
  traitsOf,
  type Amount,
  type Reason,
  type Refusal,
  type Term,
  type Time,
} from "../model/index.ts";
import { total } from "../rules/index.ts";
import type { HistoryLine } from "./history.ts";
import type {
  ConditionView,
  CreatureView,
  EventView,
  ObservationView,
  OutcomeView,
  PlaceView,
  RulesView,
  SideView,
  TimeNameView,
} from "./types.ts";

/** Gives the text for a full `lang` key. The result is plain text, never markup. */
export type Say = (key: string, data?: Record<string, string | number>) => string;

/** "3.33" where time takes fractions, and "4" where it does not. */
export function timeFigure(time: Time, { clock }: Pick<RulesView, "clock">): string {
  return clock.continuous ? approx(time).toFixed(2) : time;
}

/** The last part of the `lang` keys that name the rules' unit. */
export const unitOf = ({ unit, unitName }: Pick<RulesView, "unit" | "unitName">): string => unitName ?? unit;

const rounded = (value: number | string): string | number =>
  typeof value === "number" || /^-?\d+\/\d+$/.test(value) ? Number(approx(String(value)).toFixed(2)) : value;

export class Words {
  readonly say: Say;

  constructor(say: Say) {
    this.say = say;
  }

  /** A refusal without its place, for showing beside the field that it is about. */
  cause({ code, data }: Refusal): string {
    return this.say(`BLOW.refusal.${code}`, data);
  }

  refusal(refusal: Refusal): string {
    const [place, cause] = [refusal.place, this.cause(refusal)];
    return place ? this.say("BLOW.words.placed", { place, cause }) : cause;
  }

  /** "Round 2", "Surprise" */
  round(number: number): string {
    return number === 0 ? this.say("BLOW.words.surprise") : this.say("BLOW.words.round", { number });
  }

  /** "Party: missiles", "Party and Foes: melee", "magic" */
  timeName({ name, sides }: TimeNameView): string {
    const named = sides.map((side) => this.side(side));
    if (named.length === 0) return this.say(name);
    const all = named.reduce((first, second) => this.say("BLOW.words.and", { first, second }));
    return this.say("BLOW.time.named", { sides: all, name: this.say(name) });
  }

  /** "segment 4", "3.33 s", "pass 2, 22", or its name. With `page`, a place in a later round says which. */
  time(place: Pick<PlaceView, "time" | "round" | "pass" | "named">, rules: RulesView, page?: number): string {
    const said = { time: timeFigure(place.time, rules), pass: place.pass ?? 1 };
    const time = place.named
      ? this.timeName(place.named)
      : this.say(place.pass ? "BLOW.time.pass" : `BLOW.time.${unitOf(rules)}`, said);
    const elsewhere = page !== undefined && page !== place.round && !rules.clock.running;
    return elsewhere ? this.say("BLOW.words.timeInRound", { time, round: this.round(place.round) }) : time;
  }

  /** "5 s", "1 segment" */
  span(units: Time | number, rules: Pick<RulesView, "unit" | "unitName">): string {
    const count = rounded(units);
    return this.say(`BLOW.span.${unitOf(rules)}.${Number(count) === 1 ? "one" : "many"}`, { count });
  }

  /** A duration in its stored spelling, "1 round + 2 segment", as words. */
  duration(stored: string): string {
    const terms = stored.split(" + ").map((term) => {
      const [count = "", unit] = term.split(" ");
      return unit ? this.say(`BLOW.understood.unit.${unit}.${count === "1" ? "one" : "many"}`, { count }) : count;
    });
    return terms.join(" + ");
  }

  side({ id, name }: Pick<SideView, "id" | "name">): string {
    return name ?? (BUILT_IN_SIDES.includes(id) ? this.say(`BLOW.side.${id}`) : capital(id));
  }

  /** Who acts. An event with no creature goes by its label. */
  who(event: Pick<EventView, "who" | "label">, creatures: readonly CreatureView[]): string {
    return findIn(creatures, event.who)?.name ?? event.label ?? "";
  }

  /** The name of a spell or an item, or a word in its place. */
  what({ action, label }: Pick<EventView, "action" | "label">): string {
    return label ?? this.say(traitsOf(action).unnamed ?? "BLOW.deed.item");
  }

  /** A reason or a label as it is shown: a code in this user's language, and the GM's own words as they are. */
  label(text: string): string {
    const code = reasonCode(text);
    return code ? this.say(code === "defeated" ? "BLOW.defeated" : `BLOW.ruling.reason.${code}`) : text;
  }

  /** "Asleep", "Out", or "" for one who is in. */
  out(reason: string | undefined): string {
    return reason === undefined ? "" : capital(this.label(reason)) || this.say("BLOW.lost.out");
  }

  condition({ label, out }: { label?: string; out?: boolean }): string {
    return capital(this.label(label ?? this.say(out ? "BLOW.lost.out" : "BLOW.condition.unnamed")));
  }

  /** "+3 hp", "−1d6 hp" */
  amount(amount: Amount): string {
    const figure = String(amount).replace(/^-/, "");
    return this.say(takesPoints(amount) ? "BLOW.condition.takes" : "BLOW.condition.gives", { figure });
  }

  /** What is said of a condition, with those who have it if there are any. */
  conditionOn(what: string, who: string): string {
    return who ? this.say("BLOW.condition.on", { what, who }) : what;
  }

  /** "Burning, −1d6 hp" */
  ongoing({ label, amount }: Pick<ConditionView, "label" | "amount">): string {
    const result = this.condition({ label });
    return amount === undefined ? result : this.say("BLOW.words.noted", { result, note: this.amount(amount) });
  }

  /** "3 segments", "2 rounds", "1 round, 4 segments" */
  length(units: number, rules: Pick<RulesView, "unit" | "clock">): string {
    const count = Math.floor(units / rules.clock.length + 1e-9);
    const rest = Number(rounded(units - count * rules.clock.length));
    if (count === 0) return this.span(rest, rules);
    const rounds = this.say(`BLOW.span.round.${count === 1 ? "one" : "many"}`, { count });
    return rest ? this.say("BLOW.span.sum", { rounds, rest: this.span(rest, rules) }) : rounds;
  }

  /** "Goblin 2", "Goblin 2 (Asleep)" */
  target({ name, out }: Pick<CreatureView, "name" | "out">): string {
    return out === undefined ? name : this.say("BLOW.ruling.namedOut", { name, out: this.out(out) });
  }

  rules({ variant, name }: Pick<RulesView, "variant" | "name">): string {
    return variant ?? this.say(name);
  }

  /** "Broadsword", "Begins casting Sleep", "Sleep lands", "Moves 5 ft" */
  deed({
    who,
    kind,
    action,
    label,
    veiled,
    feet,
    strikes,
    counter,
    parting,
    every,
    amount,
    applied,
  }: EventView): string {
    if (kind === "end") return this.say("BLOW.deed.runsOut", { what: this.condition({ label }) });
    if (kind === "ongoing") return this.ongoing({ label, amount: applied ?? amount });
    if (veiled) return this.say(kind === "recovery" ? "BLOW.deed.recovery" : "BLOW.deed.veiled");
    if (who === null) return this.say(every ? "BLOW.deed.repeats" : "BLOW.deed.happens");
    if (kind === "recovery") return this.say("BLOW.deed.recovery");
    if (kind === "move" && traitsOf(action).special) return this.what({ action });
    if (kind === "move" && traitsOf(action).closes && feet === undefined) return this.say("BLOW.deed.closes");
    if (kind === "move" && traitsOf(action).moves && traitsOf(action).unnamed) return this.what({ action });
    if (kind === "move")
      return feet === undefined ? this.say("BLOW.deed.move") : this.say("BLOW.deed.moveFeet", { feet });
    if (parting) return this.say("BLOW.deed.parting");
    if (counter) return this.say("BLOW.ruling.counter");
    if (kind === "blow" && label && traitsOf(action).special)
      return this.say("BLOW.deed.with", { deed: this.what({ action }), label });
    if (kind === "blow") {
      const deed = capital(label ?? this.say(traitsOf(action).unnamed ?? "BLOW.deed.attack"));
      return strikes ? this.say("BLOW.deed.times", { deed, strikes }) : deed;
    }
    const what = this.what({ action, label });
    if (kind === "effect") return capital(this.say(traitsOf(action).lands ?? "BLOW.deed.lands", { what }));
    return this.say(traitsOf(action).begins ?? "BLOW.deed.beginsTrigger", { what });
  }

  /** The deed, and for an event that repeats how often: "Repeats every 3 segments" */
  timedDeed(event: EventView, rules: RulesView): string {
    return event.every
      ? this.say("BLOW.deed.repeatsEvery", { span: this.length(approx(event.every), rules) })
      : this.deed(event);
  }

  /** The deed with its target: "Mace → Lizard man 4" */
  aimed(event: EventView, creatures: readonly CreatureView[]): string {
    const target = findIn(creatures, event.target)?.name;
    return target ? this.say("BLOW.words.aimed", { deed: this.deed(event), target }) : this.deed(event);
  }

  /** "Hit, 3 hp", "2 hits", "Asleep", or "" when there is nothing to say. */
  result(event: Pick<EventView, "hit" | "note" | "lost" | "damage" | "outcomes">): string {
    const { hit, note, lost, damage, outcomes = [] } = event;
    if (lost) {
      const cause = this.say(lost.paid ? "BLOW.lost.paid" : `BLOW.lost.${lost.cause}`);
      if (!lost.note) return cause;
      const said = this.label(lost.note);
      return lost.cause === "out" ? capital(said) : this.say("BLOW.words.noted", { result: cause, note: said });
    }
    if (hit === undefined) return note ? capital(note) : "";
    const count = outcomes.filter((each) => each.hit).length;
    const key = !hit ? "miss" : count > 1 ? (damage ? "hitsFor" : "hits") : damage ? "hitFor" : "hit";
    const result = this.say(`BLOW.words.${key}`, { count, damage: damage ?? 0 });
    return note ? this.say("BLOW.words.noted", { result, note }) : result;
  }

  /** "Claw → Maren: Hit, 3 hp" */
  outcome(outcome: OutcomeView, event: Pick<EventView, "parts">, creatures: readonly CreatureView[]): string {
    const weapon = outcome.weapon ?? event.parts?.[outcome.part ?? -1];
    const target = findIn(creatures, outcome.target)?.name;
    const what = weapon && target ? this.say("BLOW.words.aimed", { deed: weapon, target }) : (weapon ?? target);
    const { damage } = outcome;
    const save =
      outcome.saved === undefined ? undefined : this.say(outcome.saved ? "BLOW.words.saved" : "BLOW.words.notSaved");
    const result =
      this.result({ ...outcome, note: save }) ||
      (damage ? this.say("BLOW.board.damage", { damage }) : this.say("BLOW.words.rolled"));
    return what ? this.say("BLOW.words.outcome", { what: capital(what), result }) : result;
  }

  /** The result, told outcome by outcome if there are several. */
  outcomes(event: EventView, creatures: readonly CreatureView[]): string {
    const { outcomes = [], note, damage } = event;
    if (outcomes.length < 2 && outcomes[0]?.saved === undefined) return this.result(event);
    const total = damage && !outcomes.some((each) => each.damage) && this.say("BLOW.board.damage", { damage });
    return [...outcomes.map((each) => this.outcome(each, event, creatures)), total, note].filter(Boolean).join("; ");
  }

  /** "Maren loses 3 hp", "Orc 2 rolls Axe → Maren: Miss" */
  seen(seen: ObservationView, creatures: readonly CreatureView[]): string {
    const who = seen.who.map((id) => findIn(creatures, id)?.name).join(" / ");
    const { kind, amount = 0, weapon = "", takenBack } = seen;
    const data = { who, amount, weapon, outcome: this.outcome(seen, {}, creatures) };
    return this.say(`BLOW.history.${takenBack ? "takenBack" : "seen"}.${kind}`, data);
  }

  /** One addend, without its sign: "dagger 0" */
  term([key, value, name = ""]: Term): string {
    return this.say(key.includes(".") ? key : `BLOW.term.${key}`, { value: Math.abs(value), name });
  }

  /** "die 4 + move 3 + dagger 0 = 7", and then any rule that moved it. */
  reason({ sum = [], notes = [] }: Reason): string {
    const terms = sum.map((term, i) => (term[1] < 0 ? "− " : i ? "+ " : "") + this.term(term));
    const sentences = notes.map(([key, data = {}]) =>
      this.say(
        key.includes(".") ? key : `BLOW.why.${key}`,
        Object.fromEntries(Object.entries(data).map(([name, value]) => [name, rounded(value)])),
      ),
    );
    return [
      ...(sum.length ? [sum.length > 1 ? `${terms.join(" ")} = ${total(sum)}` : terms[0]] : []),
      ...sentences,
    ].join("; ");
  }

  /** One line of a round's history, without its time. */
  history(line: HistoryLine, creatures: readonly CreatureView[]): string {
    if (line.type === "event") {
      const said = this.say("BLOW.history.event", {
        who: this.who(line.event, creatures),
        // Several outcomes name their own targets.
        deed: line.event.outcomes?.[1] ? this.deed(line.event) : this.aimed(line.event, creatures),
      });
      const result = this.outcomes(line.event, creatures);
      if (!result) return said;
      return this.say(line.event.lost ? "BLOW.history.lost" : "BLOW.history.result", { event: said, result });
    }
    if (line.type === "seen") return this.seen(line.seen, creatures);
    const who = line.who.map((id) => findIn(creatures, id)?.name ?? id).join(", ");
    if (line.type === "pay") return this.say("BLOW.history.pay", { who, cost: line.cost });
    if (line.type === "note") return this.say("BLOW.history.note", { who, note: line.reason });
    if (line.type === "condition" || line.type === "end" || line.type === "extend") {
      const what = this.condition({ label: line.reason });
      const span = line.type === "extend" ? line.by : line.lasts;
      const timed = span && this.say(`BLOW.history.${line.type}`, { what, span: this.duration(span) });
      const said = line.type === "end" ? this.say("BLOW.condition.ends", { what }) : timed || what;
      return this.conditionOn(said, who);
    }
    return line.reason
      ? this.say("BLOW.history.outFor", { who, reason: this.label(line.reason) })
      : this.say(`BLOW.history.${line.type}`, { who });
  }
}

export const capital = (text: string): string => text.replace(/^./u, (first) => first.toUpperCase());
