// What every view says of conditions: ours, and the effects that the game system times itself.
import { isFallen, placeAfter, timeLeft, type ConditionView, type FightView } from "../../engine/index.ts";
import { activeAdapter, say, shownEffects, timeOfEffect, words, type Timeline } from "../../foundry/index.ts";
import { findIn, groupBy, memoize } from "../../util/index.ts";
import { counted, nameOfLike } from "../shared/index.ts";

/** An effect, or an item that is one. The time left is asked each time, since it runs down with the world's clock. */
interface SystemEffect {
  id: string | null;
  name: string;
  timeLeft(): ReturnType<typeof timeOfEffect>;
}

function effectsOf({ combat, view }: Timeline, actor: Actor.Implementation): SystemEffect[] {
  const adapter = activeAdapter();
  const items = actor.items.filter((item) => {
    const effect = adapter.effect?.(item);
    return !!effect && (view.gm || !effect.secret);
  });
  const inSeconds = (item: Item.Implementation): { seconds: number } | undefined => {
    const seconds = Number(adapter.effect?.(item)?.secondsLeft);
    return seconds > 0 && seconds < Infinity ? { seconds } : undefined;
  };
  return [
    ...shownEffects(actor).map((each) => ({
      id: each.id,
      name: each.name,
      timeLeft: () => timeOfEffect(each, combat),
    })),
    ...items.map((each) => ({ id: each.id, name: each.name, timeLeft: () => inSeconds(each) })),
  ];
}

/** A view has new creatures whenever an actor changes, so a step need not look at any sheet. */
const effectsFor = memoize((_creatures: FightView["creatures"]) => new Map<string, SystemEffect[]>());

/** For the GM and the creature's owner, who could read them on its sheet. */
function systemEffectsOn(timeline: Timeline, who: string): ConditionView[] {
  const { combat, view } = timeline;
  const known = effectsFor(view.creatures);
  if (!known.has(who)) {
    const actor = (view.gm || findIn(view.creatures, who)?.mine) && combat.combatants.get(who)?.actor;
    known.set(who, actor ? effectsOf(timeline, actor) : []);
  }
  return known.get(who)!.flatMap((effect) => {
    const left = effect.timeLeft();
    if (!left) return [];
    const from = { round: view.page.number - 1, time: "1", at: 1 };
    return { id: `${who} ${effect.id}`, who, label: effect.name, from, until: placeAfter(view, left) };
  });
}

const byCreature = memoize((conditions: readonly ConditionView[]) => groupBy(conditions, ({ who }) => who));

/** A plain `out` with no end gets no chip, since the creature's portrait shows it. */
const isLasting = ({ out, until, secret }: ConditionView): boolean => !out || !!until || !!secret;

/** Death goes with the defeated mark, and is not ended like a condition. */
export const isDeath = ({ label }: ConditionView): boolean => isFallen(label);

/** Those that hold now on these creatures. */
export function conditionsOn(timeline: Timeline, who: readonly (string | null)[]): ConditionView[] {
  const ours = byCreature(timeline.view.conditions);
  return who.flatMap((id) => [...(ours.get(id) ?? []).filter(isLasting), ...(id ? systemEffectsOn(timeline, id) : [])]);
}

/** Those that held in a page. The system's effects are known only for the present one. */
export function conditionsOfPage(timeline: Timeline, page: FightView["page"]): ConditionView[] {
  const present = page === timeline.view.page ? timeline.view.creatures : [];
  return [...page.conditions.filter(isLasting), ...present.flatMap(({ id }) => systemEffectsOn(timeline, id))];
}

/** Groups the conditions that have the same label and end. */
export const groupAlike = (conditions: readonly ConditionView[]): ConditionView[][] => [
  ...groupBy(conditions, (each) =>
    [words.ongoing(each), each.until?.round, each.until?.at, each.secret].join(),
  ).values(),
];

/** "3 segments", or nothing for one with no end. */
export function leftText(view: FightView, condition: ConditionView): string | undefined {
  const left = timeLeft(view, condition);
  return left === undefined ? undefined : words.length(left, view.page.rules);
}

/** "Asleep, until segment 3 (Round 2)" */
export function spanText({ rules, number }: FightView["page"], condition: ConditionView): string {
  const { until, early } = condition;
  const what = words.condition(condition);
  if (!until) return what;
  if (rules.endsWithRound && !early) return say("BLOW.condition.untilRound", { what, round: words.round(until.round) });
  return say("BLOW.condition.until", { what, time: words.time(until, rules, number) });
}

/** "Orc ×5", "Otho, Brin" */
export function bearersOf({ creatures }: FightView, like: readonly ConditionView[]): string {
  const bearers = like.flatMap(({ who }) => findIn(creatures, who) ?? []);
  return [...groupBy(bearers, (each) => each.like).values()].map(nameOfLike).join(", ");
}

/** The context of `templates/parts/conditions.hbs`. */
export interface Chip {
  label: string;
  left?: string;
  secret: boolean;
}

/** From two rounds up it gives only whole rounds, so that two chips fit on a line. */
function brieflyLeft(view: FightView, condition: ConditionView): string | undefined {
  const rounds = (timeLeft(view, condition) ?? 0) / view.page.rules.clock.length;
  if (rounds < 2) return leftText(view, condition);
  return say(`BLOW.condition.${Number.isInteger(rounds) ? "roundsLeft" : "overRoundsLeft"}`, {
    count: Math.floor(rounds),
  });
}

/** For a creature or a stack. One that only some of a stack have says how many. */
export function chipsFor(timeline: Timeline, who: readonly (string | null)[]): Chip[] {
  return groupAlike(conditionsOn(timeline, who)).map((like) => {
    const [first] = like as [ConditionView];
    const name = words.ongoing(first);
    const label = like.length < who.length ? counted(name, like.length) : name;
    return { label, left: brieflyLeft(timeline.view, first), secret: !!first.secret };
  });
}

/** For the tracker's foot: a chip for each condition in the fight, however many have it. `who` names them all. */
export function sharedChips(timeline: Timeline): (Chip & { who: string })[] {
  const { view } = timeline;
  const present = view.creatures.filter(({ left }) => !left).map(({ id }) => id);
  return groupAlike(conditionsOn(timeline, [null, ...present])).map((like) => {
    const [first] = like as [ConditionView];
    const [what, who] = [words.ongoing(first), bearersOf(view, like)];
    const label = like.length > 1 ? counted(what, like.length) : words.conditionOn(what, who);
    return { label, who: like.length > 1 ? who : "", left: brieflyLeft(view, first), secret: !!first.secret };
  });
}

/** For the strip: the first end that is no more than a round away. */
export function nearEnd(timeline: Timeline): string | undefined {
  const { view } = timeline;
  const left = (condition: ConditionView): number => timeLeft(view, condition) ?? Infinity;
  const near = conditionsOfPage(timeline, view.page).filter(
    (each) => !each.ended && left(each) <= view.page.rules.clock.length,
  );
  const [like, ...others] = groupAlike(near.sort((a, b) => left(a) - left(b)));
  if (!like) return undefined;
  const [first] = like as [ConditionView];
  const key = view.page.rules.endsWithRound ? "BLOW.condition.endsWithRound" : "BLOW.condition.endsIn";
  const what = say(left(first) === 0 ? "BLOW.condition.ends" : key, {
    what: words.condition(first),
    left: leftText(view, first)!,
  });
  const who = bearersOf(view, like);
  const text = words.conditionOn(what, who);
  return others.length ? say("BLOW.strip.plus", { text, count: others.length }) : text;
}
