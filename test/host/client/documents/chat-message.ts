import { OWNERSHIP } from "../../common/constants.ts";
import type { Data } from "../../common/objects.ts";
import type { DocumentName } from "../../common/schema.ts";
import type { Roll } from "../dice/roll.ts";
import { refuse } from "../guests.ts";
import { CONFIG, game, runtime } from "../runtime.ts";
import type { Actor } from "./actor.ts";
import { ClientDocument, type Options, type Verdict } from "./document.ts";
import type { Scene } from "./scene.ts";
import type { TokenDocument } from "./token.ts";
import type { User } from "./user.ts";

export interface Speaker {
  scene: string | null;
  actor: string | null;
  token: string | null;
  alias?: string;
}

interface SpeakerOptions {
  scene?: Scene | null;
  actor?: Actor | null;
  token?: TokenDocument | null;
  alias?: string;
}

export const MODES = {
  13: ["publicroll", "gmroll", "blindroll", "selfroll"],
  14: ["public", "gm", "blind", "self", "ic"],
};

/** The name of the option, and of the core setting, that says who sees a message. */
export const modeKey = (): string => (runtime.generation >= 14 ? "messageMode" : "rollMode");
export const modeOption = (mode: string): Data => ({ [modeKey()]: mode });

export function chosenMode(options: Data): string | undefined {
  const wrong = runtime.generation >= 14 ? "rollMode" : "messageMode";
  if (options[wrong] !== undefined) throw new Error(`Foundry ${runtime.generation} takes ${modeKey()}, not ${wrong}.`);
  return options[modeKey()] as string | undefined;
}

/** Sets `whisper` and `blind` on message data. It is `applyRollMode` in generation 13 and `applyMode` in 14. */
export function applyMode(data: Data, given = "roll"): Data {
  const mode = given === "roll" ? (game.settings.get("core", modeKey()) as string) : given;
  if (!MODES[runtime.generation].includes(mode))
    throw new Error(`Foundry ${runtime.generation} has no ${modeKey()} "${mode}".`);
  const kind = mode.replace(/roll$/, "");
  const named = (data.whisper ?? []) as string[];
  if (kind === "self") data.whisper = [game.user.id];
  else if (kind !== "gm" && kind !== "blind") data.whisper = [];
  else if (!named.length) data.whisper = ChatMessage.getWhisperRecipients("GM").map(({ id }) => id);
  data.blind = kind === "blind";
  return data;
}

export class ChatMessage extends ClientDocument {
  static override documentName: DocumentName = "ChatMessage";
  static override derivedFields = ["author", "rolls"];

  declare content: string;
  declare flavor: string;
  declare timestamp: number;
  declare sound: string | null;
  declare speaker: Speaker;
  declare whisper: string[];
  declare blind: boolean;

  constructor({ user, ...data }: Data = {}, context: Options = {}) {
    if (user !== undefined) refuse(`ChatMessage has no field "user": its name is "author".`);
    const rolls = ((data.rolls ?? []) as unknown[]).map((roll) =>
      typeof roll === "string" ? roll : JSON.stringify(roll),
    );
    const whisper = ((data.whisper ?? []) as (string | User)[]).map((user) =>
      typeof user === "string" ? user : user.id,
    );
    // A speaker may be given documents in place of their ids.
    const speaker = Object.fromEntries(
      Object.entries(data.speaker ?? {}).map(([key, who]) => [key, who instanceof ClientDocument ? who.id : who]),
    );
    super({ author: game.userId, timestamp: Date.now(), ...data, rolls, whisper, speaker }, context);
  }

  get author(): User | null {
    return game.users.get(this._source.author as string) ?? null;
  }

  get rolls(): Roll[] {
    return (this._source.rolls as string[]).map((json) => CONFIG.Dice.rolls[0].fromJSON(json));
  }

  get alias(): string {
    return this.speaker.alias ?? game.actors.get(this.speaker.actor)?.name ?? this.author?.name ?? "";
  }

  get isAuthor(): boolean {
    return this.author === game.user;
  }

  get isRoll(): boolean {
    return (this._source.rolls as string[]).length > 0;
  }

  /** Everyone sees that a whispered roll was made, though not its content. */
  override get visible(): boolean {
    return !this.whisper.length || this.isRoll || this.isAuthor || this.whisper.includes(game.user.id);
  }

  get isContentVisible(): boolean {
    return !this.whisper.length || this.whisper.includes(game.user.id) || (this.isAuthor && !this.blind);
  }

  override getUserLevel(user: User = game.user): number {
    return user.id === this._source.author ? OWNERSHIP.OWNER : OWNERSHIP.NONE;
  }

  override async _preCreate(_data: Data, options: Options): Verdict {
    const mode = chosenMode(options);
    if (mode) this.updateSource(applyMode({ whisper: this.whisper }, mode));
  }

  static getSpeaker({ scene, actor: given, token: named, alias }: SpeakerOptions = {}): Speaker {
    const actor = given instanceof ClientDocument ? given : null;
    const token = named ?? actor?.token;
    const place = token?.parent ?? scene ?? runtime.bridge.viewedScene();
    const who = actor ?? token?.actor ?? game.user.character;
    const name = alias ?? token?.name ?? who?.name ?? game.user.name;
    return { scene: place?.id ?? null, token: token?.id ?? null, actor: who?.id ?? null, alias: name };
  }

  static getWhisperRecipients(name: string): User[] {
    const wanted = name.toLowerCase();
    if (wanted === "gm" || wanted === "dm") return game.users.filter(({ isGM }) => isGM);
    if (wanted === "players") return game.users.players;
    return game.users.filter((user) => [user.name, user.character?.name].some((n) => n?.toLowerCase() === wanted));
  }
}
