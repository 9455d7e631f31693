// Puts the engine's data into words. The words themselves come from `lang/`, through `Say`.
import { findIn } from "../../util/index.ts";
import { approx, BUILT_IN_SIDES, traitsOf, type Reason, type Refusal, type Term, type Time } from "../model/index.ts";
import { total } from "../rules/index.ts";
import type { HistoryLine } from "./history.ts";
import type { ConditionView, CreatureView, EventView, PlaceView, RulesView, SideView } from "./types.ts";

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

  /** "segment 4", "3.33 s", "pass 2, 22". With `page`, a place in a later round says which. */
  time(place: Pick<PlaceView, "time" | "round" | "pass">, rules: RulesView, page?: number): string {
    const said = { time: timeFigure(place.time, rules), pass: place.pass ?? 1 };
    const time = this.say(place.pass ? "BLOW.time.pass" : `BLOW.time.${unitOf(rules)}`, said);
    const elsewhere = page !== undefined && page !== place.round && !rules.clock.running;
    return elsewhere ? this.say("BLOW.words.timeInRound", { time, round: this.round(place.round) }) : time;
  }

  /** "5 s", "1 segment" */
  span(units: Time | number, rules: Pick<RulesView, "unit" | "unitName">): string {
    const count = rounded(units);
    return this.say(`BLOW.span.${unitOf(rules)}.${Number(count) === 1 ? "one" : "many"}`, { count });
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

  /** "Asleep", "Out", or "" for one who is in. */
  out(reason: string | undefined): string {
    return reason === undefined ? "" : capital(reason) || this.say("BLOW.lost.out");
  }

  condition({ label, out }: Pick<ConditionView, "label" | "out">): string {
    return capital(label ?? this.say(out ? "BLOW.lost.out" : "BLOW.condition.unnamed"));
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
  deed({ who, kind, action, label, veiled, feet, strikes, every }: EventView): string {
    if (veiled) return this.say(kind === "recovery" ? "BLOW.deed.recovery" : "BLOW.deed.veiled");
    if (who === null) return this.say(every ? "BLOW.deed.repeats" : "BLOW.deed.happens");
    if (kind === "recovery") return this.say("BLOW.deed.recovery");
    if (kind === "move")
      return feet === undefined ? this.say("BLOW.deed.move") : this.say("BLOW.deed.moveFeet", { feet });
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

  /** "Hit, 3 hp", "Asleep", or "" when there is nothing to say. */
  result({ hit, note, lost, damage }: Pick<EventView, "hit" | "note" | "lost" | "damage">): string {
    if (lost) {
      const cause = this.say(`BLOW.lost.${lost.cause}`);
      if (!lost.note) return cause;
      return lost.cause === "out"
        ? capital(lost.note)
        : this.say("BLOW.words.noted", { result: cause, note: lost.note });
    }
    if (hit === undefined) return note ? capital(note) : "";
    const result = damage
      ? this.say("BLOW.words.hitFor", { damage })
      : this.say(hit ? "BLOW.words.hit" : "BLOW.words.miss");
    return note ? this.say("BLOW.words.noted", { result, note }) : result;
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
        deed: this.aimed(line.event, creatures),
      });
      const result = this.result(line.event);
      if (!result) return said;
      return this.say(line.event.lost ? "BLOW.history.lost" : "BLOW.history.result", { event: said, result });
    }
    const who = line.who.map((id) => findIn(creatures, id)?.name ?? id).join(", ");
    if (line.type === "note") return this.say("BLOW.history.note", { who, note: line.reason });
    if (line.type === "condition" || line.type === "end") {
      const what = this.condition({ label: line.reason });
      const said = line.type === "end" ? this.say("BLOW.condition.ends", { what }) : what;
      return who ? this.say("BLOW.condition.on", { what: said, who }) : said;
    }
    return line.reason
      ? this.say("BLOW.history.outFor", { who, reason: line.reason })
      : this.say(`BLOW.history.${line.type}`, { who });
  }
}

export const capital = (text: string): string => text.replace(/^./u, (first) => first.toUpperCase());
