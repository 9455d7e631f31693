// Lights a creature's events, in every view, while its token is hovered.
import type { FightView } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { EVENTS, eventIdsOf } from "../shared/index.ts";

const LIT = "is-lit";
let lit: Element[] = [];

export function lightEventsOf(view: FightView | undefined, who: string | null | undefined): void {
  for (const element of lit) element.classList.remove(LIT);
  lit = [];
  if (!view || !who) return;
  // In Foundry 14 a window may have a page of its own.
  const windows = [...foundry.applications.instances.values()].flatMap((app) => app.element?.ownerDocument ?? []);
  lit = [...new Set([document, ...windows])]
    .flatMap((page) => [...page.querySelectorAll<HTMLElement>(`.blow ${EVENTS}`)])
    .filter((element) => eventIdsOf(element).some((id) => findIn(view.page.events, id)?.who === who));
  for (const element of lit) element.classList.add(LIT);
}
