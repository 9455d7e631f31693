// Says what the last roll or wound was recorded as, so that a mistake is noticed at once.
import { isTimed, stacksIn, type EventView, type FightView, type ObservationView } from "../../engine/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { findIn } from "../../util/index.ts";
import { creatureNames, creaturesIn, resultOf, type KeyedOffer, type Offer } from "../shared/index.ts";

function sentence({ creatures, page }: FightView, event: EventView): string {
  const { hit, damage, outcomes = [], early } = event;
  const [who, target] = [words.who(event, creatures), findIn(creatures, event.target)?.name];
  let said = say(`BLOW.reports.${hit ? "hits" : "misses"}.${target ? "target" : "alone"}`, {
    who,
    target: target ?? "",
  });
  if (outcomes.length > 1) said = say("BLOW.history.event", { who, deed: words.outcomes(event, creatures) });
  else if (hit === undefined)
    said = say(`BLOW.reports.${isTimed(event.action) ? "uses" : "attacks"}`, { who, what: words.what(event) });
  else if (damage) said = say("BLOW.reports.damage", { said, damage });
  return early ? say("BLOW.reports.kept", { said, time: words.time(event, page.rules, page.number) }) : said;
}

/** Once play has left a stack, its boxes are gone, so its last roll is told with the tally and each hit. */
function stackSentence(view: FightView, event: EventView): string | undefined {
  const stack = stacksIn(view).stacks.find(({ events }) => findIn(events, event.id));
  if (stack?.state !== "played" || creaturesIn(stack.events).length < 2 || event.damage) return undefined;
  const who = creatureNames(creaturesIn(stack.events).map((id) => findIn(view.creatures, id)!));
  const told = stack.events.filter(({ id, hit }) => hit || id === event.id).map((each) => sentence(view, each));
  return [say("BLOW.history.event", { who, deed: resultOf(stack.events) }), ...told].join(" · ");
}

/** Offers to count Orc 1's roll for Orc 3's blow. GMs often roll for a whole mob from one sheet, but we cannot be sure. */
function forPresentBlow({ view, combat }: Timeline, seen: ObservationView): Offer["choices"] {
  const [event] = view.now;
  const actorOf = (id: string | null | undefined): unknown => combat.combatants.get(id ?? "")?.actorId;
  if (!view.gm || seen.kind !== "attack" || event?.kind !== "blow" || actorOf(event.who) !== actorOf(seen.who[0]))
    return undefined;
  const label = say("BLOW.reports.forBlow", { who: words.who(event, view.creatures) });
  const ends = !event.made && !event.parts && !event.strikes ? [{ type: "next", events: [event.id] } as const] : [];
  return [{ label, commands: [{ type: "assign", observation: seen.id, event: event.id }, ...ends] }];
}

function lastSeenOffer(timeline: Timeline): Offer | undefined {
  const { view, undoes } = timeline;
  const line = !view.gm || undoes === "observe" || undoes === "record" ? timeline.lastSeen() : undefined;
  if (line?.type === "event")
    return view.gm || line.event.early
      ? { text: stackSentence(view, line.event) ?? sentence(view, line.event) }
      : undefined;
  if (line?.type !== "seen") return undefined;
  const said = words.seen(line.seen, view.creatures);
  if (line.seen.early) return view.phase === "play" ? undefined : { text: say("BLOW.reports.keptForRound", { said }) };
  return view.gm ? { text: said, choices: forPresentBlow(timeline, line.seen) } : undefined;
}

export function seenOffers(timeline: Timeline): KeyedOffer[] {
  const { unrecorded: count } = timeline;
  if (count === 0) return [lastSeenOffer(timeline) ?? []].flat().map((offer) => ({ key: "seen", ...offer }));
  const choices = [{ label: say("BLOW.reports.record"), commands: [{ type: "record" } as const] }];
  return [
    { key: "seen", text: say("BLOW.reports.goneBack", { what: say("BLOW.reports.unrecorded", { count }) }), choices },
  ];
}
