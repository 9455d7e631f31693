// The secrets that a fight still has to play and whose key is lost, so that the GM can name them again.
import { isPast, type Declarations, type Fight, type FightEvent } from "../engine/index.ts";
import { own } from "../util/index.ts";
import { UNKNOWN_LABEL } from "./stored/sealing.ts";

export interface Unnamed {
  key: string;
  kind: "action" | "next" | "event" | "condition";
  who: string | null;
  /** The round in which an event is due. */
  round?: number;
}

type Namer = <T extends { label?: string }>(thing: T, what: Omit<Unnamed, "key">, id?: string) => T;

const keyOf = ({ kind, who }: Omit<Unnamed, "key">, id?: string): string => `${kind} ${id ?? who}`;

/** A creature's own events share the name of its declaration. */
function mapNamed(fight: Fight, name: Namer): Fight {
  const { round, conditions } = fight;
  const inAll = (all: Declarations, kind: Unnamed["kind"]): Declarations =>
    Object.fromEntries(Object.entries(all).map(([who, each]) => [who, name(each, { kind, who })]));
  const inEvent = (event: FightEvent): FightEvent => {
    const { id, who, extra, kind } = event;
    if (kind === "end" || kind === "ongoing" || (isPast(round, id) && kind !== "begin")) return event;
    return extra || who === null
      ? name(event, { kind: "event", who, round: event.round }, id)
      : name(event, { kind: "action", who });
  };
  return {
    ...fight,
    round: { ...round, declared: inAll(round.declared, "action"), events: round.events.map(inEvent) },
    standing: inAll(fight.standing, "action"),
    prepared: fight.prepared.map((each) => ({ ...each, declared: inAll(each.declared, "next") })),
    conditions: conditions.map((each) =>
      !each.ended ? name(each, { kind: "condition", who: each.who }, each.id) : each,
    ),
  };
}

export function unnamedIn(fight: Fight): Unnamed[] {
  const found = new Map<string, Unnamed>();
  mapNamed(fight, (thing, what, id) => {
    if (thing.label === UNKNOWN_LABEL) found.set(keyOf(what, id), { ...what, key: keyOf(what, id) });
    return thing;
  });
  return [...found.values()];
}

/** `names` are by the keys that `unnamedIn` gives. */
export const withNames = (fight: Fight, names: Readonly<Record<string, string>>): Fight =>
  mapNamed(fight, (thing, what, id) => {
    const label = thing.label === UNKNOWN_LABEL && own(names, keyOf(what, id));
    return label ? { ...thing, label } : thing;
  });
