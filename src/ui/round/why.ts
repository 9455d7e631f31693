// The card by which a mark explains itself.
import type { EventView } from "../../engine/index.ts";
import { say, words } from "../../foundry/index.ts";
import { markup, patch, placeBeside } from "../shared/index.ts";
import { namesOf, type Drawing } from "./drawing.ts";

export function showWhy(
  card: HTMLElement,
  mark: HTMLElement,
  { timeline: { view }, page }: Drawing,
  events: readonly EventView[],
  hint?: string,
): void {
  const event = events[0]!;
  const time = words.time(event, page.rules, page.number);
  const reason = event.why && words.reason(event.why);
  const context = {
    who: namesOf(view, events),
    deed: words.aimed(event, view.creatures),
    result: words.result(event),
    secret: event.secret,
    targetOut: event.targetOut,
    question: reason ? say("BLOW.board.why", { time }) : time,
    // Every second piece is a figure.
    reason: reason?.split(/(\d+(?:\.\d+)?)/).map((text, i) => ({ text, figure: i % 2 === 1 })),
    hint,
  };
  patch(card, markup("round/why", context));
  card.hidden = false;
  mark.setAttribute("aria-describedby", card.id);
  Object.assign(
    card.style,
    placeBeside(card, mark.getBoundingClientRect(), card.parentElement!.getBoundingClientRect()),
  );
}
