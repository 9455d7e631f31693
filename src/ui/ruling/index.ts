import type { Timeline } from "../../foundry/timeline.ts";

/** Load these before drawing the bar. */
export const RULING_TEMPLATES: string[] = [];

/** The controls for the present stop. `scope` makes its element ids unique; "wide" is one row, for a window's foot. */
export function rulingBar(_timeline: Timeline, _scope: string, _layout: "narrow" | "wide"): string {
  return "";
}

/** Call once for an element that holds the bar, or anything with `data-rule`. */
export function listenForRulings(_root: HTMLElement, _timeline: () => Timeline | undefined): void {}

/** Opens all that can be ruled on these events (one, or a stack), beside `anchor` and in its window. */
export async function openEventMenu(
  _timeline: Timeline,
  _events: readonly string[],
  _anchor: HTMLElement,
): Promise<void> {}

/** Asks for an event to add, at a time as people say it if one is given. */
export async function openAddEvent(
  _timeline: Timeline,
  _preset?: { time?: string; round?: number; who?: string },
): Promise<void> {}

export function registerControls(): void {}
