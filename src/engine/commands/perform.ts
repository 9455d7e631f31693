// The table of all commands, and the three things done with one: read it, permit it, perform it.
import { entriesOf, read, readChoice } from "../input/index.ts";
import { at, attempt, foldWord, refuse, type Fight, type Outcome } from "../model/index.ts";
import { rulesetOf, withRatesFor } from "../rules/index.ts";
import { closeIfOver, passFinished, withPartingBlows } from "../scheduling/index.ts";
import { sightOf, viewOf, type Viewer } from "../view/index.ts";
import { AIM_COMMANDS } from "./aiming.ts";
import { ASKING_COMMANDS } from "./asking.ts";
import { CONDITION_COMMANDS } from "./conditions.ts";
import { DECLARE_COMMANDS } from "./declaring.ts";
import { DICE_COMMANDS } from "./dice.ts";
import { DISTANCE_COMMANDS } from "./distance.ts";
import { EDIT_COMMANDS } from "./edits.ts";
import { carryOut, type Handler } from "./handler.ts";
import { MANUAL_COMMANDS } from "./manual.ts";
import { OBSERVING_COMMANDS } from "./observing.ts";
import { PAY_COMMANDS } from "./paying.ts";
import { RESULT_COMMANDS } from "./results.ts";
import { ROSTER_COMMANDS } from "./roster.ts";
import { SETTING_COMMANDS } from "./settings.ts";
import { SQUAD_COMMANDS } from "./squads.ts";
import { STEP_COMMANDS } from "./stepping.ts";
import { TIMING_COMMANDS } from "./timing.ts";

const HANDLERS = {
  ...STEP_COMMANDS,
  ...DECLARE_COMMANDS,
  ...DISTANCE_COMMANDS,
  ...AIM_COMMANDS,
  ...DICE_COMMANDS,
  ...RESULT_COMMANDS,
  ...OBSERVING_COMMANDS,
  ...ASKING_COMMANDS,
  ...PAY_COMMANDS,
  ...CONDITION_COMMANDS,
  ...TIMING_COMMANDS,
  ...MANUAL_COMMANDS,
  ...ROSTER_COMMANDS,
  ...SQUAD_COMMANDS,
  ...EDIT_COMMANDS,
  ...SETTING_COMMANDS,
};

/** Everything that can be done to a fight. Values are read as people type them. */
export type Commands = { [T in keyof typeof HANDLERS]: (typeof HANDLERS)[T] extends Handler<infer C> ? C : never };
export type Command = { [T in keyof Commands]: { type: T } & Commands[T] }[keyof Commands];
export const COMMAND_TYPES = Object.keys(HANDLERS) as (keyof Commands)[];

/** The compiler cannot see that a command fits the handler of its own type. */
const handlerOf = (type: keyof Commands): Handler<object> => HANDLERS[type] as Handler<object>;

/** Checks a command's shape, and gives its values in their stored spelling. */
export function readCommand(input: unknown): Command {
  const entries = entriesOf(input);
  const named = entries.find(([key]) => foldWord(key) === "type");
  const type = at("type", () => (named ? readChoice(named[1], COMMAND_TYPES) : refuse("missing")));
  const rest = Object.fromEntries(entries.filter((entry) => entry !== named));
  return { type, ...read(handlerOf(type).shape, rest) } as Command;
}

/** Refuses what this viewer may not ask. Gives the command as they mean it. */
export function permit(fight: Fight, viewer: Viewer, command: Command): Command {
  if (viewer.gm) return command;
  const { permit: check = refuse("gmOnly"), fromPlayer } = handlerOf(command.type);
  const player = { view: viewOf(fight, viewer), sight: sightOf(fight, viewer) };
  check(player, command);
  return { ...command, ...fromPlayer?.(player, command) };
}

/** Carries out a command, and leaves the marker where the command put it. */
export function performAlone(fight: Fight, command: Command): Fight {
  const chosen = handlerOf(command.type);
  // A step logs its own parts.
  return withPartingBlows(command.type === "next" ? chosen.run(fight, command) : carryOut(chosen, fight, command));
}

/** A condition that is given at the marker is the GM's own word. The log says so, since a fight file's is not. */
export const asAtTable = (command: Command): Command =>
  command.type === "condition" && !command.event && !command.sincePlayed ? { byHand: true, ...command } : command;

/** Carries out a command that has been read, and moves on past whatever then needs no ruling. Throws its refusal. */
export function perform(fight: Fight, command: Command): Fight {
  // A round that opens by itself may begin with an end.
  return passFinished(closeIfOver(fight, passFinished(performAlone(fight, asAtTable(command)))));
}

/** What is typed, with those figures chosen that depend on the fight's rules. */
export const asTypedIn = <T>({ round }: Fight, input: T): T => withRatesFor(rulesetOf(round.rules).clock, input);

/** The fight after a command, or why not. The fight given is never changed. */
export function applyCommand(fight: Fight, command: unknown): Outcome<{ fight: Fight }> {
  return attempt(() => ({ fight: perform(fight, readCommand(asTypedIn(fight, command))) }));
}

export const performAll = (fight: Fight, commands: readonly Command[]): Fight => commands.reduce(perform, fight);
