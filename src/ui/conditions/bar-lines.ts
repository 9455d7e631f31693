// The ruling bar's lines for the GM: whom a landing affects.
import { capital, traitsOf, type EventView } from "../../engine/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { findIn } from "../../util/index.ts";
import type { Actions } from "../shared/index.ts";
import { openConditions } from "./condition-menu.ts";

const mayLast = ({ kind, action }: EventView): boolean =>
  kind === "effect" || (kind === "blow" && !!traitsOf(action).timeOptional);

/** The context of `templates/conditions/bar.hbs`. */
export interface ConditionLines {
  landing?: { id: string; text: string };
}

/** `last` is the event just played: Next is often pressed before the saving throws are in. */
export function conditionLines(timeline: Timeline, last: EventView | undefined): ConditionLines | undefined {
  const { view } = timeline;
  if (!view.gm) return undefined;
  const unanswered = last && !last.condition && last.hit !== false && findIn(view.page.events, last.id);
  const event = [view.now[0], unanswered].find((each) => each && mayLast(each)) || undefined;
  const key = event?.condition ? "BLOW.condition.gives" : "BLOW.condition.asks";
  return {
    landing: event && { id: event.id, text: say(key, { what: capital(words.what(event)) }) },
  };
}

export const CONDITION_ACTIONS: Actions<{ timeline: Timeline; id: string }> = {
  conditions: ({ timeline, id, button }) => openConditions(timeline, button, { event: id || undefined }),
};
