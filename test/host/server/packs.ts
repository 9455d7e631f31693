import { OWNERSHIP, USER_ROLES } from "../common/constants.ts";
import type { Data } from "../common/objects.ts";
import type { Pack, PackRequest } from "../common/protocol.ts";
import type { Asker } from "./permissions.ts";

export interface StoredPack extends Pack {
  documents: Data[];
}

const USUAL_OWNERSHIP = { PLAYER: "OBSERVER", ASSISTANT: "OWNER" };

/** What every client is told of a pack. Its documents are sent only to one who asks. */
export const described = ({ documents: _documents, ...pack }: StoredPack): Pack => pack;

function mayRead({ ownership }: Pack, role: number): boolean {
  return Object.entries(ownership).some(
    ([name, level]) =>
      role >= USER_ROLES[name as keyof typeof USER_ROLES] &&
      OWNERSHIP[level as keyof typeof OWNERSHIP] > OWNERSHIP.NONE,
  );
}

/** Carries out a request on the world's compendia, and gives the pack. Throws if it is refused. */
export function usePack({ user, switches }: Asker, packs: StoredPack[], request: PackRequest): StoredPack {
  const { action, name, data = {} } = request;
  const role = user.source.role as number;
  const pack = packs.find((each) => each.name === name);
  const isLetIn = action === "read" && pack && (!switches.packRefusesPlayers || mayRead(pack, role));
  if (role < USER_ROLES.ASSISTANT && !isLetIn) throw new Error(`You lack permission to ${action} the pack ${name}.`);
  if (action === "create") {
    if (pack) throw new Error(`The pack ${name} already exists.`);
    return packs[packs.push({ name, label: String(data.label), ownership: USUAL_OWNERSHIP, documents: [] }) - 1]!;
  }
  if (!pack) throw new Error(`The pack ${name} does not exist.`);
  if (action === "configure") Object.assign(pack, data);
  if (action === "add") pack.documents.push(data);
  return pack;
}
