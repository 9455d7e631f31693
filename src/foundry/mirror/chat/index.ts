import { Queue } from "../../../util/index.ts";
import { written } from "../../authority/index.ts";
import { guarded } from "../../common/errors.ts";
import { chosenAudience } from "../../common/generation.ts";
import { isSample } from "../../common/sample.ts";
import { setting } from "../../common/settings.ts";
import { publicNames, viewerOf } from "../../common/viewer.ts";
import { postCards } from "./post.ts";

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

export function registerChat(): void {
  written.listen((combat, step) => {
    const rolled = setting("chatDice") ? step.rolled : [];
    const notifications = step.notifications.filter(({ type }) => hasCard(type) && setting(SETTING_FOR[type]));
    if (rolled.length + notifications.length === 0 || isSample(combat)) return;
    const gm = viewerOf(combat);
    const onlooker = { ...gm, gm: false, owns: new Set<string>(), names: publicNames(combat) };
    const toPost = { fight: step.fight, notifications, rolled, gm, onlooker, audience: chosenAudience() };
    void posting.add(() => guarded("a chat card was not posted", () => postCards(toPost)));
  });
}
