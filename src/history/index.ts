export { withCarriedOver } from "./carry-over.ts";
export { amendment, commandChange, nextVersion, type Change } from "./changes.ts";
export { firstFlags, Journal } from "./journal.ts";
export type { StoredFlags } from "./stored/layout.ts";
export { FORMAT } from "./stored/migrations.ts";
export { forwardAgain, hasRulingsAhead } from "./forward.ts";
export { back, backRound, redo, stopsAhead, undo, type Return } from "./undo.ts";
export { backedOver, undoTarget, type KnownCombatant, type Notified, type Snapshot, type Version } from "./versions.ts";
export { withCodes, type StoredWords } from "./stored/words-to-codes.ts";
