export * from "./queue.ts";
export * from "./records.ts";
