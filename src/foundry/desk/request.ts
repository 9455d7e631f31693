import { storedOf } from "../stored.ts";
import { Refused, type Refusal } from "../../engine/index.ts";
import { MODULE_ID } from "../module.ts";

export interface Request {
  id: string;
  combat: string;
  order: unknown;
  /** The revision that the sender was looking at. */
  seen: number;
}

/** Whether a request's version is stored. A request can come twice when the pen changes hands. */
export function isDone({ combat, id, seen }: Request): boolean {
  const encounter = game.combats.get(combat);
  const stored = encounter && storedOf(encounter);
  if (!stored || !("journal" in stored)) return false;
  const { head, versions } = stored.journal;
  for (let revision = head.revision; revision > seen && revision > head.revision - versions.size; revision--) {
    if (versions.get(revision)?.request === id) return true;
  }
  return false;
}

/** Only the GM who writes needs the desk, and the part of the engine that changes a fight. */
let desk: typeof import("./desk.ts") | undefined;

/** Resolves once the request is stored, or to why it was not. */
export async function attend(request: Request, sender: User.Implementation): Promise<Refusal | undefined> {
  try {
    desk ??= await import("./desk.ts");
    await desk.carryOut(request, sender);
    return undefined;
  } catch (error) {
    if (error instanceof Refused) return error.refusal;
    console.error(`${MODULE_ID} | a command failed`, error);
    return { code: "failed", data: { cause: String(error) } };
  }
}
