// Prompts the GM for a side's morale as it takes losses. Nothing is rolled.
import { isIn, type CreatureView, type SideView } from "../../engine/index.ts";
import { figuresOf, MODULE_ID, say, send, setting, words, type Timeline } from "../../foundry/index.ts";
import { findIn, groupBy, own } from "../../util/index.ts";
import { nameOfLike } from "../shared/index.ts";

const MOST_STACKS = 3;

/** By side: the losses at which the GM last answered, for one encounter. */
function answered({ combat }: Timeline): Record<string, number> {
  const [id, sides] = JSON.parse(setting("moraleAnswered")) as [string?, Record<string, number>?];
  return (id === combat.id && sides) || {};
}

/** Players decide for their own characters. */
const wavering = ({ members }: SideView): CreatureView[] => members.filter((each) => isIn(each) && !each.played);

/** The dead count even if their tokens have been cleared away. */
function lossesOf({ view }: Timeline, side: SideView): { lost: number; of: number } {
  const all = view.creatures.filter((each) => each.side === side.id && (!each.left || each.out !== undefined));
  return { lost: all.filter((each) => !isIn(each)).length, of: all.length };
}

function isDue(timeline: Timeline, side: SideView): boolean {
  const { lost, of } = lossesOf(timeline, side);
  const since = own(answered(timeline), side.id) ?? 0;
  const thresholds = [setting("moraleLosses"), Math.ceil((of * setting("moraleShare")) / 100)];
  return wavering(side).length > 0 && thresholds.some((count) => count > since && count <= lost);
}

export interface MoraleContext {
  side: string;
  question: string;
  /** One with no `like` is the whole side. */
  stacks: { like: string; text: string }[];
}

export function moraleContext(timeline: Timeline): MoraleContext | undefined {
  const side = setting("morale") ? timeline.view.sides.find((each) => isDue(timeline, each)) : undefined;
  if (!side) return undefined;
  const stacks = [...groupBy(wavering(side), ({ like }) => like)].map(([like, members]) => {
    const combatant = timeline.combat.combatants.get(members[0]!.id);
    const morale = combatant && figuresOf(combatant).morale;
    const name = nameOfLike(members);
    return { like, text: morale === undefined ? name : say("BLOW.morale.figure", { name, morale }) };
  });
  const whole = stacks.length > 1 ? [{ like: "", text: say("BLOW.morale.all") }] : [];
  return {
    side: side.id,
    question: say("BLOW.morale.question", { side: words.side(side), ...lossesOf(timeline, side) }),
    stacks: [...stacks.slice(0, MOST_STACKS), ...whole],
  };
}

/** `reason` puts one stack out, or with no `like` the whole side. Without it, the side stands until its next threshold. */
export async function answerMorale(timeline: Timeline, { side: id = "", like, reason }: DOMStringMap): Promise<void> {
  const side = findIn(timeline.view.sides, id);
  if (!side) return;
  if (reason) {
    const who = wavering(side).flatMap((each) => (!like || each.like === like ? each.id : []));
    await send(timeline.combat, { type: "out", who, reason: say(`BLOW.ruling.reason.${reason}`) });
    return;
  }
  const sides = { ...answered(timeline), [id]: lossesOf(timeline, side).lost };
  await game.settings.set(MODULE_ID, "moraleAnswered", JSON.stringify([timeline.combat.id, sides]));
}
