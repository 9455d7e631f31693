// A weapon or spell used in the game system marks its event as made, with the result if there is one.
import { fold, isTimed, type EventView } from "../../engine/index.ts";
import { say, setting, sheetItemsOf, timelineOf, words, type Timeline, type Typed } from "../../foundry/index.ts";
import type { SheetItem, Use } from "../../systems/index.ts";
import { defined, findIn } from "../../util/index.ts";
import { offer } from "../shared/index.ts";
import { inOrder, labelOf, nameOf, recentOf, record, recording, stopKey } from "./recording.ts";
import { eventForItemUse, rollsFor, type ItemUse } from "./which-blow.ts";

/** Who used it: a token, or else an actor, which may stand for several. */
export interface Speaker {
  token?: string | null;
  actor?: string | null;
}

function targetOf({ combat }: Timeline, event: EventView, use: Use, user: User.Implementation): string | undefined {
  const named = (uuid: unknown): string[] =>
    combat.combatants
      .filter(({ token, actor }) => !!uuid && [token?.uuid, actor?.uuid].includes(uuid as string))
      .map(({ id }) => id!);
  const [first, second] = user.targets;
  // The user's own target may be an old one, so it only fills a gap.
  const found = use.target || event.target || second ? named(use.target) : named(first?.document.uuid);
  return found.length === 1 ? found[0] : undefined;
}

function commandsFor(timeline: Timeline, event: EventView, use: Use, user: User.Implementation): Typed[] {
  // A system gives a spell whatever is still targeted from the last blow. One that was meant has been aimed already.
  const isAimed = !use.attack && isTimed(event.action) && setting("followTargets");
  const target = isAimed ? undefined : targetOf(timeline, event, use, user);
  if (!use.attack) return recording(timeline.view, event, defined({ target }), event.kind === "begin");
  const [before, all] = [event.rolls ?? 0, rollsFor(event)];
  const anew = !use.again && before < all;
  // A routine hits if any part of it does.
  const keepsHit = event.hit && all > 1 && !use.hit;
  const rolls = Math.max(1, before + Number(anew));
  return recording(timeline.view, event, defined({ rolls, ...(!keepsHit && { hit: use.hit, target }) }), rolls >= all);
}

/** The same for a name and for its markup. */
const lettersOf = (name: unknown): string => String(name).replace(/&#?\w+;|[^\p{L}\p{N}]/gu, "");

function itemUseOf(users: Combatant.Implementation[], use: Use): ItemUse | undefined {
  const items = sheetItemsOf(users[0]!);
  const named = ({ name, action }: SheetItem): boolean => isTimed(action) && lettersOf(name) === lettersOf(use.spell);
  const gear = use.spell ? items.find(named) : findIn(items, String(use.item));
  if (!gear && !use.attack) return undefined;
  const isFor = ({ kind, action, item, label = "" }: EventView): boolean => {
    if (!gear || !isTimed(gear.action)) return kind === "blow";
    return (
      isTimed(action) && (item === gear.id || fold(label) === fold(gear.name)) && !(use.attack && kind === "begin")
    );
  };
  return { ...use, fits: (event) => users.some(({ id }) => id === event.who) && isFor(event) };
}

function ask(asked: Timeline, events: EventView[], who: string, use: Use, user: User.Implementation): void {
  const result = use.hit === undefined ? "attack" : use.hit ? "hit" : "miss";
  const choices = events.map((event) => ({
    label: say(event.rolls ? "BLOW.reports.again" : "BLOW.reports.at", {
      blow: labelOf(asked.view, event),
      time: words.time(event, asked.view.page.rules),
    }),
    commands: commandsFor(asked, event, use, user),
  }));
  const state = ({ view }: Timeline): string =>
    [stopKey(view), ...events.map(({ id }) => findIn(view.page.events, id)?.rolls)].join();
  const text = say(`BLOW.reports.rolled.${result}`, { who });
  offer(asked.combat, "roll", (timeline) => state(timeline) === state(asked) && { text, choices });
}

async function reportIn(
  timeline: Timeline,
  { token, actor }: Speaker,
  use: Use,
  user: User.Implementation,
): Promise<void> {
  const { combat, view } = timeline;
  const owned = combat.combatants.filter((each) => each.testUserPermission(user, "OWNER"));
  const users = owned.filter((each) => (token ? each.tokenId === token : !!actor && each.actorId === actor));
  const itemUse = users.length > 0 && itemUseOf(users, use);
  if (!itemUse) return;
  const { sure, unsure } = eventForItemUse(view, recentOf(timeline), itemUse, setting("moveOn"));
  if (sure) return record(timeline, sure, commandsFor(timeline, sure, use, user));
  // A GM often rolls for a whole mob from the one sheet that is open.
  const alike = view.now.filter(
    ({ who, kind, made }) =>
      use.attack && kind === "blow" && !made && combat.combatants.get(who ?? "")?.actorId === users[0]!.actorId,
  );
  const events = [...new Set([...alike, ...unsure])];
  if (events.length > 0) ask(timeline, events, nameOf(view, users[0]!.id) ?? "", use, user);
}

export function reportUse(speaker: Speaker, use: Use, user: User.Implementation): Promise<void> {
  return inOrder.add(async () => {
    for (const combat of game.combats) {
      const timeline = timelineOf(combat);
      if (timeline) await reportIn(timeline, speaker, use, user);
    }
  });
}
