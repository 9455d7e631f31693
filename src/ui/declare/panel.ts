// What the declaration panel shows.
import {
  ACTIONS,
  capital,
  isIn,
  traitsOf,
  WEAPONS,
  type CreatureView,
  type FightView,
  type Landing,
  type Outcome,
  type Refusal,
  type RulesView,
  type Stats,
} from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { portraitOf, routineUnderstood, targetsFor, timeUnderstood, weaponUnderstood } from "../shared/index.ts";
import { groupName, lastRound, summary } from "./creatures.ts";
import { fieldsFor, shotsFor, type Draft, type Field } from "./draft.ts";
import { landingContext } from "./landing.ts";
import { chosenPick, detailOf, quickPicksFor } from "./quick-picks.ts";

/** Who is declaring, for which round, and what they have chosen so far. */
export interface Choosing {
  group: [CreatureView, ...CreatureView[]];
  combatants: Combatant.Implementation[];
  /** The first creature's own stats. */
  usual: Stats;
  draft: Draft;
  nextRound: boolean;
  rules: RulesView;
}

/** Those that this user can declare for. */
export const declarers = (view: FightView): CreatureView[] =>
  view.creatures.filter((each) => isIn(each) && (view.gm || each.mine));

/** The field that a refusal is about. */
export function fieldAtFault({ place = "" }: Refusal, { draft, rules }: Choosing): Field | undefined {
  const key = /(\w+)(\[\d+\])?$/.exec(place)?.[1];
  return fieldsFor(draft.action, rules).find((field) => (field === "spell" ? "label" : field) === key);
}

/** The creature that this user has targeted on the canvas, if it is in their view. */
function canvasTarget({ combat, view }: Timeline): CreatureView | undefined {
  const tokens = new Set([...game.user.targets].map(({ id }) => id));
  if (tokens.size === 0) return undefined;
  return view.creatures.find((each) => tokens.has(combat.combatants.get(each.id)?.tokenId ?? ""));
}

function understood({ draft, rules }: Choosing, field: Field): string | undefined {
  if (field === "time") return timeUnderstood(draft.time, rules);
  if (field === "routine") return routineUnderstood(draft.routine);
  return field === "weapon" ? weaponUnderstood({ ...draft.rest, weapon: draft.weapon }, rules) : undefined;
}

function fieldContext(timeline: Timeline, { group: [who], usual, draft, rules }: Choosing, name: Field) {
  const hints: Partial<Record<Field, string>> = {
    weapon: usual.weapon,
    blows: draft.routine ? undefined : (usual.blows ?? (usual.routine?.length ? undefined : "1")),
    routine: usual.routine?.join(", ") || say("BLOW.declare.routineExample"),
    speed: say("BLOW.declare.usualSpeed"),
    label: say("BLOW.declare.labelExample"),
    defence: say("BLOW.declare.defenceExample"),
    time: words.span(2, rules),
    move: words.span(0, rules),
  };
  const label = name === "spell" && !traitsOf(draft.action).spell ? "item" : name;
  const field = { name, value: draft[name], hint: hints[name], label: say(`BLOW.declare.field.${label}`) };
  if (name === "move") return { ...field, steps: true };
  if (name === "weapon") return { ...field, suggestions: (rules.weapons ?? WEAPONS).map((weapon) => weapon.name) };
  if (name === "blows") {
    const value = shotsFor(draft, usual, rules);
    const offered = value && value !== (draft.blows || usual.blows || "1");
    return { ...field, offer: offered && { value, text: say("BLOW.declare.shots", { shots: value }) } };
  }
  if (name !== "target") return field;
  const aim = canvasTarget(timeline);
  const offer = aim &&
    aim.id !== draft.target && { value: aim.id, text: say("BLOW.declare.targeted", { name: aim.name }) };
  return { ...field, isTarget: true, targets: targetsFor(timeline.view, who.id, draft.target), offer };
}

function noteOf({ phase, gm, page }: FightView, nextRound: boolean): string {
  if (nextRound) return say("BLOW.declare.note.next", { round: words.round(page.number + 1) });
  if (phase === "play") return say("BLOW.declare.note.now");
  return say(page.rules.dice && !page.rules.dice.once && !gm ? "BLOW.declare.note.untilDice" : "BLOW.declare.note.any");
}

/** The context of `templates/declare/panel.hbs`. It is empty for a user who has nobody to declare for. */
export type PanelContext = (ReturnType<typeof contextOf> & { id: string }) | Record<string, never>;
type Preview = Outcome<{ landings: Landing[] }>;

export const panelContext = (id: string, timeline: Timeline, choosing: Choosing, preview: Preview): PanelContext => ({
  id,
  ...contextOf(timeline, choosing, preview),
});

function contextOf(timeline: Timeline, choosing: Choosing, preview: Preview) {
  const { view } = timeline;
  const { group, combatants, usual, draft, nextRound, rules } = choosing;
  const [who] = group;
  const round = view.page.number + Number(nextRound);
  const picks = quickPicksFor(combatants[0], usual, rules);
  const chosen = chosenPick(picks, draft, usual);
  const others = declarers(view);
  const last = lastRound(who, view);
  const fault = preview.ok ? undefined : fieldAtFault(preview.refusal, choosing);
  const problem = preview.ok ? undefined : words.cause(preview.refusal);
  return {
    name: groupName(group),
    portrait: portraitOf(timeline, who.id, group.length),
    side: words.side(findIn(view.sides, who.side) ?? { id: who.side }),
    round: words.round(round),
    isGroup: group.length > 1,
    others:
      others.length > 1 && others.map(({ id, name }) => ({ id, name, selected: group.length === 1 && id === who.id })),
    last: last && summary(last, who, view),
    actions: ACTIONS.map((id) => ({
      id,
      icon: traitsOf(id).icon,
      name: say(`BLOW.declare.action.${id}`),
      chosen: id === draft.action,
    })),
    picks: picks.map((pick) => ({
      ...pick,
      name: capital(pick.name),
      chosen: pick === chosen,
      icon: traitsOf(pick.choice.action).icon,
      detail: detailOf(pick.choice, rules),
    })),
    fields: fieldsFor(draft.action, rules).map((field) => ({
      ...fieldContext(timeline, choosing, field),
      problem: field === fault && problem,
      understood: understood(choosing, field),
    })),
    secret: draft.secret,
    landing: preview.ok
      ? landingContext(preview.landings, rules, round)
      : { headline: fault ? say("BLOW.declare.noPreview") : problem },
    mayWait: view.phase === "play" && view.declaresNow,
    nextRound,
    note: noteOf(view, nextRound),
  };
}
