// What Foundry's own rows offer, for a creature or a stack.
import {
  isDefeated,
  isHidden,
  isSecret,
  markDefeated,
  notify,
  say,
  send,
  shownEffects,
  type Timeline,
} from "../../foundry/index.ts";
import { groupBy } from "../../util/index.ts";
import { combatantsOf, counted } from "../shared/index.ts";

const MOST_EFFECTS = 4;

export interface RowTools {
  /** For the GM. */
  marks?: { hidden: boolean; defeated: boolean };
  mayPing: boolean;
  effects?: { icons: string[]; more: number; names: string };
  resource?: string;
}

type Combatants = readonly Combatant.Implementation[];

/** A stack has all of its members' effects, each with how many have it. */
function effectsOf(all: Combatants): RowTools["effects"] {
  const shown = all
    .flatMap(({ actor }) => (actor ? shownEffects(actor) : []))
    .filter(({ img, statuses }) => img && !statuses.has(CONFIG.specialStatusEffects.DEFEATED));
  const effects = [...groupBy(shown, ({ name }) => name)];
  if (effects.length === 0) return undefined;
  const named = ([name, { length: count }]: (typeof effects)[number]): string =>
    all.length > 1 ? counted(name, count) : name;
  return {
    icons: effects.slice(0, MOST_EFFECTS).map(([, [first]]) => first!.img!),
    more: Math.max(0, effects.length - MOST_EFFECTS),
    names: effects.map(named).join(", "),
  };
}

function resourceOf(combatant: Combatant.Implementation): string | undefined {
  return combatant.testUserPermission(game.user, "OBSERVER") ? combatant.resource?.toString() : undefined;
}

export function rowToolsOf({ combat, view }: Timeline, ids: readonly string[]): RowTools {
  const all = combatantsOf(combat, ids);
  const [first] = all;
  if (!first) return { mayPing: false };
  return {
    marks: view.gm ? { hidden: all.every(isHidden), defeated: all.every(isDefeated) } : undefined,
    mayPing: !!first.sceneId && first.sceneId === canvas?.scene?.id && game.user.hasPermission("PING_CANVAS"),
    effects: effectsOf(all),
    resource: all.length === 1 ? resourceOf(first) : undefined,
  };
}

/** A hidden token hides its creature too, so revealing takes both marks off. */
export async function toggleHidden(combat: Combat.Implementation, all: Combatants): Promise<void> {
  const hidden = !all.every(isHidden);
  const changes = all.filter((each) => each.hidden !== hidden).map(({ id }) => ({ _id: id!, hidden }));
  if (changes.length > 0) await combat.updateEmbeddedDocuments("Combatant", changes);
  if (!hidden) await Promise.all(all.flatMap(({ token }) => (token?.hidden ? token.update({ hidden }) : [])));
  if (!hidden && all.some(isSecret)) notify("info", say("BLOW.sync.secretToken"));
}

/** Foundry's marks are set one by one, so a stack goes by a command, which is one Undo. */
export async function toggleDefeated(combat: Combat.Implementation, all: Combatants): Promise<void> {
  const defeated = !all.every(isDefeated);
  if (all.length === 1) return markDefeated(all[0]!, defeated);
  const who = all.map(({ id }) => id!);
  await send(combat, defeated ? { type: "out", who, reason: "dead" } : { type: "in", who });
}

export async function ping(all: Combatants): Promise<void> {
  const tokens = all.flatMap(({ token }) => (token?.object?.visible ? token.object : []));
  if (tokens.length === 0) notify("warn", say("BLOW.tracker.tokenUnseen"));
  await Promise.all(tokens.map(({ center }) => canvas?.ping(center)));
}
