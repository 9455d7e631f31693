export * from "./edits.ts";
export * from "./following.ts";
export * from "./perform.ts";
export * from "./preview.ts";
export * from "./roster.ts";
