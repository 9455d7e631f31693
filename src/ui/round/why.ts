// The card by which a mark explains itself.
import type { EventView } from "../../engine/index.ts";
import { say, words } from "../../foundry/index.ts";
import { patch, placeBeside, template } from "../shared/index.ts";
import { namesOf, type Drawing } from "./drawing.ts";

const WHY = template<ReturnType<typeof whyOf>>("round/why");

function whyOf({ timeline: { view }, page }: Drawing, events: readonly EventView[], hint?: string) {
  const event = events[0]!;
  const time = words.time(event, page.rules, page.number);
  const reason = event.why && words.reason(event.why);
  return {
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
}

export function showWhy(card: HTMLElement, mark: HTMLElement, ...about: Parameters<typeof whyOf>): void {
  patch(card, WHY(whyOf(...about)));
  card.hidden = false;
  mark.setAttribute("aria-describedby", card.id);
  Object.assign(
    card.style,
    placeBeside(card, mark.getBoundingClientRect(), card.parentElement!.getBoundingClientRect()),
  );
}
