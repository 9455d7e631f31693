// Decides who gets which card. A whisper never carries a Roll, because players would see that one was made.
import type { Fight, Viewer } from "../../../engine/index.ts";
import { GMS_ALONE } from "../../../history/index.ts";
import type { WoundSource } from "../../../systems/index.ts";
import { gmIds, type Rolled } from "../../authority/index.ts";
import type { StepNotification } from "../../authority/index.ts";
import { inPublic, type chosenAudience } from "../../common/generation.ts";
import { cipher, keysSought, withKey } from "../../common/keys.ts";
import { MODULE_ID, modulePath, say } from "../../common/module.ts";
import { diceCard, endedCard, spellCard, summaryCard, type Card } from "./cards.ts";

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    ChatMessage: {
      "blow-by-blow": { card?: Card["kind"]; forPlayers?: boolean; source?: WoundSource; sealed?: string };
    };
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

/** Players' clients are sent whispers too. */
async function sealedCard(content: string, card: Card["kind"]): Promise<ChatMessage.CreateData> {
  const sealed = await withKey(() => cipher.seal(content, GMS_ALONE));
  return sealed ? { content: say("BLOW.chat.sealed"), flags: { [MODULE_ID]: { card, sealed } } } : {};
}

/** Shows a GM what a sealed card says. */
export async function openCard({ flags, author }: ChatMessage.Implementation, html: HTMLElement): Promise<void> {
  const { sealed } = flags[MODULE_ID] ?? {};
  // It is drawn as markup, and a player could seal some under a creature's key.
  if (typeof sealed !== "string" || !game.user.isGM || !author?.isGM) return;
  const content = cipher.open(sealed) ?? (await keysSought().then(() => cipher.open(sealed)));
  const body = html.querySelector(".message-content");
  if (body && content) body.innerHTML = content;
}

async function post({ kind, title, rows }: Card, whisper?: string[], forPlayers = false): Promise<Posted> {
  if (rows.length === 0) return undefined;
  const context = { kind, title, rows: rows.map(({ text, figure }) => ({ text: inert(text), figure })) };
  const content = await foundry.applications.handlebars.renderTemplate(modulePath("templates/chat/card.hbs"), context);
  const data = {
    content,
    speaker: { alias: say("BLOW.title") },
    flags: { [MODULE_ID]: { card: kind, ...(forPlayers && { forPlayers }) } },
  };
  if (whisper) return ChatMessage.create({ ...data, ...(await sealedCard(content, kind)), whisper });
  return ChatMessage.create({ ...data, rolls: rows.flatMap(({ roll }) => roll ?? []) }, inPublic());
}

export const postToGMs = (card: Card): Promise<Posted> => post(card, gmIds());

/** Gives the first card that it posts, which alone may have dice. */
async function postToEach(cardFor: (viewer: Viewer) => Card, { gm, onlooker, audience }: Step): Promise<Posted> {
  const gms = gmIds();
  if (audience !== "all") return post(cardFor(gm), audience === "self" ? [game.user.id!] : gms);
  const open = cardFor(onlooker);
  // The GM has the whole round on the battle board.
  if (open.kind === "summary") return post(open);
  const shown = new Set(open.rows.map(({ key }) => key));
  const whole = cardFor(gm);
  const hidden = whole.rows.filter(({ key }) => !shown.has(key));
  // One line names all whose condition ends, so the GM's card takes the place of the players'.
  const replaces = open.kind === "ended" && hidden.length > 0;
  const posted = await post(open, undefined, replaces);
  await post(replaces ? whole : { ...whole, rows: hidden }, gms);
  return posted;
}

/** A GM is shown every message, so one that the GM has a fuller copy of is hidden as it is drawn. */
export function hideIfForPlayers(message: ChatMessage.Implementation, element: HTMLElement): void {
  if (game.user.isGM && message.flags[MODULE_ID]?.forPlayers) element.style.display = "none";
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
