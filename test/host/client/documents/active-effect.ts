import type { Data } from "../../common/objects.ts";
import type { DocumentName } from "../../common/schema.ts";
import { CONFIG, game, runtime } from "../runtime.ts";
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

const SECONDS: Record<string, number> = { seconds: 1, minutes: 60, hours: 3600, days: 86400 };

export class ActiveEffect extends ClientDocument {
  static override documentName: DocumentName = "ActiveEffect";
  static override derivedFields = ["statuses", "duration"];

  declare name: string;
  declare img: string | null;
  declare disabled: boolean;
  declare transfer: boolean;

  get statuses(): Set<string> {
    return new Set(this._source.statuses as string[]);
  }

  get duration(): Data {
    return { ...(this._source.duration as Data), remaining: remainingOf(this) };
  }

  get active(): boolean {
    return !this.disabled && !(this._source.duration as Data).expired;
  }

  get isTemporary(): boolean {
    return spanOf(this) !== null || this.statuses.size > 0;
  }

  override async _preCreate(): Verdict {
    if (this.parent?.documentName !== "Actor") return;
    const { combat } = game;
    const [round, turn, time] = [combat?.round ?? null, combat?.turn ?? null, game.time.worldTime];
    if (runtime.generation >= 14) {
      const acting = { combatant: combat?.combatant?.id ?? null, initiative: combat?.combatant?.initiative ?? null };
      this.updateSource({
        start: { combat: combat?.id ?? null, ...acting, round, turn, time, ...(this._source.start as Data) },
      });
    } else if ((this._source.duration as Data).startTime === null) {
      this.updateSource({
        duration: { startTime: time, startRound: round, startTurn: turn, combat: combat?.id ?? null },
      });
    }
  }
}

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
