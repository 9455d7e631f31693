// Works out what a step means for the game system and for chat, leaving out whatever they have been told already.
import {
  isIn,
  isLive,
  isPast,
  isTimed,
  pastCount,
  presentStop,
  roundNumber,
  type Fight,
  type FightEvent,
  type Round,
} from "../../engine/index.ts";
import { defined, findIn } from "../../util/index.ts";
import type { Settings } from "../settings.ts";
import type { Notified } from "../../history/index.ts";

/** `round` is Foundry's. `page` is the engine's, in which surprise is 0. */
export type News =
  | { type: "startRound" | "endRound"; round: number }
  | { type: "startTurn" | "endTurn"; round: number; who: string; skipped?: true }
  | { type: "landing" | "spoiled"; page: number; event: string };

/** The part of a step's news that rides on its update, for every client. */
export interface StepNews {
  news?: News[];
  /** Whether the marker moved. */
  moved?: true;
}

/** A blow, or what is done in place of one. */
const isOwnAction = ({ kind, begin, feet }: FightEvent): boolean => kind !== "recovery" && !begin && feet === undefined;

class Teller {
  readonly news: News[] = [];
  told: Notified;
  readonly #turns: Settings["turnEvents"];

  constructor(told: Notified, turns: Settings["turnEvents"]) {
    this.told = told;
    this.#turns = turns;
  }

  /** Whether `key` is new this round. From now on it is not. */
  #first(key: string): boolean {
    if (this.told.keys.includes(key)) return false;
    this.told = { ...this.told, keys: [...this.told.keys, key] };
    return true;
  }

  endTurn(): void {
    const { open, ...closed } = this.told;
    if (!open) return;
    this.news.push({ type: "endTurn", round: closed.round, who: open.who });
    this.told = closed;
  }

  activate(event: FightEvent): void {
    const { who, id } = event;
    if (who === null || this.#turns === "none") return;
    const perBlow = this.#turns === "blow";
    if (perBlow ? !isOwnAction(event) || !this.#first(id) : !this.#first(who)) return;
    if (perBlow) this.#first(who);
    this.endTurn();
    this.news.push({ type: "startTurn", round: this.told.round, who });
    this.told = { ...this.told, open: { who, event: id } };
  }

  announce(type: "landing" | "spoiled", page: number, { id }: FightEvent): void {
    if (this.#first(`${type} ${id}`)) this.news.push({ type, page, event: id });
  }

  /** Whoever never acted has their turn as the round closes. */
  openRound(round: number, { roster }: Fight): void {
    this.endTurn();
    const ended = this.told.round;
    const acted = new Set(this.told.keys);
    for (const creature of ended && this.#turns !== "none" ? roster : []) {
      if (creature.left || acted.has(creature.id)) continue;
      const turn = defined({ round: ended, who: creature.id, skipped: isIn(creature) ? undefined : (true as const) });
      this.news.push({ type: "startTurn", ...turn }, { type: "endTurn", ...turn });
    }
    if (ended) this.news.push({ type: "endRound", round: ended });
    this.news.push({ type: "startRound", round });
    this.told = { round, keys: [] };
  }
}

export function newsOf(
  before: Fight,
  after: Fight,
  told: Notified,
  turns: Settings["turnEvents"],
): { news: News[]; told: Notified } {
  const teller = new Teller(told, turns);
  if (after.phase === "setup" || roundNumber(after) < told.round) return { news: [], told };
  const rounds = [after.round];
  for (let i = after.history.length - 1; i >= before.history.length; i--) rounds.unshift(after.history[i]!);

  for (const round of rounds) {
    const number = Math.max(1, round.number);
    if (number > teller.told.round) teller.openRound(number, after);
    if (number < teller.told.round) continue;
    const from = round.number === before.round.number ? pastCount(before.round) : 0;
    for (const event of round.events.slice(from, pastCount(round)).filter(isLive)) {
      teller.activate(event);
      if (event.kind === "effect") teller.announce("landing", round.number, event);
    }
    for (const event of round.events === before.round.events ? [] : round.events) {
      const was = event.lost?.cause === "spoiled" && isTimed(event.action) && findIn(before.round.events, event.id);
      if (was && !was.lost && event.round >= round.number) teller.announce("spoiled", round.number, event);
    }
  }

  // After Back the open turn's event lies ahead again, or has not been placed, and the turn stays open.
  const isOver = (round: Round): boolean => {
    const open = findIn(round.events, teller.told.open?.event);
    return !!open && (!isLive(open) || isPast(round, open.id));
  };
  if (rounds.some(isOver)) teller.endTurn();
  // The first of a stop is the one that Foundry points at, so its turn is the one left open.
  for (const event of presentStop(after.round).toReversed()) teller.activate(event);
  return { news: teller.news, told: teller.told };
}
