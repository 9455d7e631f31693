// What the bar shows: one question, the present stop with the buttons that it needs, and any notices.
import { common, findIn } from "../../util/index.ts";
import {
  approx,
  canHold,
  engagementAt,
  isPulse,
  lateIn,
  mayLast,
  ownStop,
  presentStack,
  runOf,
  willAct,
  withFeetOf,
  type EventView,
  type FightView,
} from "../../engine/index.ts";
import { eventDraft, reportsHits, say, words, type Timeline } from "../../foundry/index.ts";
import { isInstantSpell } from "../conditions/index.ts";
import { isDeclaring, sideDice } from "../declare/index.ts";
import { creatureNames, currentOffers, keyFor, type Optional } from "../shared/index.ts";
import { conditionButtons } from "./aftermath.ts";
import { button, those, type Button, type Notice } from "./buttons.ts";
import { justPlayed, names } from "./current-stop.ts";
import { noticesOf } from "./notices.ts";
import { boxesOf, tickedText, type Box } from "./stack.ts";
import { partsLeft, unrolled } from "./system-roll.ts";

export type Texts = Partial<Record<"who" | "deed" | "result", string>>;

/** The main row. `before` stands ahead of the dice. */
interface Main {
  texts: Texts;
  buttons: Button[];
  before?: Button[];
  boxes?: Optional<Box[]>;
  cost?: Optional<ReturnType<typeof costOf>>;
  dice?: Optional<ReturnType<typeof sideDice>>;
}

/** Where the next blow falls at the cost typed so far, or why that is no cost. */
function costOf(timeline: Timeline, event: EventView) {
  const { rules } = timeline.view.page;
  const value = eventDraft(timeline, event).cost;
  const usual = timeline.previewCost(event.id);
  const preview = value ? timeline.previewCost(event.id, value.trim()) : usual;
  const next = preview.ok && preview.next && say("BLOW.ruling.nextBlow", { time: words.time(preview.next, rules) });
  return {
    event: event.id,
    value,
    usual: usual.ok && usual.next ? Math.abs(approx(usual.next.time) - approx(event.time)) : "",
    wrong: !preview.ok,
    line: preview.ok ? next || (rules.clock.down ? say("BLOW.ruling.noMoreBlows") : "") : words.cause(preview.refusal),
  };
}

/** A routine that is under way is told part by part, in place of its name. */
function textsOf({ creatures }: FightView, event: EventView): Texts {
  const { parts, outcomes, made, kind } = event;
  const who = words.who(event, creatures);
  if (parts && outcomes)
    return { who, result: outcomes.map((each) => words.outcome(each, event, creatures)).join(" · ") };
  const result = words.outcomes(event, creatures) || (made && kind === "blow" ? say("BLOW.words.rolled") : "");
  return { who, deed: words.aimed(event, creatures), result };
}

function stopTexts(timeline: Timeline, stop: readonly EventView[]): Texts {
  const { view } = timeline;
  const [first] = stop as [EventView];
  if (stop.length === 1) return textsOf(view, first);
  if (first.kind === "ongoing") return { who: names(stop, view) };
  if (stop.some(({ feet }) => feet !== first.feet)) return { who: say("BLOW.ruling.pulse") };
  // A run of pulses is one move, whatever each mover has declared.
  const deed =
    common(stop, (event) => words.aimed(event, view.creatures)) ??
    words.deed(isPulse(first) ? { ...first, action: undefined } : first);
  const result = tickedText(timeline, stop);
  return { who: names(stop, view), deed: result ? "" : deed, result };
}

/** It is always bright for a player. For the GM it is bright only at a foe's blow, and only until they tick a box. */
function rollButton(timeline: Timeline, stop: readonly EventView[]): Button | false {
  const { gm, creatures } = timeline.view;
  const rest = unrolled(timeline);
  const [first] = rest;
  if (!first) return false;
  const bright = !gm || (first.kind === "blow" && !findIn(creatures, first.who)?.played && !tickedText(timeline, stop));
  const key = rest.length === stop.length ? "rollAll" : rest.length > 1 ? "rollRest" : "rollLast";
  const part = first.parts && partsLeft(first)[0];
  const label =
    stop.length > 1 ? say(`BLOW.ruling.${key}`, { count: rest.length }) : part && say("BLOW.ruling.rollPart", { part });
  return button("roll", { bright, label });
}

function atStop(timeline: Timeline): Main {
  const { view } = timeline;
  const { gm } = view;
  const own = ownStop(view);
  const stop = withFeetOf(runOf(view), gm ? presentStack(view) : own);
  const event = stop.length === 1 ? stop[0] : undefined;
  const roll = rollButton(timeline, stop);
  const { engages, disengages } = (event && engagementAt(view, event)) || {};
  const systemSays = event && reportsHits() && roll;
  const asks = gm && event?.kind === "blow" && event.hit === undefined && !systemSays;
  const buttons = gm && conditionButtons(stop);
  if (buttons) return { texts: stopTexts(timeline, stop), buttons };
  return {
    texts: stopTexts(timeline, stop),
    boxes: stop.length > 1 && stop[0]!.kind === "blow" && boxesOf(timeline, stop),
    cost: own.length === 1 && own[0]!.costs && costOf(timeline, own[0]!),
    buttons: those(
      // The GM, who can declare anew, has Engage only for a lone mover.
      engages && (!gm || (isPulse(event!) && !event!.targetOut)) && button("engage"),
      disengages && !gm && button("disengage"),
      event && !gm && canHold(event) && button("hold"),
      event && gm && mayLast(event) && !isInstantSpell(timeline, event) && button("affects"),
      asks && button("hit"),
      asks && button("miss"),
      roll,
      button(gm ? "next" : "done", { bright: !roll || !roll.bright }),
    ),
  };
}

