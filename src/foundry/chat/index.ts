import { written } from "../desk/written.ts";
import { guarded } from "../faults.ts";
import { chosenAudience } from "../generation.ts";
import { MODULE_ID } from "../module.ts";
import { isSample } from "../sample.ts";
import { viewerOf } from "../viewer.ts";

const SETTING_FOR = { landing: "chatLanding", spoiled: "chatSpoiled", endRound: "chatSummary" } as const;
const isCarded = (type: string): type is keyof typeof SETTING_FOR => Object.hasOwn(SETTING_FOR, type);

// Cards keep the order of their steps, and no step waits for one.
let posting = Promise.resolve();

/** Resolves once the cards of all steps so far are in chat. */
export const cardsPosted = (): Promise<void> => posting;

export function registerChat(): void {
  written.listen((combat, step) => {
    const rolled = game.settings.get(MODULE_ID, "chatDice") ? step.rolled : [];
    const news = step.news.filter(({ type }) => isCarded(type) && game.settings.get(MODULE_ID, SETTING_FOR[type]));
    if (rolled.length + news.length === 0 || isSample(combat)) return;
    const told = { fight: step.fight, news, rolled, gm: viewerOf(combat), audience: chosenAudience() };
    const post = async (): Promise<void> => (await import("./post.ts")).postCards(told);
    posting = posting.then(() => guarded("a chat card was not posted", post));
  });
}
