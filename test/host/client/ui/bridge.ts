import type { Change } from "../../common/protocol.ts";
import type { ChatMessage } from "../documents/chat-message.ts";
import type { Combat } from "../documents/combat.ts";
import type { ClientDocument } from "../documents/document.ts";
import type { Scene } from "../documents/scene.ts";
import { game, runtime, type Bridge } from "../runtime.ts";
import { escapeHTML } from "../utils.ts";
import { DialogV2 } from "./api/dialog.ts";
import { AudioHelper } from "./browser-services.ts";
import { canvas, drawPing } from "./canvas/canvas.ts";
import { drawTokens, showTargets } from "./canvas/token-layer.ts";
import { drawPlayers } from "./layout.ts";
import { record } from "./record.ts";
import { sheetFor } from "./sheets/registry.ts";
import { OtherEncounterError } from "./sidebar/combat-tracker.ts";
import { views } from "./views.ts";

const ON_THE_MAP = ["Token", "Actor", "ActiveEffect"];
const IN_THE_TRACKER = ["Combat", "Combatant", "CombatantGroup"];

function updateTurnMarkers(combat: Combat): void {
  const lingers = !game.combats.has(combat.id) && (runtime.generation < 14 || runtime.switches.markerLingersIn14);
  const left = lingers ? combat.combatant?.tokenId : undefined;
  for (const token of canvas.tokens.placeables) if (token.id !== left) token._refreshTurnMarker();
}

async function viewScene(scene: Scene | null): Promise<void> {
  await canvas.draw(scene);
  await views.combat.render();
}

function followScenes({ entries }: Change): void {
  const activated = entries.some((entry) => entry.active === true);
  if (activated || !game.scenes.has(canvas.id ?? "")) void viewScene(game.scenes.active ?? null);
  else if (
    entries.some(
      (entry) => entry._id === canvas.id && ["width", "height", "grid", "tokenVision"].some((key) => key in entry),
    )
  )
    void viewScene(canvas.scene);
}

/** Whether a change to an actor, token or effect shows in a row of the tracker. */
function touchesCombatant({ type, parentUuid, entries }: Change, documents: ClientDocument[]): boolean {
  if (type === "Setting")
    return documents.some((setting) => Reflect.get(setting, "key") === "core.combatTrackerConfig");
  if (!ON_THE_MAP.includes(type)) return false;
  const moved = (entry: object): boolean => Object.keys(entry).every((key) => /^(_.*|x|y)$/.test(key));
  if (type === "Token" && entries.every(moved)) return false;
  const ids = [...documents.map(({ id }) => id), ...(parentUuid?.split(".") ?? [])];
  return Boolean(
    views.combat.viewed?.combatants.some((one) => ids.includes(one.actorId ?? "") || ids.includes(one.tokenId ?? "")),
  );
}

/** Core's own fault is no error of the module under test. */
function excuseCore(error: unknown): void {
  if (!(error instanceof OtherEncounterError)) throw error;
}

function followCombats(change: Change, documents: ClientDocument[], render: boolean): void {
  const { type, entries } = change;
  const activated = type === "Combat" && entries.find((entry) => entry.active === true);
  if (activated) views.combat.viewed = game.combats.get(String(activated._id)) ?? null;
  if (!render || !(IN_THE_TRACKER.includes(type) || touchesCombatant(change, documents))) return;
  const turned = type === "Combat" && entries.some((entry) => "turn" in entry);
  const about = { renderContext: change.action + type, renderData: entries };
  void views.combat.render(about).then((tracker) => turned && tracker.scrollToTurn(), excuseCore);
}

function documentsChanged(change: Change, documents: ClientDocument[], render: boolean): void {
  const { type } = change;
  if (type === "Scene") followScenes(change);
  if (type === "User") drawPlayers();
  if (type === "ChatMessage") for (const message of documents) void views.chat.updateMessage(message as ChatMessage);
  if (ON_THE_MAP.includes(type)) drawTokens(canvas.scene);
  if (ON_THE_MAP.includes(type) && render) void canvas.tokens.hud.render();
  followCombats(change, documents, render);
}

/** What documents may ask before there is anything on the screen. */
export function connectEarly(): void {
  Object.assign(runtime.bridge, {
    sheetFor,
    confirm: async (title, question) =>
      (await DialogV2.confirm({ window: { title }, content: `<p>${escapeHTML(question)}</p>` })) === true,
    playCombatSound: (announcement) => void record.combatSounds.push(announcement),
  } satisfies Partial<Bridge>);
}

export function connectScreen(): void {
  Object.assign(runtime.bridge, {
    viewedCombat: () => views.combat.viewed,
    viewedScene: () => canvas.scene,
    viewScene,
    tokenObject: (token) => {
      if (token.parent !== canvas.scene) return null;
      // A new token's object already exists when its creation's hooks run.
      if (!canvas.tokens.get(token.id)) drawTokens(canvas.scene);
      return canvas.tokens.get(token.id) ?? null;
    },
    tokenMoved: (token) => token.parent === canvas.scene && canvas.tokens.get(token.id)?._slide(),
    notifyError: (message) => void views.notifications.error(escapeHTML(message), { console: false }),
    updateTurnMarkers,
    showTargets,
    showActivity: (user, { ping, sound }) => {
      if (ping?.sceneId === canvas.id) drawPing(ping, user.id);
      if (sound && (sound.recipients?.includes(game.userId) ?? true)) void AudioHelper.play(sound);
    },
    documentsChanged,
  } satisfies Partial<Bridge>);
}
