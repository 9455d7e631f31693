// What the declaration panel shows.
import {
  capital,
  DEFAULT_STATS,
  traitsOf,
  WEAPONS,
  type FightView,
  type Landing,
  type Outcome,
  type Refusal,
  type RulesView,
} from "../../engine/index.ts";
import { shared } from "../../util/index.ts";
import { say, words } from "../../foundry/index.ts";
import { portraitOf, routineUnderstood, targetsFor, timeUnderstood, weaponUnderstood } from "../shared/index.ts";
import { declarers, draftFor, picksOf, type Choosing } from "./choosing.ts";
import { groupName, groupsOf, kindsOf, lastRound, OWN_TARGETS, summary } from "./creatures.ts";
import { actionsFor, fieldsFor, type Draft, type Field } from "./draft.ts";
import { detailOf, figuresOf } from "./figures.ts";
import { landingContext } from "./landing.ts";
import { aimsOnMap, selectedIn } from "./on-map.ts";
import { chosenPick } from "./quick-picks.ts";
import { keyOf } from "./saved-picks.ts";
import { aimAt, aimValue, rulesFor } from "./aims.ts";
import { squadContext } from "./squads.ts";

export type Preview = Outcome<{ landings: Landing[] }>;

const FIELD_OF: Record<string, Field> = { label: "spell", factor: "speed", speed: "spellSpeed" };

/** The field that a refusal is about. */
export function fieldAtFault({ place = "" }: Refusal, { action }: Draft, rules: RulesView): Field | undefined {
  const key = /(\w+)(\[\d+\])?$/.exec(place)?.[1] ?? "";
  return fieldsFor(action, rules).find((field) => field === key || field === FIELD_OF[key]);
}

function understood(draft: Draft, field: Field, rules: RulesView): string | undefined {
  if (field === "time") return timeUnderstood(draft.time, rules);
  if (field === "routine") return routineUnderstood(draft.routine);
  return field === "weapon" && !draft.item ? weaponUnderstood({ weapon: draft.weapon }, rules) : undefined;
}

/** An empty field shows what will be used in its place. */
function hintsFor({ group: [who], rules, timeline }: Choosing, draft: Draft): Partial<Record<Field, string>> {
  const choice = { action: draft.action, weapon: draft.weapon || undefined, item: draft.item };
  const { blows, routine, speed, speedSource } = figuresOf(who, choice, rules, timeline.view.unknownFactor);
  return {
    weapon: who.stats?.weapon,
    blows: draft.routine ? undefined : blows,
    routine: routine?.join(", ") || say("BLOW.declare.routineExample"),
    speed: speed ? say("BLOW.words.noted", { result: speed, note: speedSource }) : say("BLOW.declare.usualSpeed"),
    label: say("BLOW.declare.labelExample"),
    defence: say("BLOW.declare.defenceExample"),
    spell: traitsOf(draft.action).timeOptional && say("BLOW.declare.otherExample"),
    time: traitsOf(draft.action).timeOptional
      ? say("BLOW.declare.atOnce")
      : rules.timeOptional
        ? say("BLOW.declare.thisRound")
        : words.span(2, rules),
    spellSpeed: "0",
    distance: say("BLOW.declare.feet", { feet: Number(draft.rest.measured ?? 0) }),
    movement: say("BLOW.declare.feet", { feet: who.stats?.movement ?? DEFAULT_STATS.movement }),
    move: words.span(0, rules),
  };
}

function fieldsOf(choosing: Choosing, draft: Draft, preview: Preview) {
  const { rules } = choosing;
  const hints = hintsFor(choosing, draft);
  const { spell, timeOptional } = traitsOf(draft.action);
  const named = spell ? "spell" : timeOptional ? "deed" : "item";
  const fault = preview.ok ? undefined : fieldAtFault(preview.refusal, draft, rules);
  return fieldsFor(draft.action, rules)
    .filter((name) => name !== "target")
    .map((name) => ({
      name,
      value: draft[name],
      hint: hints[name],
      label: say(`BLOW.declare.field.${name === "spell" ? named : name}`),
      steps: name === "move",
      suggestions: name === "weapon" && (rules.weapons ?? WEAPONS).map((weapon) => weapon.name),
      problem: !preview.ok && name === fault && words.cause(preview.refusal),
      understood: understood(draft, name, rules),
    }));
}

