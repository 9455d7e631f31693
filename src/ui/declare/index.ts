import type { Timeline } from "../../foundry/timeline.ts";

/** Load these before drawing the section. */
export const DECLARING_TEMPLATES: string[] = [];

/** What the tracker shows before the start and during declarations: a scrolling `body`, and a fixed `foot` with the dice. */
export function declaringSection(_timeline: Timeline, _scope: string): { body: string; foot: string } {
  return { body: "", foot: "" };
}

/** Call once for the element that holds the section. `redraw` is for changes that are not the fight's. */
export function listenForDeclaring(
  _root: HTMLElement,
  _timeline: () => Timeline | undefined,
  _redraw: () => void,
): void {}

export function registerDeclaring(): void {}
