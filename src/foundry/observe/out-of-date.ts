// Notices an adapter that no longer understands its game system, and one that turns out to after all.
import { written } from "../authority/index.ts";
import { activeAdapter } from "../common/adapters.ts";
import { isDoubted, storedTrust, storeTrust } from "../common/reporting.ts";
import { setting } from "../common/settings.ts";
import { timelineOf } from "../common/timeline.ts";
import { combatantsOf, rollSeen, usesIn } from "./rolls.ts";

/** One alone may well be a saving throw. */
const LEAST_UNREAD = 2;

/** A d20, rolled for a creature whose blow the marker is at. Some systems have the roll only in the card's markup. */
function looksLikeAttack({ speaker, rolls, content = "" }: ChatMessage.Implementation): boolean {
  const isStriking = ({ id, parent }: Combatant.Implementation): boolean =>
    !!timelineOf(parent)?.view.now.some(({ who, kind }) => who === id && kind === "blow");
  const hasD20 = [content, ...rolls.map(({ formula }) => formula)].some((text) => /\b\d?d20\b/.test(text));
  return hasD20 && combatantsOf(speaker).some(isStriking);
}

export function watchAdapter(): void {
  const isWatched = (): boolean => game.user.isActiveGM && setting("followRolls") && !!activeAdapter().tells;
  let round = { unread: 0, understood: false };
  let told = false;

  async function doubt(why: "newer" | "unread"): Promise<void> {
    const format = { system: game.system.title, version: game.system.version };
    if (!told && !storedTrust()) ui.notifications.warn(`BLOW.sheet.outOfDate.${why}`, { format, permanent: true });
    told = true;
    if (storedTrust() !== "doubted") await storeTrust("doubted");
  }

  Hooks.on("createChatMessage", (message) => {
    if (isWatched() && looksLikeAttack(message) && usesIn(message).length === 0) round.unread++;
  });
  rollSeen.listen(async ({ use }) => {
    if (!use.attack || !isWatched()) return;
    round.understood = true;
    if (isDoubted() && (use.hit !== undefined || activeAdapter().tells === "rolls")) await storeTrust("proved");
  });
  written.listen(async (_combat, { notifications }) => {
    if (!isWatched()) return;
    if (isDoubted() && !storedTrust()) return doubt("newer");
    if (!notifications.some(({ type }) => type === "endRound")) return;
    const { unread, understood } = round;
    round = { unread: 0, understood: false };
    if (unread >= LEAST_UNREAD && !understood) await doubt("unread");
  });
}
