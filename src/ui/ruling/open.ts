// The menus and dialogs. Each is loaded when it is first opened.
import type { Timeline } from "../../foundry/index.ts";

export interface AddPreset {
  time?: string;
  round?: number;
  who?: string;
}

/** Opens all that can be ruled on these events (one, or a stack), beside `anchor` and in its window. */
export async function openEventMenu(timeline: Timeline, events: readonly string[], anchor: HTMLElement): Promise<void> {
  const { EventMenu } = await import("./event-menu.ts");
  await new EventMenu(timeline, events).open(anchor);
}

/** Asks for an event to add, at a time as people say it if one is given. It opens in the browser window that has `from`. */
export async function openAddEvent(timeline: Timeline, preset: AddPreset = {}, from?: HTMLElement): Promise<void> {
  if (!timeline.view.gm) return;
  if (from && from.ownerDocument !== document)
    await new (await import("./add-menu.ts")).AddMenu(timeline, preset).open(from);
  else await (await import("./add-window.ts")).show(timeline, preset);
}

/** Asks who goes out or comes back in. `who` are ticked, or else the GM's targeted or selected tokens. */
export async function openOut(timeline: Timeline, anchor: HTMLElement, who?: readonly string[]): Promise<void> {
  const { OutMenu } = await import("./out-menu.ts");
  if (timeline.view.gm) await new OutMenu(timeline, who).open(anchor);
}

/** Asks whom an event is aimed at, or whom it hit if it has been played. */
export async function openTargets(timeline: Timeline, event: string, anchor: HTMLElement): Promise<void> {
  const { TargetMenu } = await import("./target-menu.ts");
  if (timeline.view.gm) await new TargetMenu(timeline, event).open(anchor);
}

/** Asks whom a creature attacks from now on. */
export async function openEngage(timeline: Timeline, who: string, anchor: HTMLElement): Promise<void> {
  const { EngageMenu } = await import("./engage-menu.ts");
  await new EngageMenu(timeline, who).open(anchor);
}
