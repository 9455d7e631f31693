// Lights a creature's events, in every view, while its token is hovered.
import type { FightView } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { EVENTS, eventIdsOf } from "../shared/index.ts";

const LIT = "is-lit";

function elementsOf({ page }: FightView, who: string): Element[] {
  // In Foundry 14 a window may have a page of its own.
  const windows = [...foundry.applications.instances.values()].flatMap((app) => app.element?.ownerDocument ?? []);
  return [...new Set([document, ...windows])]
    .flatMap((each) => [...each.querySelectorAll<HTMLElement>(`.blow ${EVENTS}`)])
    .filter((element) => eventIdsOf(element).some((id) => findIn(page.events, id)?.who === who));
}

/** Returns a function that lights one creature's events, and puts out those that it lit before. */
export function eventLighter(): (view: FightView | undefined, who: string | null | undefined) => void {
  let lit: Element[] = [];
  return (view, who) => {
    for (const element of lit) element.classList.remove(LIT);
    lit = view && who ? elementsOf(view, who) : [];
    for (const element of lit) element.classList.add(LIT);
  };
}
