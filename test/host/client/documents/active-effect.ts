import { ACTIVE_EFFECT_SHOW_ICON } from "../../common/constants.ts";
import { type Data, getProperty } from "../../common/objects.ts";
import type { DocumentName } from "../../common/schema.ts";
import { CONFIG, game, runtime } from "../runtime.ts";
import { strict } from "../strict.ts";
import type { Actor } from "./actor.ts";
import type { Combat } from "./combat.ts";
import { ClientDocument, type Verdict } from "./document.ts";

export interface EffectStart {
  combat: string | null;
  combatant: string | null;
  initiative: number | null;
  round: number | null;
  turn: number | null;
  time: number;
}

type Span = { value: number; units: string; start: Pick<EffectStart, "combat" | "round" | "turn" | "time"> };

const SECONDS: Record<string, number> = {
  seconds: 1,
  minutes: 60,
  hours: 3600,
  days: 86400,
  months: 30 * 86400,
  years: 365 * 86400,
};

export class ActiveEffect extends ClientDocument {
  static override documentName: DocumentName = "ActiveEffect";
  static override derivedFields = ["statuses", "duration"];

  declare name: string;
  declare img: string | null;
  declare disabled: boolean;
  declare transfer: boolean;

  static async fromStatusEffect(statusId: string): Promise<ActiveEffect> {
    const status = Object.values(CONFIG.statusEffects).find(({ id }) => id === statusId);
    if (!status) throw new Error(`Invalid status ID "${statusId}" provided to ActiveEffect.fromStatusEffect.`);
    const icon = runtime.generation >= 14 ? { showIcon: ACTIVE_EFFECT_SHOW_ICON.ALWAYS } : {};
    return new this({ name: game.i18n.localize(status.name), img: status.img, statuses: [statusId], ...icon });
  }

  get statuses(): Set<string> {
    return new Set(this._source.statuses as string[]);
  }

  get duration(): Data {
    const span = spanOf(this);
    const remaining = remainingOf(this);
    const label = span ? `${remaining} ${span.units}` : "None";
    const stored = { ...(this._source.duration as Data), remaining, label };
    if (runtime.generation < 14) {
      const type = !span ? "none" : span.units === "seconds" ? "seconds" : "turns";
      return strict("ActiveEffect#duration", { ...stored, type });
    }
    const unit = span && secondsIn(span.units);
    const [seconds, secondsRemaining] = [span?.value, remaining].map((length) => (unit ? Number(length) * unit : null));
    return strict("ActiveEffect#duration", { ...stored, seconds, secondsRemaining });
  }

  get active(): boolean {
    return !this.disabled && !(this._source.duration as Data).expired;
  }

  get isTemporary(): boolean {
    const statusCounts = runtime.generation < 14 || runtime.switches.statusIsTemporaryIn14;
    return spanOf(this) !== null || (statusCounts && this.statuses.size > 0);
  }

  override async _preCreate(given: Data): Verdict {
    if (this.parent?.documentName !== "Actor") return;
    const start = getEffectStart();
    const duration = this._source.duration as Data;
    if (runtime.generation >= 14) {
      this.updateSource({ start: { ...start, ...(this._source.start as Data) } });
      const defaults =
        runtime.switches.expiryDefaultsToTurnStart && getProperty(given, "duration.expiry") === undefined;
      if (defaults && duration.value !== null) this.updateSource({ "duration.expiry": "turnStart" });
    } else if (duration.startTime === null) {
      const { time, round, turn, combat } = start;
      this.updateSource({ duration: { startTime: time, startRound: round, startTurn: turn, combat } });
    }
  }
}

/** Generation 14's `ActiveEffect.getEffectStart`. */
export function getEffectStart(combat: Combat | null = game.combat): EffectStart {
  return {
    combat: combat?.id ?? null,
    combatant: combat?.combatant?.id ?? null,
    initiative: combat?.combatant?.initiative ?? null,
    round: combat?.round ?? null,
    turn: combat?.turn ?? null,
    time: game.time.worldTime,
  };
}

/** The effects whose icons core shows, on a token and in the tracker. */
export function effectsWithIcons(actor: Actor | null): ActiveEffect[] {
  const { ALWAYS, CONDITIONAL } = ACTIVE_EFFECT_SHOW_ICON;
  return (actor?.appliedEffects ?? []).filter(
    ({ _source: { showIcon = CONDITIONAL }, img, isTemporary }) =>
      img && (showIcon === ALWAYS || (showIcon === CONDITIONAL && isTemporary)),
  );
}

const secondsIn = (units: string): number =>
  SECONDS[units] ?? CONFIG.time[units === "rounds" ? "roundTime" : "turnTime"];

/** The two generations' duration fields in one shape. */
function spanOf({ _source: source }: ActiveEffect): Span | null {
  const duration = source.duration as Data;
  if (runtime.generation >= 14) {
    const { value, units } = duration;
    return value === null || !source.start ? null : ({ value, units, start: source.start } as Span);
  }
  const units = ["seconds", "rounds", "turns"].find((unit) => duration[unit]);
  const start = {
    combat: duration.combat,
    round: duration.startRound,
    turn: duration.startTurn,
    time: duration.startTime,
  };
  return units ? ({ value: duration[units], units, start } as Span) : null;
}

/** What is left of an effect, in its own units; null when it has no duration. */
export function remainingOf(effect: ActiveEffect, at?: { round: number; turn: number | null }): number | null {
  const span = spanOf(effect);
  if (!span) return null;
  const { value, units, start } = span;
  const seconds = game.time.worldTime - start.time;
  if (units in SECONDS) return value - seconds / (SECONDS[units] as number);
  const combat: Combat | undefined = game.combats.get(start.combat);
  if (!combat) return units === "rounds" && CONFIG.time.roundTime ? value - seconds / CONFIG.time.roundTime : value;
  const { round, turn } = at ?? combat;
  const rounds = round - (start.round ?? 0);
  return value - (units === "rounds" ? rounds : rounds * combat.turns.length + (turn ?? 0) - (start.turn ?? 0));
}
