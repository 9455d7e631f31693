// Works out the notifications that a step owes the game system and chat, leaving out those already sent.
import {
  isIn,
  isLive,
  isOfCondition,
  isPast,
  isTimed,
  pastCount,
  presentStop,
  type Fight,
  type FightEvent,
  type Round,
} from "../../engine/index.ts";
import type { Notified } from "../../history/index.ts";
import { defined, findIn, groupBy } from "../../util/index.ts";
import { setting } from "../common/settings.ts";

/** `round` is Foundry's. `page` is the engine's, in which surprise is 0. */
export type StepNotification =
  | { type: "startRound" | "endRound"; round: number }
  | { type: "startTurn" | "endTurn"; round: number; who: string; skipped?: true }
  | { type: "landing" | "spoiled" | "stands"; page: number; event: string }
  | { type: "given" | "ended"; page: number; conditions: string[] };

/** What a step's update carries in its options, for every client. */
export interface StepOptions {
  notifications?: StepNotification[];
}

/** A blow, or what is done in place of one. */
const isOwnAction = ({ kind, begin, feet }: FightEvent): boolean => kind !== "recovery" && !begin && feet === undefined;

class Notifier {
  readonly notifications: StepNotification[] = [];
  notified: Notified;
  readonly #turns = setting("turnEvents");

  constructor(notified: Notified) {
    this.notified = notified;
  }

  /** Records `key`, and says whether this is the first time in the round. */
  #first(key: string): boolean {
    if (this.notified.keys.includes(key)) return false;
    this.notified = { ...this.notified, keys: [...this.notified.keys, key] };
    return true;
  }

  endTurn(): void {
    const { open, ...closed } = this.notified;
    if (!open) return;
    this.notifications.push({ type: "endTurn", round: closed.round, who: open.who });
    this.notified = closed;
  }

  startTurn(event: FightEvent): void {
    const { who, id } = event;
    if (who === null || isOfCondition(event) || this.#turns === "none") return;
    const perBlow = this.#turns === "blow";
    if (perBlow ? !isOwnAction(event) || !this.#first(id) : !this.#first(who)) return;
    if (perBlow) this.#first(who);
    this.endTurn();
    this.notifications.push({ type: "startTurn", round: this.notified.round, who });
    this.notified = { ...this.notified, open: { who, event: id } };
  }

  /** What became of a spell is announced whenever it differs from what was last announced, in whichever round the GM changes it. */
  announceSpell(type: "landing" | "spoiled" | "stands", round: Round, { id }: FightEvent): void {
    const { [id]: last, ...others } = this.notified.spells ?? {};
    const hasChanged = type === "spoiled" ? last !== type : !!last && last !== type;
    if (hasChanged)
      this.notified = { ...this.notified, spells: type === "landing" ? others : { ...others, [id]: type } };
    const isFirst = type === "landing" && this.isPresent(round) && this.#first(`landing ${id}`);
    if (hasChanged || isFirst) this.notifications.push({ type, page: round.number, event: id });
  }

  /** Turns are announced only in the latest round that has started. */
  isPresent({ number }: Round): boolean {
    return Math.max(1, number) === this.notified.round;
  }

  /** A condition keeps its place in the list, and new ones are added at its end. */
  announceConditions(before: Fight, { conditions, round }: Fight): void {
    if (conditions === before.conditions) return;
    const given = conditions.slice(before.conditions.length);
    const ended = conditions.filter((each, i) => each.ended && !each.left && !before.conditions[i]?.ended);
    for (const [type, all] of [
      ["given", given],
      ["ended", ended],
    ] as const) {
      const unsent = all.filter(({ id }) => this.#first(`${type} ${id}`));
      for (const [page, like] of groupBy(unsent, (each) => each.ended?.round ?? round.number))
        this.notifications.push({ type, page, conditions: like.map(({ id }) => id) });
    }
  }

  /** What has been played or spoiled in `round` since `before`. */
  announceRound(round: Round, before: Round): void {
    const from = round.number === before.number ? pastCount(before) : 0;
    for (const event of round.events.slice(from, pastCount(round)).filter(isLive)) {
      if (this.isPresent(round)) this.startTurn(event);
      if (event.kind === "effect") this.announceSpell("landing", round, event);
    }
    for (const event of round.events === before.events ? [] : round.events) {
      const was = event.lost?.cause === "spoiled" && isTimed(event.action) && findIn(before.events, event.id);
      if (was && !was.lost && event.round >= round.number) this.announceSpell("spoiled", round, event);
    }
  }

  /** Spells that were announced as spoiled, and no longer are. */
  announceRestored(round: Round): void {
    for (const id of Object.keys(this.notified.spells ?? {})) {
      const spell = findIn(round.events, id);
      if (spell && !spell.lost) this.announceSpell("stands", round, spell);
    }
  }

  /** After Back the open turn's event lies ahead again, or has not been placed, and the turn stays open. */
  endTurnIfOver(rounds: readonly Round[]): void {
    const isOver = (round: Round): boolean => {
      const open = findIn(round.events, this.notified.open?.event);
      return !!open && (!isLive(open) || isPast(round, open.id));
    };
    if (rounds.some(isOver)) this.endTurn();
  }

  /** Whoever never acted has their turn as the round closes. */
  openRound(round: number, { roster }: Fight): void {
    this.endTurn();
    const ended = this.notified.round;
    const acted = new Set(this.notified.keys);
    for (const creature of ended && this.#turns !== "none" ? roster : []) {
      if (creature.left || acted.has(creature.id)) continue;
      const turn = defined({ round: ended, who: creature.id, skipped: isIn(creature) ? undefined : (true as const) });
      this.notifications.push({ type: "startTurn", ...turn }, { type: "endTurn", ...turn });
    }
    if (ended) this.notifications.push({ type: "endRound", round: ended });
    this.notifications.push({ type: "startRound", round });
    this.notified = { ...this.notified, round, keys: [] };
  }
}

/** With `back` the GM is only looking at an earlier stop, and has taken nothing back. */
export function notificationsFor(
  before: Fight,
  after: Fight,
  notified: Notified,
  back = false,
): { notifications: StepNotification[]; notified: Notified } {
  const notifier = new Notifier(notified);
  if (after.phase === "setup") return { notifications: [], notified };
  const rounds = [after.round];
  for (let i = after.history.length - 1; i >= before.history.length; i--) rounds.unshift(after.history[i]!);

  for (const round of rounds) {
    const number = Math.max(1, round.number);
    if (number > notifier.notified.round) notifier.openRound(number, after);
    notifier.announceRound(round, before.round);
  }
  if (!back) notifier.announceRestored(after.round);
  if (notifier.isPresent(after.round)) {
    notifier.announceConditions(before, after);
    notifier.endTurnIfOver(rounds);
    // Foundry points at the first event of a stop, so that one is started last and its turn stays open.
    for (const event of presentStop(after.round).toReversed()) notifier.startTurn(event);
  }
  return { notifications: notifier.notifications, notified: notifier.notified };
}
