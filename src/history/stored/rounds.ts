// The stored form of rounds and their events, which are most of a long fight. What can be worked out again is left out.
import { DEFAULT_ACTION, type FightEvent, type Round } from "../../engine/index.ts";
import { defined } from "../../util/index.ts";
import type { Event4 as StoredEvent, Round4 as StoredRound } from "./format-4.ts";
import { diff, patched, type Patch } from "./patch.ts";

interface Form<W, S> {
  store(working: W): S;
  load(stored: S): W;
}

/** Converts each object once. A step stays small and quick only while unchanged parts keep their identity. */
function form<W extends object, S extends object>({ store, load }: Form<W, S>): Form<W, S> {
  const [stored, loaded] = [new WeakMap<W, S>(), new WeakMap<S, W>()];
  return {
    store: (working) => stored.get(working) ?? stored.set(working, store(working)).get(working)!,
    load(value) {
      const working = loaded.get(value) ?? load(value);
      loaded.set(value, working);
      stored.set(working, value);
      return working;
    },
  };
}

const listOf = <W, S>({ store, load }: Form<W, S>): Form<readonly W[], readonly S[]> =>
  form({ store: (list) => list.map(store), load: (list) => list.map(load) });

/** Most events are a plain blow, of the creature and in the round that the id names. One `of` several is the one that it numbers. */
function usualFor({ id, of }: StoredEvent): Record<string, unknown> {
  const [round, nth] = id.split(".").map(Number);
  const who = id.replace(/^\d+\.\w+\./, "");
  return { who, kind: "blow", round, origin: round, action: DEFAULT_ACTION, ...(of && { nth }) };
}

const EVENTS = listOf(
  form<FightEvent, StoredEvent>({
    store(event) {
      const usual = usualFor(event);
      if (event.who !== usual.who || !event.action || (event.of && !event.nth)) return event;
      return Object.fromEntries(Object.entries(event).filter(([key, value]) => value !== usual[key])) as StoredEvent;
    },
    load: (event) => ("who" in event ? event : { ...usualFor(event), ...event }) as FightEvent,
  }),
);

export const ROUND = form<Round, StoredRound>({
  store: (round) => ({ ...round, events: EVENTS.store(round.events) }),
  load: (round) => ({ ...round, events: EVENTS.load(round.events) }),
});

export const FINISHED_ROUNDS = listOf(
  form<Round, StoredRound>({
    store({ opening, ...round }) {
      const opened = opening && (diff({ dice: round.dice, declared: round.declared }, opening) ?? { keys: {} });
      return defined({ ...ROUND.store(round), opened });
    },
    load({ opened, ...round }) {
      const opening = opened ? patched({ dice: round.dice, declared: round.declared }, opened as Patch) : round.opening;
      return defined({ ...ROUND.load(round), opening: opening as Round["opening"] });
    },
  }),
);
