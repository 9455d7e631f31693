// A stack in the bar: a box for each blow, which a roll or a click fills in.
import { isAwaited, type EventView } from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { eventDraft, say, setEventDraft, words, type Timeline } from "../../foundry/index.ts";
import { mark } from "./stepping.ts";

/** A larger stack shows the boxes round the present blow. */
const MOST_BOXES = 48;

const ICONS = { hit: "burst", miss: "xmark", rolled: "dice-d20", open: undefined };

export interface Box {
  id: string;
  number: string;
  /** Where the stack has several. */
  target?: string;
  state: keyof typeof ICONS;
  icon?: string;
  now: boolean;
  warning: boolean;
  whole: string;
  said: string;
}

const hitOf = (timeline: Timeline, event: EventView): boolean | undefined =>
  eventDraft(timeline, event).hit ?? event.hit;

/** A blow that has been played is put right at once. Any other's tick waits for the step. */
export function tick(timeline: Timeline, event: EventView): unknown {
  const hit = !hitOf(timeline, event);
  if (!isAwaited(event)) return mark(timeline, event, hit);
  return setEventDraft(timeline, event, { hit: hit === !!event.hit ? undefined : hit });
}

export function boxesOf(timeline: Timeline, stack: readonly EventView[]): Box[] {
  const { creatures } = timeline.view;
  const mixed = stack.some(({ target }) => target !== stack[0]!.target);
  const first = Math.max(0, Math.min(stack.findIndex(isAwaited), stack.length - MOST_BOXES));
  // A blow that is rolled out of turn moves up the round, and its box must stay where it is.
  const placeOf = ({ who }: EventView): number => creatures.indexOf(findIn(creatures, who)!);
  const shown = stack.slice(first, first + MOST_BOXES).sort((a, b) => placeOf(a) - placeOf(b));
  return shown.map((event, i) => {
    const { name, like } = findIn(creatures, event.who)!;
    const target = findIn(creatures, event.target);
    const hit = hitOf(timeline, event);
    const state = hit === undefined ? (event.made ? "rolled" : "open") : hit ? "hit" : "miss";
    return {
      id: event.id,
      number: (name.startsWith(like) && name.slice(like.length).trim()) || String(first + i + 1),
      target: mixed ? target?.name : undefined,
      state,
      icon: ICONS[state],
      now: event.state === "now",
      warning: !!event.targetOut && isAwaited(event),
      whole: target ? say("BLOW.words.aimed", { deed: name, target: words.target(target) }) : name,
      said: words.result({ ...event, hit }),
    };
  });
}

/** "2 hit, 4 missed", once a tick has said what Next will make of the empty boxes. */
export function tickedText(timeline: Timeline, stack: readonly EventView[]): string {
  if (!stack.some((event) => eventDraft(timeline, event).hit)) return "";
  const results = stack.flatMap((event) => hitOf(timeline, event) ?? (isAwaited(event) ? false : []));
  const hits = results.filter(Boolean).length;
  return say("BLOW.ruling.ticked", { hits, misses: results.length - hits });
}
