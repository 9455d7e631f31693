// Notices when a creature's hit points change, whoever changed them, and turns that into an observation.
import type { Wound } from "../../engine/index.ts";
import { creatureFigures, type Adapter, type CreatureFigures, type WoundSource } from "../../systems/index.ts";
import { defined } from "../../util/index.ts";
import { writerLock } from "../authority/index.ts";
import { activeAdapter } from "../common/adapters.ts";
import { isOurChange } from "../common/hit-points.ts";
import { inPlay } from "../common/in-play.ts";
import { fightOf } from "../common/stored.ts";
import { timelineChanged } from "../common/timeline.ts";
import { afterRolls } from "./rolls.ts";
import { onlyOne, report, speaksAs } from "./sightings.ts";
import { woundSourceOf } from "./wound-sources.ts";

/** What the client that updates an actor adds to the update's options, so that every client knows it by the same id. */
export interface WoundStamp {
  id: string;
  /** One update can be of several actors. */
  sources: (WoundSource & { actor: string })[];
  /** It is an ongoing effect's doing, which we applied. */
  ours?: boolean;
}

interface Seen {
  figures: CreatureFigures;
  /** Figures from another actor, or read by another adapter, cannot be compared. */
  actor?: string | null;
  adapter: Adapter;
  /** The game system would spoil the spell itself. After the wound it has forgotten the cast, so this is noted before. */
  spoils: boolean;
}

const lastSeen = new WeakMap<Combatant.Implementation, Seen>();
const measured = new WeakSet<Combat.Implementation>();

/** Temporary hit points count. Those that come or go with the maximum, as with a boon, are neither wound nor healing. */
function changeBetween(before: CreatureFigures, now: CreatureFigures): Wound | undefined {
  const lost = (before.hitPoints ?? NaN) - (now.hitPoints ?? NaN);
  const temporary = (before.temporaryHitPoints ?? 0) - (now.temporaryHitPoints ?? 0);
  const shrunk = (before.maxHitPoints ?? NaN) - (now.maxHitPoints ?? NaN) || 0;
  // The points may be cut down to the new maximum by a later write.
  const isWhole = now.hitPoints! - (now.temporaryHitPoints ?? 0) === now.maxHitPoints;
  const damage = isWhole ? temporary : Math.max(lost - Math.max(0, shrunk), Math.min(lost, temporary));
  const amount = Math.ceil(lost > 0 ? damage : Math.min(0, shrunk) - lost);
  if (!(amount > 0)) return undefined;
  const kind = lost > 0 ? "wound" : "healing";
  return { kind, amount, left: Math.ceil(now.hitPoints!), temporary: Math.abs(temporary) >= amount || undefined };
}

function sourceIn(combat: Combat.Implementation, { roll, speaker, item }: WoundSource = {}): Wound["source"] {
  const who = speaker && onlyOne(combat, speaksAs(speaker));
  return roll || who ? defined({ roll, who, item }) : undefined;
}

/** A change that no update of the actor accounts for has no id, so only the writer sends it. */
function measure(combatant: Combatant.Implementation, stamp?: WoundStamp, by?: string): void {
  const { actor, parent } = combatant;
  const [adapter, before] = [activeAdapter(), lastSeen.get(combatant)];
  const figures = actor && combatant.isOwner ? creatureFigures(actor, adapter) : {};
  lastSeen.set(combatant, { figures, actor: actor?.id, adapter, spoils: !!actor && !!adapter.spoilsSpell?.(actor) });
  const change = before?.adapter === adapter && before.actor === actor?.id && changeBetween(before.figures, figures);
  if (!change || stamp?.ours || !actor || !parent || !(stamp || writerLock.isHeld)) return;
  if (inPlay((each) => each.actor?.uuid === actor.uuid)[0] !== combatant) return;
  const saw = defined({
    id: stamp ? `${stamp.id}${actor.token?.id ?? actor.id}` : foundry.utils.randomID(),
    who: combatant.id!,
    ...change,
    source: sourceIn(
      parent,
      stamp?.sources.find((each) => each.actor === actor.uuid),
    ),
    spoils: (change.kind === "wound" && before.spoils) || undefined,
  });
  afterRolls(() => report(parent, saw, by));
}

const combatantsOf = ({ uuid }: Actor.Implementation): Combatant.Implementation[] =>
  game.combats
    .filter((combat) => !!fightOf(combat))
    .flatMap(({ combatants }) => combatants.filter(({ actor }) => actor?.uuid === uuid));

/** Call it before anything else listens for an actor's update. */
export function watchWounds(): void {
  Hooks.on("preUpdateActor", (actor, _changed, options) => {
    if (combatantsOf(actor).length === 0) return;
    const source = woundSourceOf(actor);
    const others = options.blowByBlow?.sources.filter((each) => each.actor !== actor.uuid) ?? [];
    const sources = source ? [...others, { ...source, actor: actor.uuid }] : others;
    options.blowByBlow = { id: foundry.utils.randomID(8), sources, ...(isOurChange(actor) && { ours: true }) };
  });
  Hooks.on("updateActor", (actor, _changed, options, userId) => {
    for (const combatant of combatantsOf(actor)) measure(combatant, options.blowByBlow, userId);
  });
  timelineChanged.listen((combat, what) => {
    if (what === "fight" && measured.has(combat)) return;
    measured.add(combat);
    for (const combatant of combat.combatants) measure(combatant);
  });
}
