import type { Data } from "../common/objects.ts";
import type { Manifest, SystemModel, Welcome } from "../common/protocol.ts";
import { type DocumentName, WORLD_DOCUMENTS } from "../common/schema.ts";
import { Collection } from "./collection.ts";
import type { Actor } from "./documents/actor.ts";
import type { Item } from "./documents/item.ts";
import { type ChatMessage, modeKey, MODES } from "./documents/chat-message.ts";
import type { Combat } from "./documents/combat.ts";
import { classFor, type ClientDocument, type Options } from "./documents/document.ts";
import { refreshEffects } from "./documents/effect-registry.ts";
import { lastTargets, type User } from "./documents/user.ts";
import { CombatEncounters, Scenes, Users, WorldCollection, type WorldSettings } from "./documents/world-collections.ts";
import { Hooks } from "./hooks.ts";
import { Localization } from "./i18n.ts";
import { type CompendiumCollection, receivePack } from "./packs.ts";
import { game, runtime } from "./runtime.ts";
import { ClientSettings } from "./settings.ts";
import { Socket } from "./socket.ts";
import { strict } from "./strict.ts";

export interface GameTime {
  worldTime: number;
  advance(delta: number, options?: Options): Promise<number>;
  set(time: number, options?: Options): Promise<number>;
}

export interface Game {
  ready: boolean;
  view: string;
  paused: boolean;
  documentTypes: Record<string, string[]>;
  model: SystemModel;
  version: string;
  release: { generation: number; build: number; version: string };
  world: { id: string; title: string };
  system: Manifest & { initiative: string };
  modules: Collection<Manifest & { active: boolean }>;
  userId: string;
  i18n: Localization;
  settings: ClientSettings;
  socket: Socket;
  packs: Collection<CompendiumCollection>;
  time: GameTime;
  // These exist from `setup` on.
  collections: Collection<Collection<ClientDocument>>;
  user: User;
  users: Users;
  actors: WorldCollection<Actor>;
  items: WorldCollection<Item>;
  scenes: Scenes;
  combats: CombatEncounters;
  messages: WorldCollection<ChatMessage>;
  readonly combat: Combat | null;
}

const BUILDS = { 13: 351, 14: 367 };

/** Gives `game` what it has at `init`. */
export function fillGame(welcome: Welcome): void {
  const { generation, userId } = welcome;
  const version = `${generation}.${BUILDS[generation]}`;
  // `api` is no member of Foundry's, but reading it before a module sets it is the custom.
  const modules = welcome.modules.map((manifest) => ({ flags: {}, ...manifest, active: true, api: undefined }));
  const { model = { Actor: { character: {} } } } = welcome.system;
  const types = Object.entries(model).map(([name, byType]) => [name, ["base", ...Object.keys(byType)]]);
  Object.assign(game, {
    ready: false,
    view: "game",
    paused: false,
    documentTypes: strict("game.documentTypes", Object.fromEntries(types)),
    model: strict("game.model", model),
    version,
    release: strict("game.release", { generation, build: BUILDS[generation], version }),
    world: strict("game.world", welcome.world),
    system: strict("game.system", { initiative: "1d20", flags: {}, ...welcome.system.manifest }),
    modules: new Collection(modules.map((module) => [module.id, strict(`The module ${module.id}`, module)])),
    userId,
    user: null,
    i18n: new Localization(welcome.language),
    settings: new ClientSettings(),
    socket: new Socket(),
    packs: new Collection(),
  });
  welcome.packs.forEach(receivePack);
  load(game.settings.storage.get("world") as WorldSettings, "Setting", welcome);
  registerCoreSettings(welcome);
}

function registerCoreSettings({ generation, language }: Welcome): void {
  const { settings } = game;
  const tracker = { resource: "", skipDefeated: false, turnMarker: { enabled: true } };
  settings.register("core", "combatTrackerConfig", { scope: "world", type: Object, default: tracker });
  settings.register("core", modeKey(), { type: String, default: MODES[generation][0] });
  settings.register("core", "language", { type: String, default: language });
  settings.register("core", "noCanvas", { type: Boolean, default: false });
  settings.register("core", "globalAmbientVolume", { type: Number, default: 0.5 });
  settings.register("core", "gridDiagonals", { scope: "world", type: Number, default: 0 });
  settings.register("core", "time", { scope: "world", type: Number, default: 0, onChange: onTimeChange });
  game.time = strict<GameTime>("game.time", {
    worldTime: settings.get("core", "time") as number,
    advance: (delta, options) => game.time.set(game.time.worldTime + delta, options),
    set: (time, options) => settings.set("core", "time", time, options) as Promise<number>,
  });
}

function onTimeChange(time: unknown, options: Options, userId: string): void {
  const delta = Number(time) - game.time.worldTime;
  game.time.worldTime = Number(time);
  Hooks.callAll("updateWorldTime", time, delta, options, userId);
  void refreshEffects("updateWorldTime");
}

function load(collection: Collection<ClientDocument>, type: DocumentName, welcome: Welcome): void {
  for (const source of welcome.documents[type] ?? ([] as Data[]))
    collection.set(source._id as string, new (classFor(type))(source));
}

/** Builds the world's documents with whichever classes are configured by now. */
export function buildDocuments(welcome: Welcome): void {
  const named = {
    users: new Users("User"),
    actors: new WorldCollection("Actor"),
    items: new WorldCollection("Item"),
    scenes: new Scenes("Scene"),
    combats: new CombatEncounters("Combat"),
    messages: new WorldCollection("ChatMessage"),
  };
  Object.assign(game, named);
  Object.defineProperty(game, "combat", { get: () => game.combats.viewed });
  game.collections = new Collection<Collection<ClientDocument>>(
    Object.values(named).map((one) => [one.documentName, one]),
  );
  game.collections.set("Setting", game.settings.storage.get("world") as WorldSettings);

  for (const type of WORLD_DOCUMENTS) {
    if (type !== "Setting") load(game.collections.get(type) as Collection<ClientDocument>, type, welcome);
    if (type === "User") game.user = game.users.get(game.userId) as User;
  }
  for (const user of game.users) {
    user.active = welcome.activity[user.id]?.active ?? false;
    user.viewedScene = welcome.activity[user.id]?.sceneId ?? null;
    lastTargets.set(user, welcome.activity[user.id]?.targets ?? []);
  }
  runtime.documentsReady = true;
  for (const type of WORLD_DOCUMENTS) game.collections.get(type)?.forEach(prepare);
}

function prepare(document: ClientDocument): void {
  for (const children of Object.values(document.collections)) children.forEach(prepare);
  document._safePrepareData();
}
