// Hears the game system's rolls, from its chat messages and its hooks.
import { speakerOf, type Speaker, type Use } from "../../systems/index.ts";
import { Queue } from "../../util/index.ts";
import { broadcast, onBroadcast } from "../authority/index.ts";
import { activeAdapter } from "../common/adapters.ts";
import { diceLanded, nextDiceLanded } from "../common/dice-so-nice.ts";
import { guarded } from "../common/errors.ts";
import { chosenAudience } from "../common/generation.ts";
import { setting } from "../common/settings.ts";
import { Signal } from "../common/signal.ts";
import { timelineOf } from "../common/timeline.ts";

export interface SeenRoll {
  /** The same on every client, and no other roll's. */
  id: string;
  speaker: Speaker;
  use: Use;
  user: User.Implementation;
}

/** Once for each roll, on every client, in the order made, and not before its dice have landed. */
export const rollSeen = new Signal<[SeenRoll]>();

const inOrder = new Queue();
const listens = (): boolean => setting("followRolls") && game.combats.some((combat) => !!timelineOf(combat));

/** Those in a fight whom the speaker may be. */
export const combatantsOf = ({ token, actor }: Speaker): Combatant.Implementation[] =>
  game.combats.contents.flatMap((combat) =>
    timelineOf(combat)
      ? combat.combatants.filter((each) => (token ? each.tokenId === token : !!actor && each.actorId === actor))
      : [],
  );

function withSheetFacts(roll: SeenRoll): SeenRoll {
  const actor = combatantsOf(roll.speaker)[0]?.actor;
  const item = actor?.items.get(String(roll.use.item));
  const harmless = (actor && item && activeAdapter().item?.(item, actor)?.harmless) || undefined;
  return { ...roll, use: { ...roll.use, harmless } };
}

function announce(rolls: SeenRoll[], landed?: Promise<void>): void {
  void guarded("a roll was not followed", () =>
    inOrder.add(async () => {
      await landed;
      for (const roll of rolls) rollSeen.emit(withSheetFacts(roll));
    }),
  );
}

/** Damage may be applied while its roll's dice are still in the air, and must not be heard of first. */
export const afterRolls = (work: () => void): void =>
  void guarded("a wound was not followed", () => inOrder.add(async () => work()));

/** What the adapter reads in a message, with who did it. */
export function usesIn(message: ChatMessage.Implementation): Pick<SeenRoll, "speaker" | "use">[] {
  const { token, actor } = message.speaker;
  return [activeAdapter().used?.(message) ?? []]
    .flat()
    .map(({ speaker = { token, actor }, ...use }) => ({ speaker, use }));
}

/** By message: its attacks' results as last announced, and how often it has been. */
const heard = new WeakMap<ChatMessage.Implementation, { results: string; times: number }>();

/** A module may put the attack roll into a card that is already in chat, and later change it. */
function hearMessage(message: ChatMessage.Implementation, userId: string): void {
  const [all, before, user] = [usesIn(message), heard.get(message), game.users.get(userId)];
  const attacks = all.filter(({ use }) => use.attack);
  const results = attacks.map(({ use }) => String(use.hit)).join();
  if (!user || (before && (!results || results === before.results))) return;
  const times = before ? before.times + 1 : 0;
  heard.set(message, { results, times });
  const isAlone = all.length === 1 && !before;
  const rolls = (before ? attacks : all).map(({ speaker, use }, i) => {
    if (message.whisper.length > 0 || message.blind) use.secret = true;
    if (before?.results) use.again = true;
    if (!isAlone) use.card ??= message.id!;
    return { id: isAlone ? message.id! : `${message.id}.${times}.${i}`, speaker, use, user };
  });
  if (rolls.length > 0) announce(rolls, diceLanded(message));
}

/** A system's own hook fires only on the client that rolled, so it is passed on to the others. */
function hearHook(uses: (Use & { actor: unknown; posts?: boolean })[]): void {
  const shared = uses.length > 1 ? foundry.utils.randomID() : undefined;
  for (const { actor, posts, ...use } of uses) {
    if (!(actor instanceof Actor)) continue;
    use.secret ??= chosenAudience() !== "all";
    use.card ??= shared;
    const roll = { id: foundry.utils.randomID(), speaker: speakerOf(actor)!, use };
    const landed = Promise.resolve(posts ? nextDiceLanded() : undefined).then(() => broadcast("used", roll));
    announce([{ ...roll, user: game.user }], landed);
  }
}

export function watchRolls(): void {
  Hooks.on("createChatMessage", (message, _options, userId) => void (listens() && hearMessage(message, userId)));
  Hooks.on("updateChatMessage", (message, changed, _options, userId) => {
    if ("rolls" in changed && heard.has(message) && listens()) hearMessage(message, userId);
  });
  for (const [hook, read] of Object.entries(activeAdapter().hooks?.() ?? {})) {
    // The type package cannot know a system's hooks.
    Hooks.on(hook as "ready", (...args: unknown[]) => void (listens() && hearHook([read(...args) ?? []].flat())));
  }
  onBroadcast("used", ({ id, speaker, use }, user) => {
    if (listens()) announce([{ id: String(id).slice(0, 40), speaker: Object(speaker), use: Object(use), user }]);
  });
}
