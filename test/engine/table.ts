// Short ways to play a fight in a test, from a file or at the table.
import { readFileSync } from "node:fs";
import {
  applyCommand,
  briefOf,
  eventName,
  isLive,
  newFight,
  playFightFile,
  readFightFile,
  restOf,
  sameMoment,
  shownTime,
  TABLE_PREFERENCES,
  viewOf,
  type Fight,
  type Outcome,
} from "../../src/engine/index.ts";
import { words } from "../../tools/words.ts";

export function accepted<T>(outcome: Outcome<T>): T {
  if (!outcome.ok) throw new Error(words.refusal(outcome.refusal));
  return outcome;
}

export const played = (file: unknown): Fight => accepted(playFightFile(accepted(readFightFile(file)).file)).fight;

/** The message for a bad file. */
export function fault(file: unknown): string {
  const read = readFightFile(file);
  const outcome = read.ok ? playFightFile(read.file) : read;
  return outcome.ok ? "accepted" : words.refusal(outcome.refusal);
}

/** Creatures by id. The first is on the side "party" and the others on "foes", unless they say. */
type Roster = Record<string, { side?: string; hidden?: boolean } & Record<string, unknown>>;
const listed = (roster: Roster) =>
  Object.entries(roster).map(([id, each], i) => ({ id, side: i ? "foes" : "party", ...each }));

/** The moments of a fight file, joined by " | ". The round is named only when it changes: "1: 0 a:blow | 2: 0 a:blow". */
export function brief(rules: string, roster: Roster, rounds: object[] = [{}], more: object = {}): string {
  return shortened(briefOf(played({ rules, combatants: listed(roster), rounds, ...more })));
}

function shortened(lines: string[]): string {
  const roundOf = (line = "") => line.split(" ")[0];
  return lines
    .map((line, i) => line.replace(/^\S+ /, roundOf(line) === roundOf(lines[i - 1]) ? "" : `${roundOf(line)}: `))
    .join(" | ");
}

export const cast = (time: unknown, more: object = {}) => ({ action: "cast", time, ...more });
export const trigger = (time: unknown, more: object = {}) => ({ action: "trigger", time, ...more });

/** A fight as a GM runs it. An `event` may be given by its name, "4 orc:blow". */
export class Table {
  fight: Fight;

  constructor(rules: string, roster: Roster, options?: object) {
    this.fight = newFight({ id: rules });
    if (options) this.do("rules", { rules: { id: rules, options } });
    const creatures = listed(roster).map(({ id, side, hidden, ...stats }) => ({ id, side, hidden, stats }));
    this.do("join", { creatures });
  }

  /** A fight file, begun. */
  static of(file: unknown): Table {
    const { fight } = accepted(playFightFile(accepted(readFightFile(file)).file, "start"));
    return Object.assign(new Table("segments", { nobody: {} }), {
      fight: { ...fight, preferences: TABLE_PREFERENCES },
    });
  }

  /** Presses Next until the marker is on this event. */
  until(name: string): this {
    const id = this.id(name);
    while (this.fight.round.marker !== id) this.next();
    return this;
  }

  /** The id of the last event of this round with that name. */
  id(name: string): string {
    const { round } = this.fight;
    const event = round.events.findLast((each) => eventName(round, each) === name);
    if (!event) throw new Error(`There is no ${name} among ${round.events.map((each) => eventName(round, each))}`);
    return event.id;
  }

  #outcome(type: string, { event, events, ...rest }: { event?: string; events?: string[] }) {
    const named = { event: event && this.id(event), events: events?.map((name) => this.id(name)) };
    return applyCommand(this.fight, JSON.parse(JSON.stringify({ type, ...rest, ...named })));
  }

  do(type: string, fields: object = {}): this {
    this.fight = accepted(this.#outcome(type, fields)).fight;
    return this;
  }

  /** The code of the refusal. */
  refuses(type: string, fields: object = {}): string {
    const outcome = this.#outcome(type, fields);
    return outcome.ok ? "accepted" : outcome.refusal.code;
  }

  /** Declares, starts, and places round 1. */
  begin(declare: object = {}, dice?: object): this {
    this.do("declare", { declare }).do("start");
    return dice ? this.do("next", { dice }) : this;
  }

  declare(declare: object): this {
    return this.do("declare", { declare });
  }

  next(presses = 1): this {
    for (let i = 0; i < presses; i++) this.do("next");
    return this;
  }

  /** Plays out the round, and rolls the next. */
  nextRound(dice?: object): this {
    this.do("next", { through: "round" });
    return dice ? this.do("next", { dice }) : this;
  }

  get played(): string {
    return shortened(briefOf(this.fight));
  }

  /** The moments still to come in this round, with their events in order of play. */
  get coming(): string {
    const { round } = this.fight;
    const events = restOf(round).filter((event) => isLive(event) && event.round === round.number);
    return events
      .map((event, i) => {
        const name = `${event.who ?? "event"}:${event.kind}`;
        return sameMoment(event, events[i - 1]) ? ` ${name}` : `${i ? " | " : ""}${shownTime(round, event)} ${name}`;
      })
      .join("");
  }

  /** The GM's view of an event. */
  event(name: string) {
    return viewOf(this.fight).page.events.find(({ id }) => id === this.id(name))!;
  }

  why(name: string): string {
    return words.reason(this.event(name).why!);
  }
}

/** The sample, begun, with `declare` laid over its declarations. */
export function lizardMen(declare: object = {}): Table {
  const file = JSON.parse(readFileSync("samples/lizard-men.json", "utf8"));
  Object.assign(file.rounds[0].declare, declare);
  return Table.of(file);
}
