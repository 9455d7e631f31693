// What the map has to show of a round, read from one user's view of it.
import {
  capital,
  isAwaited,
  isIn,
  isOfCondition,
  isTimed,
  timeFigure,
  unitOf,
  Words,
  type EventView,
  type FightView,
  type Say,
  type TimeNameView,
} from "../../engine/index.ts";
import { findIn, own } from "../../util/index.ts";

export type Tone = "now" | "mine" | "magic" | "plain" | "friend" | "foe" | "warning";

export interface Tag {
  text: string;
  tone: Tone;
}

export interface Line {
  from: string;
  to: string;
  tone: Tone;
}

/** A token shows its own side, and saying that too would cover its neighbours' tags. */
function nameOnToken({ creatures }: FightView, { who }: EventView, named: TimeNameView, say: Say): string {
  const isOwn = !!findIn(named.sides, findIn(creatures, who)?.side);
  return capital(new Words(say).timeName(isOwn ? { ...named, sides: [] } : named));
}

function timeTag(view: FightView, event: EventView, rank: number | undefined, say: Say): Tag {
  const { page } = view;
  if (event.state === "now") return { text: say("BLOW.map.now"), tone: "now" };
  const tone = isTimed(event.action) ? "magic" : event.mine ? "mine" : "plain";
  if (event.state === "held") return { text: say("BLOW.map.held"), tone };
  if (rank) return { text: say(`BLOW.map.rank.${rank > 3 ? "later" : rank}`, { rank }), tone };
  const time = event.named
    ? nameOnToken(view, event, event.named, say)
    : say(`BLOW.map.at.${event.pass ? "pass" : unitOf(page.rules)}`, {
        time: timeFigure(event.time, page.rules),
        pass: event.pass ?? 1,
      });
  const later = event.round !== page.number && !page.rules.clock.running;
  return { text: later ? say("BLOW.map.inRound", { time, round: event.round }) : time, tone };
}

const MOST_RANKED = 20;

/** By moment: its place among those still to come at the present time. On an exact clock they would all read the same. */
function ranksNow({ page, now: [now], position }: FightView): Map<string, number> {
  const events = page.rules.clock.continuous && now ? page.events.slice(position).filter(isAwaited) : [];
  const moments = new Set(
    events.flatMap(({ round, at, moment }) => (round === now!.round && at === now!.at ? moment : [])),
  );
  return new Map([...moments].slice(0, MOST_RANKED).map((moment, i) => [moment, i + 1]));
}

/** By creature: when it next acts, or why it is out. */
export function timeTags(view: FightView, say: Say): Map<string, Tag> {
  const tags = new Map<string, Tag>();
  const ranks = ranksNow(view);
  for (const event of [...view.now, ...view.held, ...view.page.events.slice(view.position).filter(isAwaited)]) {
    if (event.who !== null && event.kind !== "recovery" && !isOfCondition(event) && !tags.has(event.who))
      tags.set(event.who, timeTag(view, event, ranks.get(event.moment), say));
  }
  for (const { id, out, left } of view.creatures)
    if (out !== undefined && !left && !tags.has(id)) tags.set(id, { text: new Words(say).out(out), tone: "warning" });
  return tags;
}

export const linesOf = (events: readonly EventView[], tone: Tone): Line[] =>
  events.flatMap(({ who, target }) => (who !== null && target ? { from: who, to: target, tone } : []));

/** While declaring, the GM sees everybody's aim, and a player their own. In play, everybody sees the present one. */
export function aims(view: FightView): Line[] {
  if (view.phase === "play") return linesOf(view.now, "now");
  return view.creatures.flatMap((creature): Line | [] => {
    const to = own(view.page.declared, creature.id)?.target;
    if (!to || !isIn(creature) || !(view.gm || creature.mine)) return [];
    return { from: creature.id, to, tone: findIn(view.sides, creature.side)?.friendly ? "friend" : "foe" };
  });
}

export const INK = 0x14121c;
export const COLOURS: Record<Tone, number> = {
  now: 0xffdf8a,
  mine: 0x7fe3b6,
  magic: 0xc8adff,
  plain: 0xf2ebdf,
  friend: 0x86bdf7,
  foe: 0xf4808c,
  warning: 0xffa04d,
};
