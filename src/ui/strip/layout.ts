// Where the cards stand: a few portraits of what is past or held, the present stop, and then what is to come.
import { stacksIn, type FightView, type Stack } from "../../engine/index.ts";

export interface Slot {
  left: number;
  width: number;
  size: "small" | "usual" | "wide";
}

export interface Layout {
  /** In order from the left. A stack that has no slot is not shown. */
  slots: Map<Stack, Slot>;
  /** How many stacks are still to come beyond those, and where that is said. */
  more: { count: number; left: number };
  /** The width of a card of the usual size. */
  usual: number;
}

export const GAP = 6;
/** Where the present card begins. The round's name stands above what is left of it. */
export const START = 74;
export const WIDE = 196;
export const MORE = 28;
const SMALL = 23;
const LEAST = 120;
const MOST = 180;

/** Equal slots that fill the room from `left` to `right`. There are at most `wanted`. */
export function slotsBetween(left: number, right: number, wanted: number): Slot[] {
  const length = Math.max(0, Math.floor((right - left + GAP) / (LEAST + GAP)));
  const width = Math.min(MOST, Math.floor((right - left + GAP) / length) - GAP);
  return Array.from({ length: Math.min(length, wanted) }, (_, i) => ({
    left: left + i * (width + GAP),
    width,
    size: "usual",
  }));
}

export const after = (slot: Slot | undefined): number => (slot ? slot.left + slot.width + GAP : START);

export function layOut(view: FightView, width: number): Layout {
  const { stacks, marker } = stacksIn(view);
  const those = (wanted: Stack["state"]): Stack[] => stacks.filter(({ state }) => state === wanted);
  const slots = new Map<Stack, Slot>();
  const played = stacks.slice(0, marker).filter(({ state }) => state === "played");
  const behind = [...played, ...those("held")].slice(-3);
  behind.forEach((stack, i) => slots.set(stack, { left: i * SMALL, width: SMALL, size: "small" }));

  const [present, ...beside] = those("now");
  // At the round's end a notice has this slot.
  const wide: Slot = { left: START, width: Math.min(WIDE, width - START - MORE), size: "wide" };
  if (present) slots.set(present, wide);

  // The viewer's own is never left out. Where it is far off, its portrait ends the row.
  const coming = [...beside, ...those("coming")];
  const own = coming.find(({ events }) => events[0]!.id === view.you?.event.id);
  const row = slotsBetween(after(wide), width - MORE - GAP - (view.gm ? 0 : SMALL + GAP), coming.length);
  row.forEach((slot, i) => slots.set(coming[i]!, slot));
  const left = after(row.at(-1) ?? wide);
  const apart = own && !slots.has(own);
  if (apart) slots.set(own, { left: width - SMALL, width: SMALL, size: "small" });
  return { slots, more: { count: coming.length - row.length - (apart ? 1 : 0), left }, usual: row[0]?.width ?? LEAST };
}
