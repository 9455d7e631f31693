// The strip's cards. A card is drawn once for its stack, and a step only changes its state and its place.
import { isIn, stacksIn, type CreatureView, type Stack } from "../../engine/index.ts";
import { say, type Timeline } from "../../foundry/index.ts";
import { textWidth } from "../../util/index.ts";
import {
  creaturesIn,
  drawnFrom,
  portraitOf,
  rangeAround,
  shortName,
  stackWords,
  template,
  timeHeading,
  type ListItem,
  type StackWords,
  type State,
} from "../shared/index.ts";
import { after, GAP, MORE, slotsBetween, START, WIDE, type Layout, type Slot } from "./layout.ts";

type Card = Partial<StackWords> & { creature?: string; short?: string; time?: string; ready?: boolean };

const CARD = template<Card>("strip/card");

/** What a card's portrait and padding take of its width, and the size of its name. */
const [PORTRAIT, NAME_SIZE] = [46, 13];

export interface Cards {
  items: ListItem[];
  more: Layout["more"];
  /** For screen readers: what the table is at. */
  said: string;
}

const placed = (slot: Slot | undefined): State => ({
  hidden: !slot && "",
  style: slot && `translate: ${slot.left}px; width: ${slot.width}px`,
  "data-size": slot?.size,
});

function shortened({ view }: Timeline, width: number, name: string, times = ""): string | undefined {
  const short = shortName(view.creatures, name, (width - PORTRAIT - textWidth(times, NAME_SIZE)) / NAME_SIZE);
  return short === name ? undefined : short;
}

function cardOf(timeline: Timeline, { events }: Stack, width: number): Card {
  const { view } = timeline;
  const words = stackWords(timeline, events);
  return {
    ...words,
    creature: words.portrait.shape === "thing" ? undefined : creaturesIn(events)[0],
    short: shortened(timeline, width, words.name, words.times),
    time: timeHeading(view, events[0]!, view.page.number),
  };
}

const plainCard = (key: string, card: Card, state: State): ListItem => ({
  key,
  from: [JSON.stringify(card)],
  html: () => CARD(card),
  state,
});

/** A card has its time above it, unless the one before has said it or it would run into what begins at `clear`. */
export function roundCards(timeline: Timeline, { slots, more, usual }: Layout, clear: number): Cards {
  const { view } = timeline;
  const { stacks, marker } = stacksIn(view);
  const large = [...slots.keys()].filter((stack) => slots.get(stack)!.size !== "small");
  const [start, end] = rangeAround(marker, 3, 4);
  const drawn = stacks.filter((stack, i) => slots.has(stack) || (i >= start && i < end && stack.state !== "lost"));
  const items = drawn.map((stack): ListItem => {
    const [slot, first] = [slots.get(stack), stack.events[0]!];
    const before = large[large.indexOf(stack) - 1]?.events[0];
    const sameTime = before?.round === first.round && before.at === first.at;
    const timed = large.includes(stack) && !sameTime;
    return {
      key: stack.key,
      from: [view.creatures, view.page.number, usual, ...stack.events.map(drawnFrom)],
      html: () => CARD(cardOf(timeline, stack, usual)),
      state: {
        ...placed(slot),
        "data-state": stack.state,
        "data-yours": first.id === view.you?.event.id,
        "data-timed": timed && slot!.left + textWidth(timeHeading(view, first, view.page.number), 12) < clear,
        "data-joined": before?.moment === first.moment,
        "aria-current": stack.state === "now" && "step",
      },
    };
  });
  if (view.now.length > 0) return { items, more, said: stackWords(timeline, stacks[marker]!.events).said };
  const name = say(view.page.number === 0 ? "BLOW.strip.end.surprise" : "BLOW.strip.end.round");
  const notice = { name, deed: view.gm ? "" : say("BLOW.strip.end.waiting") };
  return {
    items: [...items, plainCard("end", notice, placed({ left: START, width: WIDE, size: "wide" }))],
    more,
    said: name,
  };
}

/** Those whom the table waits for: the players' creatures, or with no players all that are known. The late come first. */
export function declaringCards(timeline: Timeline, width: number): Cards {
  const known = timeline.view.creatures.filter((creature) => isIn(creature) && creature.ready !== undefined);
  const played = known.filter((creature) => creature.played);
  const all = (played.length ? played : known).sort((a, b) => Number(a.ready) - Number(b.ready));
  const slots = slotsBetween(START, width - MORE - GAP, all.length);
  const count = say("BLOW.strip.declare.count", { ready: all.filter(({ ready }) => ready).length, count: all.length });
  const cardFor = ({ id, name, ready }: CreatureView, i: number): Card => {
    const deed = say(ready ? "BLOW.strip.declare.ready" : "BLOW.strip.declare.waiting");
    const said = say("BLOW.history.event", { who: name, deed });
    const short = shortened(timeline, slots[i]!.width, name);
    return { creature: id, portrait: portraitOf(timeline, id), name, short, deed, said, ready, time: i ? "" : count };
  };
  return {
    items: slots.map((slot, i) => plainCard(all[i]!.id, cardFor(all[i]!, i), { ...placed(slot), "data-timed": !i })),
    more: { count: all.length - slots.length, left: after(slots.at(-1)) },
    said: say("BLOW.tracker.declarations"),
  };
}
