import type { Config } from "../../../test/host/client/config.ts";
import type { Combat } from "../../../test/host/client/documents/combat.ts";
import type { ClientDocument } from "../../../test/host/client/documents/document.ts";
import type { Scene } from "../../../test/host/client/documents/scene.ts";
import type { TokenDocument } from "../../../test/host/client/documents/token.ts";
import type { Game } from "../../../test/host/client/game.ts";
import { CONSTANTS, OWNERSHIP } from "../../../test/host/common/constants.ts";
import type { Cast, Role } from "../cast.ts";
import { ownActor } from "./own-actor.ts";
import { SHAPES, sheetFor } from "./sheets.ts";

/** A GM's client. */
export interface Client {
  game: Game;
  CONFIG: Config;
}

interface ModuleApi {
  importFight(
    text: string,
    options: { combat: Combat; tokens: Record<string, TokenDocument>; upTo: "start" },
  ): Promise<Combat>;
}

const { FRIENDLY, HOSTILE } = CONSTANTS.TOKEN_DISPOSITIONS;
const OURS = { world: { practiceTable: true } };

const isOurs = (document: ClientDocument): boolean => document.getFlag("world", "practiceTable") === true;

async function createTokens(client: Client, scene: Scene, roles: Role[]): Promise<Record<string, TokenDocument>> {
  const { game, CONFIG } = client;
  const isUnknown = "esmodules" in game.system && !Object.hasOwn(SHAPES, game.system.id);
  const player = game.users.getName("player")?.id ?? "default";
  const looks = roles.map(({ img, friendly, figures }) => ({
    texture: { src: img },
    disposition: friendly ? FRIENDLY : HOSTILE,
    actorLink: figures.length === 1,
  }));
  const actors = await CONFIG.Actor.documentClass.createDocuments(
    roles.map((role, index) => ({
      ...{ name: role.name, img: role.img, flags: OURS, prototypeToken: looks[index] },
      ...(isUnknown ? ownActor(client, role) : sheetFor(game.system.id, role)),
      ownership: role.friendly ? { [player]: OWNERSHIP.OWNER } : {},
    })),
  );
  const data = roles.flatMap(({ figures }, index) =>
    figures.map(({ id: _id, ...figure }) => ({ ...figure, ...looks[index], actorId: actors[index]?.id, flags: OURS })),
  );
  const tokens = (await scene.createEmbeddedDocuments("Token", data)) as TokenDocument[];
  const ids = roles.flatMap(({ figures }) => figures.map(({ id }) => id));
  return Object.fromEntries(tokens.map((token, index) => [ids[index], token]));
}

const belongings = ({ game }: Client, scene: Scene): ClientDocument[][] =>
  [game.combats.contents, scene.tokens.contents, game.actors.contents].map((documents) => documents.filter(isOurs));

async function remove(groups: ClientDocument[][]): Promise<void> {
  for (const documents of groups) {
    const [first] = documents;
    const type = first?.constructor as typeof ClientDocument | undefined;
    await type?.deleteDocuments(
      documents.map(({ id }) => id),
      { parent: first?.parent },
    );
  }
}

/**
 * Puts a fight on the map, begun or as bare combatants, in place of the one that the table put there before.
 * If the module refuses it, the earlier fight stays.
 */
export async function stageFight(client: Client, { text, roles, map, toScale }: Cast, begun: boolean): Promise<Combat> {
  const { game, CONFIG } = client;
  const scene = game.scenes.active;
  const { api } = (game.modules.get("blow-by-blow") ?? {}) as { api?: ModuleApi };
  if (!scene) throw new Error("The world has no active scene.");
  if (begun && !api) throw new Error("Blow by Blow did not start, so it cannot load a fight. Run `npm run build`.");
  const earlier = belongings(client, scene);
  try {
    const tokens = await createTokens(client, scene, roles);
    const combat = (await CONFIG.Combat.documentClass.create({ scene: scene.id, flags: OURS })) as Combat;
    await combat.activate();
    if (begun) await api?.importFight(text, { combat, tokens, upTo: "start" });
    else await (CONFIG.Token.documentClass as typeof TokenDocument).createCombatants(Object.values(tokens), { combat });
    await remove(earlier);
    await scene.update({ ...map });
    if (toScale && api) await game.settings.set("blow-by-blow", "measureDistance", true);
    return combat;
  } catch (error) {
    const kept = new Set(earlier.flat());
    await remove(belongings(client, scene).map((documents) => documents.filter((document) => !kept.has(document))));
    throw error;
  }
}