function gmDeclaring(timeline: Timeline, scope: string): Main {
  const { view } = timeline;
  const by = view.page.rules.dice?.by;
  const late = lateIn(view);
  const allReady = view.creatures.every((each) => each.ready || each.casting || !willAct(each));
  const rolls = view.wantsDice.length > 0;
  const step = !rolls ? "goOn" : by === "combatant" && Object.keys(view.page.dice).length > 0 ? "rollRest" : "roll";
  const label = say(`BLOW.declare.step.${view.phase === "setup" ? "start" : step}`);
  return {
    texts: {
      deed: late.length
        ? say("BLOW.declare.waitingFor", { who: creatureNames(late) })
        : say(allReady ? "BLOW.declare.allReady" : "BLOW.declare.nobodyLate"),
    },
    before: those(late.length > 0 && button("remind")),
    dice: view.phase === "declare" && by === "side" && sideDice(timeline, scope),
    buttons: [button("next", { bright: true, label, icon: rolls && view.phase === "declare" ? "dice" : "play" })],
  };
}

function playerDeclaring({ view, combat }: Timeline): Main | undefined {
  if (!view.creatures.some((each) => each.mine && willAct(each))) return undefined;
  const late = lateIn(view).filter(({ mine }) => mine);
  const dice = view.phase === "declare" && view.page.rules.dice?.by === "combatant" ? view.wantsDice.length : 0;
  const label = say(dice > 1 ? "BLOW.declare.rollMyDice" : "BLOW.declare.rollMyDie");
  return {
    texts: {
      deed: late.length ? say("BLOW.declare.toDeclare", { who: creatureNames(late) }) : say("BLOW.declare.declaredAll"),
    },
    buttons: those(
      // An open panel has the bright button.
      !isDeclaring(combat) && button("declare", { bright: late.length > 0 }),
      dice > 0 && button("rollDice", { label, bright: late.length === 0 }),
    ),
  };
}

/** A player's latest result stays in view, although the marker may have moved on at their roll. */
function ownResult(timeline: Timeline): Texts | undefined {
  const { view } = timeline;
  const isOver = ({ mine, state }: EventView): boolean => mine && state === "played";
  const last = view.page.events.findLast(isOver) ?? those(justPlayed(timeline)).find(isOver);
  const texts = last && textsOf(view, last);
  return texts?.result ? texts : undefined;
}

function mainOf(timeline: Timeline, scope: string): Main | undefined {
  const { view } = timeline;
  if (view.phase !== "play") return view.gm ? gmDeclaring(timeline, scope) : playerDeclaring(timeline);
  if (ownStop(view).length > 0) return atStop(timeline);
  if (view.gm) return { texts: { deed: say("BLOW.ruling.roundOver") }, buttons: [button("next", { bright: true })] };
  const texts = ownResult(timeline);
  return texts && { texts, buttons: [] };
}

/** `turnedTo` is the key of the question that the user has turned to. Without it, the oldest is put. */
function questionOf(timeline: Timeline, turnedTo: string | undefined) {
  const all = currentOffers(timeline).filter(({ choices }) => choices);
  const at = Math.max(
    0,
    all.findIndex(({ key }) => key === turnedTo),
  );
  const count = all.length > 1 && say("BLOW.ruling.questions", { nth: at + 1, count: all.length });
  return all[at] && { ...all[at], count, following: all[(at + 1) % all.length]!.key };
}

/** The context of `templates/ruling/bar.hbs`, and its words. */
export interface BarContext extends Partial<Main> {
  scope: string;
  main: boolean;
  question: ReturnType<typeof questionOf>;
  notices: Notice[];
  /** What the last roll, wound or target was recorded as. */
  understood?: string;
  /** The keys that lead to the bar, and from it to the tracker. */
  keys: Record<"bar" | "tracker", string>;
}

const keyHint = (to: string): string => keyFor(to) && say(`BLOW.ruling.keyTo.${to}`, { key: keyFor(to) });

/** Undefined while this user has nothing to see or do. */
export function barContext(timeline: Timeline, scope: string, turnedTo?: string): BarContext | undefined {
  const { view, undoes } = timeline;
  const main = mainOf(timeline, scope);
  const question = questionOf(timeline, turnedTo);
  const notices = noticesOf(timeline);
  const isBusy = view.phase !== "play" || ownStop(view).length > 0;
  const earlier = !view.gm && isBusy && justPlayed(timeline)?.mine && ownResult(timeline);
  if (earlier)
    notices.push({
      kind: "result",
      icon: "check",
      text: say(earlier.deed ? "BLOW.ruling.ownResult" : "BLOW.ruling.ownParts", earlier),
      buttons: [],
    });
  const understood = currentOffers(timeline).findLast(({ choices }) => !choices)?.text;
  if (!main && !question && !understood && notices.length === 0) return undefined;
  const tools = view.gm ? [button("undo", { disabled: !undoes }), button("menu")] : [];
  const buttons = [...(main?.buttons ?? []), ...tools];
  const keys = { bar: keyHint("bar"), tracker: keyHint("tracker") };
  return { ...main, buttons, main: !!main, scope, question, notices, understood, keys };
}