function targetOf({ timeline, group, rules }: Choosing, drafts: Draft[]) {
  const aimed = drafts.filter(({ action }) => fieldsFor(action, rules).includes("target"));
  if (aimed.length === 0) return undefined;
  const chosen = shared(aimed.map(aimValue), OWN_TARGETS);
  const onMap = aimsOnMap(timeline, group.length);
  const offered = aimAt(onMap.map(({ id }) => id));
  const name = onMap.map((each) => each.name).join(", ");
  return {
    chosen,
    rules: rulesFor(timeline.view, group[0].id, chosen),
    mixed: chosen === OWN_TARGETS && OWN_TARGETS,
    sides: targetsFor(timeline.view, group[0].id, chosen),
    offer: offered && offered !== chosen && { id: offered, text: say("BLOW.declare.targeted", { name }) },
  };
}

function noteOf({ phase, page }: FightView, nextRound: boolean, declared: boolean): string {
  if (declared) return say("BLOW.declare.declared");
  if (nextRound) return say("BLOW.declare.note.next", { round: words.round(page.number + 1) });
  if (phase !== "play") return say("BLOW.declare.note.how");
  return say(page.number === 0 ? "BLOW.declare.note.surprise" : "BLOW.declare.note.now");
}

export interface PanelState {
  id: string;
  more: boolean;
  /** What it shows is what has been declared. */
  declared: boolean;
  reminded: boolean;
}

/** The context of `templates/declare/panel.hbs`. It has no `name` for a user who has nobody to declare for. */
export type PanelContext = ReturnType<typeof contextOf> | { id: string };

export const panelContext = (state: PanelState, choosing: Choosing, preview: Preview): PanelContext =>
  contextOf(state, choosing, preview);

function contextOf(state: PanelState, choosing: Choosing, preview: Preview) {
  const { timeline, group, nextRound, rules } = choosing;
  const { view } = timeline;
  const [who] = group;
  // Like creatures have like sheets, so a horde costs one reading.
  const kinds = kindsOf(group).map((members) => ({ members, picks: picksOf(choosing, members[0]!) }));
  const chosen = kinds.flatMap(({ members, picks }) =>
    members.map((each) => {
      const draft = draftFor(choosing, each, picks);
      return { draft, pick: chosenPick(picks, draft, each.stats ?? {}) };
    }),
  );
  const { draft, pick: ticked } = chosen[0]!;
  const allTicked = chosen.every(({ pick }) => pick && ticked && keyOf(pick.choice) === keyOf(ticked.choice));
  const common = kinds[0]!.picks.filter(({ choice }) =>
    kinds.every(({ picks }) => picks.some((pick) => keyOf(pick.choice) === keyOf(choice))),
  );
  const others = declarers(view);
  const last = lastRound(who, view);
  const fault = !preview.ok && fieldAtFault(preview.refusal, draft, rules);
  const mixed = kinds.length > 1 && groupsOf(group).length > 1;
  const target = targetOf(
    choosing,
    chosen.map((each) => each.draft),
  );
  const name = mixed ? say("BLOW.declare.several", { count: group.length }) : groupName(group);
  return {
    ...state,
    name,
    portrait: portraitOf(timeline, who.id, group.length),
    isGroup: group.length > 1,
    groups: view.sides
      .flatMap(({ id }) => groupsOf(others.filter(({ side }) => side === id)))
      .filter((members) => members.length > 1 && groupName(members) !== name)
      .map((members) => ({ value: members.map(({ id }) => id).join("\t"), label: groupName(members) })),
    others:
      others.length > 1 && others.map(({ id, name }) => ({ id, name, selected: group.length === 1 && id === who.id })),
    last: last && (group.length > 1 ? say("BLOW.declare.eachOwn") : summary(last, who, view)),
    picks: common.map((pick) => ({
      ...pick,
      name: capital(pick.name),
      chosen: allTicked && pick === ticked,
      icon: traitsOf(pick.choice.action).icon,
      detail: detailOf(who, pick.choice, rules, view.unknownFactor),
    })),
    actions: actionsFor(rules).map((id) => ({
      id,
      icon: traitsOf(id).icon,
      name: say(`BLOW.declare.action.${id}`),
      chosen: chosen.every((each) => each.draft.action === id),
    })),
    target,
    // With tokens selected, the map says who and at whom, and must not be covered.
    squad: (state.more || !selectedIn(timeline).includes(who.id)) && squadContext(choosing, target?.chosen),
    fields: fieldsOf(choosing, draft, preview),
    secret: draft.secret,
    landing: preview.ok
      ? landingContext(preview.landings, rules, view.page.number + Number(nextRound), draft.action)
      : { headline: fault && state.more ? say("BLOW.declare.noPreview") : words.cause(preview.refusal) },
    mayWait: view.phase === "play" && view.declaresNow,
    nextRound,
    note: state.reminded ? say("BLOW.declare.reminder", { name }) : noteOf(view, nextRound, state.declared),
  };
}
