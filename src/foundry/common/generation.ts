// All that differs between Foundry 13 and 14. The type package describes 13, so 14's members are declared here.
import { MODULE_ID } from "./module.ts";

export const isV14 = (): boolean => game.release.generation >= 14;

interface EffectRegistry {
  refresh(event: string, context: { combat: Combat.Implementation }): Promise<void>;
}

/** Lets effects expire as core would at this point of a turn or round. In 13, core expires nothing. */
export async function expireEffects(
  event: "turnStart" | "turnEnd" | "roundStart" | "roundEnd",
  combat: Combat.Implementation,
): Promise<void> {
  if (!isV14()) return;
  // `ActiveEffect.registry` is new in 14.
  const { registry } = ActiveEffect as typeof ActiveEffect & { registry?: EffectRegistry };
  await registry?.refresh(event, { combat });
}

/** 14's `CONST.ACTIVE_EFFECT_SHOW_ICON`. */
const SHOW_ICON = { CONDITIONAL: 1, ALWAYS: 2 };

/** The effects whose icons core draws on a token. */
export function shownEffects(actor: Actor.Implementation): ActiveEffect.Implementation[] {
  if (!isV14()) return actor.temporaryEffects;
  return actor.appliedEffects.filter((effect) => {
    const showIcon: unknown = Reflect.get(effect, "showIcon");
    return showIcon === SHOW_ICON.ALWAYS || (showIcon === SHOW_ICON.CONDITIONAL && effect.isTemporary);
  });
}

interface Duration14 {
  value: number | null;
  units: string;
  remaining: number;
  secondsRemaining: number;
}

/** In 14, core expires an effect when its time is up and its event comes. This one never does, since we end our own. */
const OUR_EXPIRY = "blowByBlow";

export function registerExpiry(): void {
  // `expiryEvents` is new in 14.
  const { expiryEvents } = isV14() ? (CONFIG.ActiveEffect as { expiryEvents?: Record<string, string> }) : {};
  if (expiryEvents) expiryEvents[OUR_EXPIRY] = "BLOW.title";
}

/** An effect's data for lasting from now until a world time, or with no end. */
export function lastingUntil(end: number | undefined): object {
  const time = game.time.worldTime;
  const seconds = end === undefined ? null : Math.max(1, Math.round(end - time));
  if (!isV14()) return { duration: { seconds, startTime: time } };
  const expiry = seconds === null ? null : OUR_EXPIRY;
  return { start: { time }, showIcon: SHOW_ICON.ALWAYS, duration: { value: seconds, units: "seconds", expiry } };
}

/** The world time at which an effect of ours ends. */
export function endOfEffect(effect: ActiveEffect.Implementation): number | undefined {
  const { duration } = effect;
  if (!isV14()) return duration.seconds ? (duration.startTime ?? 0) + duration.seconds : undefined;
  // The type package describes 13's duration.
  const { value, secondsRemaining } = duration as unknown as Duration14;
  const { start } = effect.toObject() as { start?: { time: number } | null };
  return value === null ? undefined : start ? start.time + value : game.time.worldTime + secondsRemaining;
}

/** What is left of an effect that the game system times. One in rounds or turns ends as a later round starts. */
export function timeOfEffect(
  { duration, flags }: ActiveEffect.Implementation,
  combat: Combat.Implementation,
): { seconds: number } | { rounds: number } | undefined {
  if (flags[MODULE_ID]?.mark) return undefined;
  const inRounds = (rounds: number, turns: number): { rounds: number } => ({
    rounds: Math.ceil(rounds + turns / Math.max(1, combat.turns.length)),
  });
  let left: ReturnType<typeof timeOfEffect>;
  if (isV14()) {
    // The type package describes 13's duration.
    const { value, units, remaining, secondsRemaining } = duration as unknown as Duration14;
    if (value === null) return undefined;
    left =
      units === "rounds"
        ? inRounds(remaining, 0)
        : units === "turns"
          ? inRounds(0, remaining)
          : { seconds: secondsRemaining };
  } else if (duration.seconds) {
    left = { seconds: duration.seconds - (game.time.worldTime - (duration.startTime ?? game.time.worldTime)) };
  } else {
    const passed = combat.round - (duration.startRound ?? combat.round);
    left = inRounds((duration.rounds ?? 0) - passed, duration.turns ?? 0);
  }
  return left && Object.values(left).every((count) => count > 0 && Number.isFinite(count)) ? left : undefined;
}

export interface MenuEntry {
  /** A `lang` key. */
  label: string;
  /** Font Awesome classes. */
  icon: string;
  visible(target: HTMLElement): boolean;
  onClick(target: HTMLElement): unknown;
}

/** A context menu's entry, in the shape that this generation reads. */
export function menuEntry({ label, icon, visible, onClick }: MenuEntry): ContextMenu.Entry<HTMLElement> {
  const shared = { icon: `<i class="${icon}"></i>` };
  if (!isV14()) return { ...shared, name: label, condition: visible, callback: (target) => void onClick(target) };
  // 14 renamed the keys, and passes the event first.
  const entry = { ...shared, label, visible, onClick: (_event: Event, target: HTMLElement) => onClick(target) };
  return entry as unknown as ContextMenu.Entry<HTMLElement>;
}

/** Who this user's roll mode says may see their messages. In 14 it is the message mode, and its values are shorter. */
export function chosenAudience(): "all" | "gms" | "self" {
  // The type package knows only 13's name for the setting.
  const mode = String(game.settings.get("core", (isV14() ? "messageMode" : "rollMode") as "rollMode"));
  if (mode.startsWith("self")) return "self";
  return /^(gm|blind)/.test(mode) ? "gms" : "all";
}

/** The options that make a new message public, whatever this user's roll mode is. */
export const inPublic = (): object => (isV14() ? { messageMode: "public" } : { rollMode: "publicroll" });

/** Leaves the entries with these labels out of a menu whenever `hidden` says so. */
export function hideEntries(entries: readonly object[], labels: readonly string[], hidden: () => boolean): void {
  const [name, condition] = isV14() ? ["label", "visible"] : ["name", "condition"];
  for (const entry of entries) {
    if (!labels.includes(String(Reflect.get(entry, name)))) continue;
    const before: unknown = Reflect.get(entry, condition) ?? true;
    const visible = (target: HTMLElement): unknown =>
      !hidden() && (typeof before === "function" ? before.call(entry, target) : before);
    Reflect.set(entry, condition, visible);
  }
}

/** The changes with each null turned into this generation's way of deleting a key. */
export function withDeletions(changes: object): object {
  const entries = Object.entries(changes).map(([key, value]: [string, unknown]) => {
    if (value !== null) return [key, typeof value === "object" ? withDeletions(value) : value];
    // `foundry.data.operators` is new in 14.
    return isV14() ? [key, new (Reflect.get(foundry.data, "operators").ForcedDeletion)()] : [`-=${key}`, null];
  });
  return Object.fromEntries(entries);
}
