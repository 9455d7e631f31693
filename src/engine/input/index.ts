export * from "./durations.ts";
export * from "./lengths.ts";
export * from "./movement.ts";
export * from "./numbers.ts";
export * from "./schema.ts";
export * from "./shapes.ts";
export * from "./text.ts";
export * from "./times.ts";
