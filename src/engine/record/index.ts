// The record keeps what was seen apart from what was concluded. Rolls and wounds come late, early and by mistake, so each
// is stored as it was, and is joined to an event only on evidence. Nothing in this folder changes a fight: it gives
// conclusions, which `commands/` carries out and logs, so that an export repeats them and does not judge again.
export * from "./causes.ts";
export * from "./mistakes.ts";
export * from "./outcomes.ts";
export * from "./parts.ts";
export * from "./questions.ts";
export * from "./which-blow.ts";
export * from "./which-wound.ts";
