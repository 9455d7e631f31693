import { capital, GM, hasPulses, historyOf, pageOf, viewOf, type Fight } from "../../src/engine/index.ts";
import { findIn, own } from "../../src/util/index.ts";
import { say, words } from "../words.ts";

/** A fight as people read it: each round's events with their times and reasons. */
export function accountOf(fight: Fight): string[] {
  const { creatures, sides, pages } = viewOf(fight);
  return pages.flatMap((number) => {
    const page = pageOf(fight, GM, number)!;
    const history = historyOf(fight, GM, number);
    if (history.length === 0 && number === fight.round.number && fight.phase !== "play") return [];
    const dice = Object.entries(page.dice).map(([key, die]) => {
      const side = page.rules.dice?.by === "side" ? findIn(sides, key) : undefined;
      return `${side ? words.side(side) : (findIn(creatures, key)?.name ?? key)} ${die}`;
    });
    const heading = `${words.round(number)}: ${page.rules.variant ?? say(page.rules.name)}${dice.length ? ` (${dice.join(", ")})` : ""}`;
    const width = Math.max(10, ...page.events.map(({ named }) => (named ? words.timeName(named).length : 0)));
    const lines = history.map((line) => {
      const event = line.type === "event" ? line.event : undefined;
      const place = line.type === "end" ? line.at : event;
      const time = place ? capital(words.time(place, page.rules)) : "";
      const reason = event?.why && !event.lost && words.reason(event.why);
      const why = reason ? `  [${reason}]` : "";
      const deed = words.history(line, creatures);
      // Under the Multiplexor the distance has been counted down, and the pulses tell of it.
      const feet = event?.nth === 1 && !hasPulses(page.rules) && own(page.declared, event.who!)?.distance;
      return `  ${time.padStart(width)}  ${feet ? say("BLOW.words.away", { deed, feet }) : deed}${why}`;
    });
    return [heading, ...lines];
  });
}
