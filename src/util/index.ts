export * from "./queue.ts";
export * from "./records.ts";
export * from "./short-names.ts";
