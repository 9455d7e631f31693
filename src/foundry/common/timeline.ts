// What the views read. Nothing here writes, and all of it is as this user may know it.
import {
  GM,
  attempt,
  historyOf,
  lastOfRoundBefore,
  lastSeen,
  pageOf,
  previewCost,
  previewDeclaration,
  readCastingTime,
  viewOf,
  type EventView,
  type FightView,
  type HistoryLine,
  type Landing,
  type Outcome,
  type Page,
  type Refusal,
  type Variant,
} from "../../engine/index.ts";
import {
  back,
  backedOver,
  stopsAhead,
  undoTarget,
  unnamedIn,
  type Journal,
  type Unnamed,
} from "../../history/index.ts";
import { findIn } from "../../util/index.ts";
import { keysSought } from "./keys.ts";
import { Signal } from "./signal.ts";
import { withSpellTime } from "./spells.ts";
import { journalOf, storedOf } from "./stored.ts";
import { viewerOf } from "./viewer.ts";

export interface Timeline {
  combat: Combat.Implementation;
  view: FightView;
  /** For the GM: the type of the command that Undo would take back. */
  undoes?: string;
  canRedo: boolean;
  /** For the GM: the fight's own copy of the rules last chosen, which may be waiting for the next round. */
  variant?: Variant;
  canGoBack(): boolean;
  /** For the GM, after Back: the result, if any, that Next would give the present event again, and whether it passes several stops. */
  goneBack(): (Pick<EventView, "hit" | "note"> & { far?: true }) | undefined;
  page(number: number): Page | undefined;
  lastOfRoundBefore(): EventView | undefined;
  history(number: number): HistoryLine[];
  /** The line for the newest roll or wound. */
  lastSeen(): HistoryLine | undefined;
  /** For the GM: how many rolls and wounds have been seen since going back over rulings. */
  unrecorded: number;
  preview(who: string, declaration: Record<string, unknown>, nextRound?: boolean): Outcome<{ landings: Landing[] }>;
  previewCost(event: string, cost?: unknown): Outcome<{ next?: EventView }>;
}

function resultAfterBack(journal: Journal): ReturnType<Timeline["goneBack"]> {
  const { head } = journal;
  const [next] = stopsAhead(journal);
  if (!next) return undefined;
  const { number, marker } = head.value.fight.round;
  const { hit, note } = findIn(pageOf(next.value.fight, GM, number)?.events ?? [], marker) ?? {};
  return { hit, note, far: backedOver(journal)[0]!.command.far };
}

/** A casting time's dice are rolled only when it is declared. Until then, each counts as 1. */
function withLeastRoll(declaration: Record<string, unknown>): Record<string, unknown> {
  const read = attempt(() => ({ time: readCastingTime(declaration.time) }));
  return read.ok ? { ...declaration, time: read.time.replace(/(?<=\d)d\d+/g, "") } : declaration;
}

/** Undefined for an encounter that does not use the timeline. */
export function timelineOf(combat: Combat.Implementation | null | undefined): Timeline | undefined {
  const stored = combat && storedOf(combat);
  if (!combat || stored?.state !== "on") return undefined;
  const { head, versions } = stored.journal;
  const { fight } = head.value;
  const viewer = viewerOf(combat);
  return {
    combat,
    view: viewOf(fight, viewer),
    undoes: viewer.gm && undoTarget(versions, head) ? head.command.type : undefined,
    canRedo: viewer.gm && head.tip !== undefined,
    variant: viewer.gm ? (fight.nextRules ?? fight.round.rules) : undefined,
    canGoBack: () => viewer.gm && !!back(stored.journal),
    goneBack: () => (viewer.gm ? resultAfterBack(stored.journal) : undefined),
    page: (number) => pageOf(fight, viewer, number),
    lastOfRoundBefore: () => lastOfRoundBefore(fight, viewer),
    history: (number) => historyOf(fight, viewer, number),
    lastSeen: () => lastSeen(fight, viewer),
    unrecorded: (viewer.gm && head.value.unrecorded?.length) || 0,
    preview: (who, declaration, nextRound) => {
      const rules = (nextRound && fight.nextRules) || fight.round.rules;
      const timed = withSpellTime(combat.combatants.get(who), declaration, rules);
      return previewDeclaration(fight, viewer, who, withLeastRoll(timed), nextRound);
    },
    previewCost: (event, cost) => previewCost(fight, viewer, event, cost),
  };
}

/** For a GM, if the key to some of the fight is lost: the secrets that are still to be played. */
export async function lostSecrets(combat: Combat.Implementation): Promise<Unnamed[] | undefined> {
  if (journalOf(combat)?.sealer.lacksKey) await keysSought();
  const journal = journalOf(combat);
  return journal?.sealer.lacksKey ? unnamedIn(journal.head.value.fight) : undefined;
}

/** Why an encounter's stored fight cannot be used, if it cannot. */
export function problemOf(combat: Combat.Implementation): Refusal | undefined {
  const stored = storedOf(combat);
  return stored.state === "broken" ? stored.problem : undefined;
}

/**
 * Emitted when what a view of an encounter shows may have changed: the `fight` itself (or its end), or only the `looks` of
 * its creatures, such as images, effects and hit points. It is never emitted for an encounter that has no stored fight.
 */
export const timelineChanged = new Signal<[combat: Combat.Implementation, what: "fight" | "looks"]>();
