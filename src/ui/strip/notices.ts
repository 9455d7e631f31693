// The strip's main card while there is no event: what the table is waiting for.
import { isIn, type CreatureView, type FightView } from "../../engine/index.ts";
import { memoize, textWidth } from "../../util/index.ts";
import { say, type Timeline } from "../../foundry/index.ts";
import { portraitOf } from "../shared/index.ts";
import { chipName, listed } from "./figures.ts";
import type { MainCard } from "./main-card.ts";
import { ownCreatures } from "./own.ts";

/** The creatures that the table waits for: the players', or with no players all that are known. Those not ready come first. */
const declarers = memoize((creatures: readonly CreatureView[]) => {
  const known = creatures.filter((creature) => isIn(creature) && creature.ready !== undefined);
  const played = known.filter((creature) => creature.played);
  return (played.length ? played : known).sort((a, b) => Number(a.ready) - Number(b.ready));
});

export function declaringCard(timeline: Timeline): MainCard {
  const { creatures } = timeline.view;
  const all = declarers(creatures);
  const own = ownCreatures(creatures).filter(isIn);
  const title = say("BLOW.strip.declare.count", { ready: all.filter(({ ready }) => ready).length, count: all.length });
  const state = ({ name, ready }: CreatureView): string =>
    say(ready ? "BLOW.strip.declare.ready" : "BLOW.strip.declare.waiting", { name });
  const frame = 36 + textWidth(title, 16) + (own.length ? 104 : 0);
  const each = Math.max(54, ...all.map(({ name }) => textWidth(chipName(timeline.view, name), 12))) + 8;
  return {
    least: frame + each,
    wanted: frame + each * Math.min(all.length, 20),
    heading: say("BLOW.strip.declare.title"),
    said: say("BLOW.strip.declare.title"),
    draw(width) {
      const fit = Math.max(1, Math.floor((width - frame) / each));
      const shown = all.slice(0, all.length > fit ? fit - 1 : fit);
      const rest = all.slice(shown.length);
      const people = shown.map((creature) => ({
        creature: creature.id,
        portrait: portraitOf(timeline, creature.id),
        short: chipName(timeline.view, creature.name),
        said: state(creature),
        ready: creature.ready,
      }));
      const more = rest.length > 0 && { count: rest.length, said: listed(rest, state) };
      return { notice: { title, people, more, declares: own.length > 0, waited: own.some(({ ready }) => !ready) } };
    },
  };
}

export function endCard({ page, gm }: FightView): MainCard {
  const title = say(page.number === 0 ? "BLOW.strip.end.surprise" : "BLOW.strip.end.round");
  const detail = gm ? "" : say("BLOW.strip.end.waiting");
  const width = 28 + Math.max(textWidth(title, 16), textWidth(detail, 12));
  return { least: width, wanted: width, heading: "", said: title, draw: () => ({ notice: { title, detail } }) };
}
