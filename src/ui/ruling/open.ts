// The menus and dialogs. Each is loaded when it is first opened.
import type { Timeline } from "../../foundry/timeline.ts";

export interface AddPreset {
  time?: string;
  round?: number;
  who?: string;
}

/** Opens all that can be ruled on these events (one, or a stack), beside `anchor` and in its window. */
export async function openEventMenu(
  _timeline: Timeline,
  _events: readonly string[],
  _anchor: HTMLElement,
): Promise<void> {}

/** Asks for an event to add, at a time as people say it if one is given. */
export async function openAddEvent(_timeline: Timeline, _preset: AddPreset = {}): Promise<void> {}

/** Asks who goes out or comes back in. */
export async function openOut(_timeline: Timeline, _anchor: HTMLElement, _who?: readonly string[]): Promise<void> {}

/** Asks whom an event is aimed at, or whom it hit if it has been played. */
export async function openTargets(_timeline: Timeline, _event: string, _anchor: HTMLElement): Promise<void> {}
