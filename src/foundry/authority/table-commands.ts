import * as v from "valibot";
import { choice, fields, ids, read, readCommand, variant, type Command, type Variant } from "../../engine/index.ts";

/** What can be asked of an encounter besides the engine's commands. `follow` syncs the fight from Foundry's documents. */
export type TableCommand =
  | { type: "undo" | "redo" | "back" | "backRound" | "rollSurprise" | "follow" }
  /** Rolls these dice, again if need be, or all that are missing. */
  | { type: "roll"; for?: string[] }
  /** Turns the timeline on or changes its rules. Without `rules`, turns it off. */
  | { type: "timeline"; rules?: Variant }
  | { type: "import"; file: unknown; upTo: "start" | "end" };

export type AnyCommand = Command | TableCommand;

const bare = fields({});
const SHAPES: Record<TableCommand["type"], v.GenericSchema<unknown, object>> = {
  undo: bare,
  redo: bare,
  back: bare,
  backRound: bare,
  rollSurprise: bare,
  follow: bare,
  roll: fields({ for: v.optional(ids) }),
  timeline: fields({ rules: v.optional(variant) }),
  import: fields({ file: v.unknown(), upTo: choice(["start", "end"]) }),
};

export const isTableCommand = (command: { type?: unknown }): command is TableCommand =>
  typeof command.type === "string" && Object.hasOwn(SHAPES, command.type);

export function readAnyCommand(input: unknown): AnyCommand {
  const given = Object(input) as { type?: unknown };
  if (!isTableCommand(given)) return readCommand(input);
  const { type, ...rest } = given;
  return { type, ...read(SHAPES[type], rest) } as TableCommand;
}
