import type { Fight } from "../../../engine/index.ts";
import { Queue } from "../../../util/index.ts";
import { beforeDiceCount, relay, written, type Rolled } from "../../authority/index.ts";
import { diceLanded, showsDice } from "../../common/dice-so-nice.ts";
import { guarded } from "../../common/errors.ts";
import { chosenAudience } from "../../common/generation.ts";
import { isSample } from "../../common/sample.ts";
import { setting } from "../../common/settings.ts";
import { onlookerOf, viewerOf } from "../../common/viewer.ts";
import { hideIfForPlayers, openCard, postCards, type Step } from "./post.ts";

export { postToGMs } from "./post.ts";

const SETTING_FOR = {
  landing: "chatLanding",
  spoiled: "chatSpoiled",
  stands: "chatSpoiled",
  ended: "chatEnded",
  endRound: "chatSummary",
} as const;
const hasCard = (type: string): type is keyof typeof SETTING_FOR => Object.hasOwn(SETTING_FOR, type);

// Cards keep the order of their steps, and no step waits for one.
const posting = new Queue();

/** Resolves once the cards of all steps so far are in chat. */
export const cardsPosted = (): Promise<unknown> => posting.idle();

async function post(
  combat: Combat.Implementation,
  step: Pick<Step, "fight" | "notifications" | "rolled">,
): Promise<ChatMessage.Implementation[]> {
  const toPost = { ...step, gm: viewerOf(combat), onlooker: onlookerOf(combat), audience: chosenAudience() };
  let dice: ChatMessage.Implementation[] = [];
  await posting.add(() => guarded("a chat card was not posted", async () => (dice = await postCards(toPost))));
  return dice;
}

// Other commands wait meanwhile, and time out after 15 seconds. So the wait is short, and a busy table has none.
const LONGEST_ROLL = 4000;
const MOST_QUEUED = 2;

const shown = new WeakSet<Rolled>();

/** Under Dice So Nice the card comes first, and the order follows once its dice have landed. */
async function showDice(combat: Combat.Implementation, fight: Fight, rolled: Rolled[]): Promise<void> {
  if (!showsDice() || !setting("chatDice") || isSample(combat) || relay.queued > MOST_QUEUED) return;
  for (const each of rolled) shown.add(each);
  const cards = await post(combat, { fight, notifications: [], rolled });
  await Promise.all(cards.map((card) => diceLanded(card, LONGEST_ROLL)));
}

export function registerChat(): void {
  Hooks.on("renderChatMessageHTML", (message, html) => void openCard(message, html));
  beforeDiceCount.push(showDice);
  Hooks.on("renderChatMessageHTML", hideIfForPlayers);
  written.listen(async (combat, step) => {
    const rolled = setting("chatDice") ? step.rolled.filter((each) => !shown.has(each)) : [];
    const notifications = step.notifications.filter(({ type }) => hasCard(type) && setting(SETTING_FOR[type]));
    if (rolled.length + notifications.length > 0 && !isSample(combat))
      await post(combat, { fight: step.fight, notifications, rolled });
  });
}
