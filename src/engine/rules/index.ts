export * from "./closing.ts";
export * from "./options.ts";
export * from "./registry.ts";
export * from "./scheduling.ts";
export * from "./sums.ts";
export * from "./surprise.ts";
export * from "./types.ts";
export * from "./variant.ts";
