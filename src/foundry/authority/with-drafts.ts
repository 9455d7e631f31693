// Makes one gesture of a step and all that was typed before it.
import {
  attempt,
  isAwaited,
  momentsFrom,
  perform,
  performAll,
  presentStack,
  readCommand,
  viewOf,
  type EventView,
  type Fight,
  type Refusal,
} from "../../engine/index.ts";
import { defined, findIn, idsOf } from "../../util/index.ts";
import { fightOf } from "../common/stored.ts";
import { timelineOf, type Timeline } from "../common/timeline.ts";
import { viewerOf } from "../common/viewer.ts";
import { diceDrafts, draftName, draftsChanged, draftsOf, eventNamed, type EventDraft } from "./drafts.ts";
import type { AnyCommand, Part, Typed } from "./table-commands.ts";

type Next = Extract<Part, { type: "next" }>;

type NamedDraft = EventDraft & { name: string };

interface Gesture {
  commands: Typed[];
  /** Why the step itself is left out. */
  refusal?: Refusal;
  stored?(): unknown;
}

const isNext = (part: AnyCommand): part is Next => part.type === "next";
const isStep = ({ type }: AnyCommand): boolean => type === "next" || type === "start" || type === "hold";

/** The step that places a round takes the GM's choice in the panel, and the dice. */
function beforePlay(timeline: Timeline, parts: AnyCommand[]): Gesture {
  const { choices, dice: typed } = draftsOf(timeline.combat);
  const dice = diceDrafts(timeline);
  const declaring = [...choices].flatMap(([who, choice]) => {
    const sending = choice.toSend();
    if (sending) choices.delete(who);
    return sending ?? [];
  });
  const takesDice = timeline.view.phase === "declare" && Object.keys(dice).length > 0;
  if (takesDice) typed.clear();
  const steps = parts.map((part) => (takesDice && isNext(part) ? { ...part, dice: { ...dice, ...part.dice } } : part));
  return {
    commands: [...declaring.flatMap(({ commands }) => commands), ...steps],
    stored: () => Promise.all(declaring.map((each) => each.stored())),
  };
}

/** The events that a step ends. One that names none ends the whole of a stack that has been ticked. */
function endedBy({ view }: Timeline, { events, through }: Next, isTicked: (event: EventView) => boolean): EventView[] {
  if (events) return events.flatMap((id) => findIn(view.page.events, id) ?? []);
  const [moment = []] = through === "moment" ? momentsFrom(view.page.events, view.position) : [presentStack(view)];
  const awaited = moment.filter(isAwaited);
  return through === "moment" || awaited.some(isTicked) ? awaited : [...view.now];
}

/** Each draft with its event. A note whose event has gone, as after a new declaration, is for the present one. */
function drafted({ combat, view, page }: Timeline): Map<EventView, NamedDraft> {
  const found = [...draftsOf(combat).events].flatMap(([name, draft]) => {
    const event = eventNamed(name, (number) => (number === view.page.number ? view.page : page(number)));
    if (event) return [[event, { ...draft, name }] as const];
    return draft.note && view.now[0] ? [[view.now[0], { note: draft.note, name }] as const] : [];
  });
  return new Map(found);
}

/** Costs go before the step and results after it. What is for an event that is still to come stays a draft. */
function inPlay(timeline: Timeline, fight: Fight, parts: AnyCommand[]): Typed[] {
  const drafts = drafted(timeline);
  const isTicked = (event: EventView): boolean => !!drafts.get(event)?.hit;
  const step = timeline.view.phase === "play" ? parts.find(isNext) : undefined;
  const ended = step ? endedBy(timeline, step, isTicked) : [];
  const ticking = step?.hit === undefined && ended.some(isTicked);
  const missed = ticking ? presentStack(timeline.view).filter((each) => ended.includes(each)) : [];
  const costs: Typed[] = [];
  const results: Typed[] = [];
  let cost: string | undefined;
  for (const event of new Set([...missed, ...drafts.keys()])) {
    const { name, note, ...draft }: NamedDraft = drafts.get(event) ?? { name: "" };
    const ends = ended.includes(event);
    const isOver = ends || event.state === "played";
    const ticked = isOver && !(ends && step!.hit !== undefined) ? draft.hit : undefined;
    const hit = ticked ?? (missed.includes(event) && event.hit === undefined ? false : undefined);
    const result = defined({ hit, note: note?.trim() });
    if (Object.keys(result).length > 0) results.push({ type: "result", event: event.id, ...result });
    if (ends && ended.length === 1) cost = draft.cost;
    else if (ends && draft.cost) costs.push({ type: "cost", event: event.id, cost: draft.cost });
    if (isOver || Object.keys(draft).length === 0) draftsOf(timeline.combat).events.delete(name);
    else draftsOf(timeline.combat).events.set(name, draft);
  }
  if (!step || (!ticking && !cost)) return [...costs, ...parts, ...results];
  const first = defined<Typed>({ ...step, through: undefined, events: idsOf(ended), cost: step.cost ?? cost });
  const commands = [...costs, ...parts.map((part) => (part === step ? first : part)), ...results];
  if (step.through !== "round") return commands;
  // A ticked hit may spoil a spell, so the rest of the round is played after it, if any is left.
  const tried = attempt(() => ({ fight: performAll(fight, commands.map(readCommand)) }));
  return tried.ok && tried.fight.round.number !== fight.round.number ? commands : [...commands, step];
}

