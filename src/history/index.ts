export { back, backRound, forwardAgain, hasRulingsAhead, stopsAhead, withCarriedOver } from "./back.ts";
export { amendment, commandChange, nextVersion, type Change } from "./changes.ts";
export { firstFlags, Journal, type Flags } from "./journal.ts";
export type { Marks as WriteMarks } from "./stored/layout.ts";
export type { FlagChanges, StoredFlags } from "./stored/log.ts";
export { FORMAT } from "./stored/migrations.ts";
export { redo, undo, type Return } from "./undo.ts";
export {
  backedOver,
  undoneFrom,
  undoTarget,
  type KnownCombatant,
  type Notified,
  type Snapshot,
  type Version,
} from "./versions.ts";
export { withCodes, type StoredWords } from "./stored/words-to-codes.ts";
export { GMS_ALONE, Sealer, type Cipher } from "./stored/sealing.ts";
export { unnamedIn, withNames, type Unnamed } from "./unnamed.ts";
