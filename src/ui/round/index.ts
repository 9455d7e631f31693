// What the board and the chart share.
export * from "./arrows.ts";
export * from "./drawing.ts";
export * from "./paper.ts";
export * from "./round-window.ts";
export * from "./toolbar.ts";
