// Changing an actor's hit points for an ongoing effect, in such a way that the record does not take it for a wound.
import { takesPoints, type Amount, type PointsChange } from "../../engine/index.ts";
import { creatureFigures, dig, numberFrom } from "../../systems/index.ts";
import { defined } from "../../util/index.ts";
import { activeAdapter } from "./adapters.ts";

/** The UUIDs of the actors that this client is changing. A system's own method passes on no options of ours. */
const changing = new Set<string>();
export const isOurChange = ({ uuid }: Actor.Implementation): boolean => changing.has(uuid);

const figureAt = (actor: Actor.Implementation, path: string | undefined): number | undefined =>
  path === undefined ? undefined : numberFrom(dig(actor, `system.${path}`));

export async function rollAmount(amount: Amount): Promise<number> {
  if (typeof amount === "number") return amount;
  const { total } = await new Roll(amount.replace(/^-/, "")).evaluate({ allowInteractive: false });
  return takesPoints(amount) ? 0 - Math.max(0, total) : Math.max(0, total);
}

/** What `amount` does to a sheet, after any change that is `pending`. Undefined where its hit points cannot be written. */
export function changeFrom(
  actor: Actor.Implementation,
  amount: number,
  pending?: PointsChange,
): PointsChange | undefined {
  const paths = activeAdapter().hitPointsAt?.(actor);
  const stored = figureAt(actor, paths?.value);
  if (!paths || stored === undefined || !actor.isOwner) return undefined;
  const value = stored + (pending?.points ?? 0);
  const { maxHitPoints = Infinity } = creatureFigures(actor, activeAdapter());
  if (amount >= 0) return { points: Math.max(0, Math.min(amount, maxHitPoints - value)) };
  const absorbed = Math.max(0, Math.min(-amount, (figureAt(actor, paths.temporary) ?? 0) + (pending?.temporary ?? 0)));
  const lost = Math.min(-amount - absorbed, paths.stopsAtZero ? Math.max(0, value) : Infinity);
  return defined({ points: 0 - lost, temporary: -absorbed || undefined });
}

async function asOurs(actor: Actor.Implementation, change: () => unknown): Promise<void> {
  changing.add(actor.uuid);
  try {
    await change();
  } finally {
    changing.delete(actor.uuid);
  }
}

/** Adds exactly this to the sheet, as Undo must. */
export async function writeHitPoints(
  actor: Actor.Implementation,
  { points, temporary = 0 }: PointsChange,
): Promise<void> {
  const paths = activeAdapter().hitPointsAt?.(actor);
  const changes = (
    [
      [paths?.value, points],
      [paths?.temporary, temporary],
    ] as const
  ).flatMap(([path, by]) => (path && by ? [[`system.${path}`, (figureAt(actor, path) ?? 0) + by] as const] : []));
  if (changes.length > 0) await asOurs(actor, () => actor.update(Object.fromEntries(changes)));
}

/** Gives hit points, or with a minus takes them, in the game system's own way. Undefined where they cannot be written. */
export async function applyHitPoints(actor: Actor.Implementation, amount: number): Promise<PointsChange | undefined> {
  const change = changeFrom(actor, amount);
  if (!change || (change.points === 0 && !change.temporary)) return change;
  const systemsOwn = activeAdapter().changeHitPoints?.(actor, amount);
  await (systemsOwn ? asOurs(actor, systemsOwn) : writeHitPoints(actor, change));
  return change;
}
