// What the declaration panel shows.
import { capital, declarers, traitsOf, type Declaration, type FightView } from "../../engine/index.ts";
import { idsOf, shared } from "../../util/index.ts";
import { say, words } from "../../foundry/index.ts";
import { portraitOf, targetsFor } from "../shared/index.ts";
import { draftFor, picksOf, tabledFor, type Choosing } from "./choosing.ts";
import { groupName, groupsOf, kindsOf, OWN_TARGETS, summary } from "./creatures.ts";
import { actionsFor, fieldsFor, type Draft } from "./draft.ts";
import { fieldAtFault, fieldsOf } from "./fields.ts";
import { detailOf } from "./figures.ts";
import { landingContext } from "./landing.ts";
import { aimsOnMap, selectedIn } from "./on-map.ts";
import type { Preview } from "./panel-choices.ts";
import { chosenPick, sameAgain } from "./quick-picks.ts";
import { keyOf } from "./saved-picks.ts";
import { aimAt, aimValue, rulesFor } from "./aims.ts";
import { squadContext } from "./squads.ts";

function targetOf({ timeline, group, rules }: Choosing, drafts: Draft[]) {
  const aimed = drafts.filter(({ action }) => fieldsFor(action, rules).includes("target"));
  if (aimed.length === 0) return undefined;
  const chosen = shared(aimed.map(aimValue), OWN_TARGETS);
  const onMap = aimsOnMap(timeline, group.length);
  const offered = aimAt(idsOf(onMap));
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
  return say(page.number === 0 && !page.rules.surpriseRound ? "BLOW.declare.note.surprise" : "BLOW.declare.note.now");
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

/** Each creature's draft, and the cards that they all have. */
function draftsAndCards(choosing: Choosing) {
  const { timeline, group, rules } = choosing;
  // Like creatures have like sheets, so only one of each kind is read.
  const kinds = kindsOf(group).map((members) => ({ members, picks: picksOf(choosing, members[0]!) }));
  const chosen = kinds.flatMap(({ members, picks }) =>
    members.map((each) => {
      const draft = draftFor(choosing, each, picks);
      return { draft, pick: chosenPick(picks, draft, each.stats ?? {}) };
    }),
  );
  const ticked = chosen[0]!.pick;
  const allTicked = chosen.every(({ pick }) => pick && ticked && keyOf(pick.choice) === keyOf(ticked.choice));
  const common = kinds[0]!.picks.filter(({ choice }) =>
    kinds.every(({ picks }) => picks.some((pick) => keyOf(pick.choice) === keyOf(choice))),
  );
  const withTime = (choice: Declaration): Declaration => ({
    ...choice,
    time: choice.time ?? tabledFor(choosing, group[0], { ...choice, spell: choice.label ?? "" })?.time,
  });
  const cards = common.map((pick) => ({
    ...pick,
    name: capital(pick.name),
    chosen: allTicked && pick === ticked,
    icon: traitsOf(pick.choice.action).icon,
    detail: detailOf(group[0], withTime(pick.choice), rules, timeline.view.unknownFactor),
  }));
  return { drafts: chosen.map(({ draft }) => draft), cards };
}

/** Who it is for, and the groups and creatures that the user can turn to. */
function whoContext({ timeline, group }: Choosing) {
  const [who] = group;
  const all = declarers(timeline.view);
  const mixed = kindsOf(group).length > 1 && groupsOf(group).length > 1;
  const name = mixed ? say("BLOW.declare.several", { count: group.length }) : groupName(group);
  return {
    name,
    portrait: portraitOf(timeline, who.id, group.length),
    isGroup: group.length > 1,
    groups: timeline.view.sides
      .flatMap(({ id }) => groupsOf(all.filter(({ side }) => side === id)))
      .filter((members) => members.length > 1 && groupName(members) !== name)
      .map((members) => ({ value: idsOf(members).join("\t"), label: groupName(members) })),
    others: all.length > 1 && all.map(({ id, name }) => ({ id, name, selected: group.length === 1 && id === who.id })),
  };
}

function contextOf(state: PanelState, choosing: Choosing, preview: Preview) {
  const { timeline, group, nextRound, rules } = choosing;
  const { view } = timeline;
  const [who] = group;
  const { drafts, cards } = draftsAndCards(choosing);
  const draft = drafts[0]!;
  const heading = whoContext(choosing);
  const last = sameAgain(timeline, who, nextRound);
  const fault = !preview.ok && fieldAtFault(preview.refusal, draft, rules);
  const target = targetOf(choosing, drafts);
  return {
    ...state,
    ...heading,
    last: last && (group.length > 1 ? say("BLOW.declare.eachOwn") : summary(last, who, view)),
    picks: cards,
    actions: actionsFor(rules).map((id) => ({
      id,
      icon: traitsOf(id).icon,
      name: say(`BLOW.declare.action.${id}`),
      chosen: drafts.every(({ action }) => action === id),
    })),
    target,
    // A GM who has selected tokens is picking on the map, which the squad's rows would cover.
    squad: (state.more || !selectedIn(timeline).includes(who.id)) && squadContext(choosing, target?.chosen),
    fields: fieldsOf(choosing, draft, preview),
    secret: draft.secret,
    landing: preview.ok
      ? landingContext(preview.landings, rules, view.page.number + Number(nextRound), draft.action)
      : { headline: fault && state.more ? say("BLOW.declare.noPreview") : words.cause(preview.refusal) },
    mayWait: view.phase === "play" && view.declaresNow,
    nextRound,
    note: state.reminded
      ? say("BLOW.declare.reminder", { name: heading.name })
      : noteOf(view, nextRound, state.declared),
  };
}
