// Decides who gets which card. A whisper never carries a Roll, because players would see that one was made.
import type { Fight, Viewer } from "../../../engine/index.ts";
import type { WoundSource } from "../../../systems/index.ts";
import type { Rolled } from "../../authority/index.ts";
import type { StepNotification } from "../../authority/index.ts";
import { inPublic, type chosenAudience } from "../../common/generation.ts";
import { MODULE_ID, modulePath, say } from "../../common/module.ts";
import { diceCard, endedCard, spellCard, summaryCard, type Card } from "./cards.ts";

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    ChatMessage: { "blow-by-blow": { card?: Card["kind"]; source?: WoundSource } };
  }
}

export interface Step {
  fight: Fight;
  notifications: StepNotification[];
  rolled: Rolled[];
  gm: Viewer;
  /** A player who owns nothing, and so knows only what every player knows. */
  onlooker: Viewer;
  audience: ReturnType<typeof chosenAudience>;
}

/** Foundry would turn "[[1d6]]" or "@UUID[…]" in a name into a roll or a link. */
const inert = (text: string): string => text.replace(/\[(?=\[)|@(?=\w+\[)/g, "$&\u2060");

type Posted = ChatMessage.Implementation | undefined;

async function post({ kind, title, rows }: Card, whisper?: string[]): Promise<Posted> {
  if (rows.length === 0) return undefined;
  const context = { kind, title, rows: rows.map(({ text, figure }) => ({ text: inert(text), figure })) };
  const content = await foundry.applications.handlebars.renderTemplate(modulePath("templates/chat/card.hbs"), context);
  const data = { content, speaker: { alias: say("BLOW.title") }, flags: { [MODULE_ID]: { card: kind } } };
  if (whisper) return ChatMessage.create({ ...data, whisper });
  return ChatMessage.create({ ...data, rolls: rows.flatMap(({ roll }) => roll ?? []) }, inPublic());
}

const gmIds = (): string[] => game.users.filter(({ isGM }) => isGM).map(({ id }) => id!);

export const postToGMs = (card: Card): Promise<Posted> => post(card, gmIds());

/** Gives the first card that it posts, which alone may have dice. */
async function postToEach(cardFor: (viewer: Viewer) => Card, { gm, onlooker, audience }: Step): Promise<Posted> {
  const gms = gmIds();
  if (audience !== "all") return post(cardFor(gm), audience === "self" ? [game.user.id!] : gms);
  const open = cardFor(onlooker);
  const posted = await post(open);
  // The GM has the whole round on the battle board.
  if (open.kind === "summary") return posted;
  const shown = new Set(open.rows.map(({ key }) => key));
  const whole = cardFor(gm);
  await post({ ...whole, rows: whole.rows.filter(({ key }) => !shown.has(key)) }, gms);
  return posted;
}

/** Gives the cards of the dice. */
export async function postCards(step: Step): Promise<ChatMessage.Implementation[]> {
  const { fight, notifications } = step;
  const dice: ChatMessage.Implementation[] = [];
  for (const rolled of step.rolled) {
    // The GM's roll mode has no say over a die that a player rolled.
    const card = await postToEach(
      (viewer) => diceCard(fight, viewer, rolled),
      rolled.byPlayer ? { ...step, audience: "all" } : step,
    );
    if (card) dice.push(card);
  }
  for (const kind of ["spoiled", "stands", "landing"] as const)
    await postToEach((viewer) => spellCard(fight, viewer, kind, notifications), step);
  await postToEach((viewer) => endedCard(fight, viewer, notifications), step);
  // To Foundry, surprise is part of round 1.
  const ended = notifications.flatMap((each) =>
    each.type !== "endRound" ? [] : each.round === 1 ? [0, 1] : each.round,
  );
  for (const number of ended) await postToEach((viewer) => summaryCard(fight, viewer, number), step);
  return dice;
}
