import { attempt, type Outcome } from "../engine/index.ts";
import { readOrder, type Order } from "./desk/orders.ts";
import { ask } from "./desk/relay.ts";
import { notifyRefusal } from "./module.ts";
import { storedOf } from "./stored.ts";

/** An order as a form gives it: its values may still be as people typed them. */
export type Typed = Order | ({ type: Order["type"] } & Record<string, unknown>);

export interface SendOptions {
  /** Do not show a refusal, because the caller will. */
  quiet?: boolean;
  /** The revision that the order was meant for. By default, the present one. */
  seen?: number;
}

const underWay = new WeakMap<Combat.Implementation, number>();

export function revisionOf(combat: Combat.Implementation): number {
  const stored = storedOf(combat);
  return "journal" in stored ? stored.journal.head.revision : -1;
}

/** Sends an order for an encounter to the active GM. It resolves once the order is stored or refused, and never rejects. */
export async function send(
  combat: Combat.Implementation,
  order: Typed,
  options: SendOptions = {},
): Promise<Outcome<object>> {
  const { quiet = false, seen = revisionOf(combat) } = options;
  const read = attempt(() => ({ order: readOrder(order) }));
  const others = underWay.get(combat) ?? 0;
  underWay.set(combat, others + 1);
  const refusal = read.ok ? await ask(combat.id!, read.order, seen) : read.refusal;
  underWay.set(combat, underWay.get(combat)! - 1);
  if (!refusal) return { ok: true };
  // The second half of a double click is stale, and not worth a message.
  if (!quiet && !(refusal.code === "stale" && others > 0)) notifyRefusal(refusal);
  return { ok: false, refusal };
}
