import * as v from "valibot";
import {
  choice,
  fields,
  ids,
  LIMITS,
  listOf,
  read,
  readCommand,
  refuse,
  text,
  typed,
  variant,
  type Command,
  type Variant,
} from "../../engine/index.ts";

/** A command that makes a new fight from the present one, so that it can be one of several given `together`. */
export type Part =
  | Command
  | { type: "rollSurprise" }
  /** Rolls these dice, again if need be, or all that are missing. */
  | { type: "roll"; for?: string[] };

/**
 * What can be asked of an encounter besides the engine's commands. `follow` syncs the fight from Foundry's documents, and
 * `record` takes up what was seen while the GM had gone back. `passTime` allows for world time that has passed outside it.
 */
export type TableCommand =
  | { type: "undo" | "redo" | "back" | "backRound" | "follow" | "record" | "passTime" }
  | Exclude<Part, Command>
  /** One gesture: one write and one Undo, which is named after the first. If one is refused, none is carried out. */
  | { type: "together"; commands: Part[] }
  /** Turns the timeline on or changes its rules. Without `rules`, turns it off. */
  | { type: "timeline"; rules?: Variant }
  /** Names again the secrets whose key is lost. */
  | { type: "name"; names: { key: string; label: string }[] }
  | { type: "import"; file: unknown; upTo: "start" | "end" };

export type AnyCommand = Command | TableCommand;

/** A command as a form gives it: its values may still be as people typed them. */
export type Typed = AnyCommand | ({ type: AnyCommand["type"] } & Record<string, unknown>);

function readPart(input: unknown): Part {
  const { type } = Object(input) as { type?: unknown };
  return isPart({ type }) ? (readAnyCommand(input) as Part) : refuse("onlyAlone", { value: String(type) });
}

const bare = fields({});
const SHAPES: Record<TableCommand["type"], v.GenericSchema<unknown, object>> = {
  undo: bare,
  redo: bare,
  back: bare,
  backRound: bare,
  rollSurprise: bare,
  follow: bare,
  record: bare,
  passTime: bare,
  roll: fields({ for: v.optional(ids) }),
  together: fields({ commands: listOf(typed(readPart), LIMITS.combatants) }),
  timeline: fields({ rules: v.optional(variant) }),
  name: fields({ names: v.array(fields({ key: v.string(), label: text })) }),
  import: fields({ file: v.unknown(), upTo: choice(["start", "end"]) }),
};

const isTableCommand = (command: { type?: unknown }): command is TableCommand =>
  typeof command.type === "string" && Object.hasOwn(SHAPES, command.type);

export const isPart = (command: { type?: unknown }): command is Part =>
  command.type === "roll" || command.type === "rollSurprise" || !isTableCommand(command);

export function readAnyCommand(input: unknown): AnyCommand {
  const given = Object(input) as { type?: unknown };
  if (!isTableCommand(given)) return readCommand(input);
  const { type, ...rest } = given;
  return { type, ...read(SHAPES[type], rest) } as TableCommand;
}

export { hasDice, withDurationsRolled } from "./rolled-durations.ts";