/** A corrected die goes first. The step follows, with its events under their new ids, if the same blow is still the present one. */
function afterDice(timeline: Timeline, fight: Fight, parts: AnyCommand[]): Gesture {
  const { combat, view } = timeline;
  const dice: Typed = { type: "dice", dice: diceDrafts(timeline) };
  draftsOf(combat).dice.clear();
  const tried = attempt(() => ({ fight: perform(fight, readCommand(dice)) }));
  if (!tried.ok) return { commands: [dice] };
  const after = viewOf(tried.fight, viewerOf(combat));
  const renamed = (id: string): string => {
    const event = findIn(view.page.events, id);
    return (event && eventNamed(draftName(view.page, event), () => after.page)?.id) ?? id;
  };
  const [present] = after.now;
  const stays = (id: string): boolean => findIn(after.page.events, renamed(id))?.moment === present?.moment;
  const named = parts.filter(isNext).flatMap(({ events = [] }) => events);
  if ((view.now[0] && renamed(view.now[0].id)) !== present?.id || !named.every(stays))
    return { commands: [dice], refusal: { code: "dieChangedOrder" } };
  const meant = parts.map((part): AnyCommand => {
    if (isNext(part)) return defined({ ...part, events: part.events?.map(renamed), hits: part.hits?.map(renamed) });
    return part.type === "hold" || part.type === "result" ? { ...part, event: renamed(part.event) } : part;
  });
  return { commands: [dice, ...inPlay({ ...timeline, view: after }, tried.fight, meant)] };
}

function gestureOf(timeline: Timeline, fight: Fight, parts: AnyCommand[]): Gesture {
  const { gm, phase } = timeline.view;
  if (phase === "play") {
    const corrects = gm && Object.keys(diceDrafts(timeline)).length > 0;
    return corrects ? afterDice(timeline, fight, parts) : { commands: inPlay(timeline, fight, parts) };
  }
  // A note on the last blow of the round before may be waiting too.
  const placing = gm ? beforePlay(timeline, parts) : { commands: parts };
  return { ...placing, commands: [...placing.commands, ...inPlay(timeline, fight, [])] };
}

/**
 * Takes the drafts that go with this command out of the store. `answered` puts them back if it was refused. Undefined if
 * it is no step, or nothing has been typed.
 */
export function withDrafts(
  combat: Combat.Implementation,
  command: AnyCommand,
): (Gesture & { answered(ok: boolean): unknown }) | undefined {
  const parts = command.type === "together" ? command.commands : [command];
  const stores: Map<string, unknown>[] = Object.values(draftsOf(combat));
  const timeline = parts.some(isStep) && stores.some(({ size }) => size > 0) && timelineOf(combat);
  if (!timeline) return undefined;
  const before = stores.map((store) => [...store]);
  const gesture = gestureOf(timeline, fightOf(combat)!, parts);
  if (gesture.commands.length === parts.length && gesture.commands.every((each, i) => each === parts[i]))
    return undefined;
  const answered = (ok: boolean): unknown => {
    if (!ok) stores.forEach((store, i) => before[i]!.forEach(([name, draft]) => store.set(name, draft)));
    draftsChanged.emit();
    return ok && gesture.stored?.();
  };
  return { ...gesture, answered };
}
