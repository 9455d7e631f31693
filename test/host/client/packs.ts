// World compendia of journal entries, which can be made, configured, added to and read.
import { type Data, randomID } from "../common/objects.ts";
import type { Pack, PackRequest } from "../common/protocol.ts";
import { game, runtime } from "./runtime.ts";
import { strictClass, unmodelled } from "./strict.ts";

const ask = (request: PackRequest): Promise<unknown> => runtime.connection.request({ kind: "pack", ...request });

export class JournalEntry {
  readonly id: unknown;
  readonly name: unknown;
  readonly flags: unknown;

  constructor({ _id, name, flags = {} }: Data) {
    [this.id, this.name, this.flags] = [_id, name, flags];
  }

  static async create(given: Data, { pack = "" }: { pack?: string } = {}): Promise<JournalEntry | undefined> {
    const name = game.packs.get(pack)?.metadata.name;
    if (!name) return unmodelled("A JournalEntry outside a compendium");
    if (!given.name) throw new Error("A JournalEntry needs a name.");
    const data = { ...given, _id: randomID() };
    await ask({ action: "add", name, data });
    return new JournalEntry(data);
  }
}
strictClass(JournalEntry);

export class CompendiumCollection {
  metadata: Pack;

  constructor(metadata: Pack) {
    this.metadata = metadata;
  }

  static async createCompendium({
    type,
    name,
    label,
  }: Record<string, string>): Promise<CompendiumCollection | undefined> {
    if (type !== "JournalEntry" || !name) return unmodelled("A compendium with no name, or of other documents");
    await ask({ action: "create", name, data: { label } });
    return game.packs.get(`world.${name}`);
  }

  get collection(): string {
    return `world.${this.metadata.name}`;
  }

  get ownership(): Pack["ownership"] {
    return this.metadata.ownership;
  }

  async configure({ ownership = this.ownership }: Partial<Pack>): Promise<void> {
    await ask({ action: "configure", name: this.metadata.name, data: { ownership } });
  }

  async getDocuments(): Promise<JournalEntry[]> {
    const documents = (await ask({ action: "read", name: this.metadata.name })) as Data[];
    return documents.map((data) => new JournalEntry(data));
  }
}
strictClass(CompendiumCollection);

export function receivePack(metadata: Pack): void {
  const pack = game.packs.get(`world.${metadata.name}`) ?? new CompendiumCollection(metadata);
  game.packs.set(pack.collection, Object.assign(pack, { metadata }));
}
