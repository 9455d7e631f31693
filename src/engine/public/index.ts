// The engine's public face: `blow-by-blow/engine`. What is exported here stays in every later release.
export { applyCommand } from "../apply.ts";
export { COMMAND_TYPES, type Command, type Commands } from "../commands.ts";
export type * from "../fight.ts";
export { exportFight } from "../file/export.ts";
export { playFightFile } from "../file/play.ts";
export { briefOf } from "../file/brief.ts";
export { readFightFile, type FightFile } from "../file/read.ts";
export { LIMITS } from "../limits.ts";
export type { Outcome, Refusal } from "../refusal.ts";
export { newFight } from "../progress.ts";
export { allRules, registerRules } from "../rules/registry.ts";
export type { Actor, Clock, OptionSpec, Placement, RoundFacts, Rules } from "../rules/types.ts";
export type { Time } from "../time.ts";
export { historyOf, type HistoryLine } from "../view/history.ts";
export { previewDeclaration, type Landing } from "../view/preview.ts";
export type * from "../view/types.ts";
export { pageOf, viewOf } from "../view/view.ts";
export { findWeapon, WEAPONS } from "../weapons.ts";
