export * from "./history.ts";
export * from "./movement.ts";
export * from "./pages.ts";
export * from "./sight.ts";
export * from "./stacks.ts";
export * from "./types.ts";
export * from "./view.ts";
export * from "./words.ts";
