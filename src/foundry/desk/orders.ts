import * as v from "valibot";
import { choice, fields, ids, read, readCommand, variant, type Command, type Variant } from "../../engine/index.ts";

/** What can be asked of an encounter besides the engine's commands. */
export type TableOrder =
  | { type: "undo" | "redo" | "back" | "backRound" | "rollSurprise" | "follow" }
  /** Rolls these dice, again if need be, or all that are missing. */
  | { type: "roll"; for?: string[] }
  /** Turns the timeline on or changes its rules. Without `rules`, turns it off. */
  | { type: "timeline"; rules?: Variant }
  | { type: "import"; file: unknown; upTo: "start" | "end" };

export type Order = Command | TableOrder;

const bare = fields({});
const SHAPES: Record<TableOrder["type"], v.GenericSchema<unknown, object>> = {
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

export const isTableOrder = (order: { type?: unknown }): order is TableOrder =>
  typeof order.type === "string" && Object.hasOwn(SHAPES, order.type);

export function readOrder(input: unknown): Order {
  const given = Object(input) as { type?: unknown };
  if (!isTableOrder(given)) return readCommand(input);
  const { type, ...rest } = given;
  return { type, ...read(SHAPES[type], rest) } as TableOrder;
}
