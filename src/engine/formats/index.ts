export * from "./brief.ts";
export * from "./decode.ts";
export * from "./export.ts";
export * from "./json.ts";
export * from "./play.ts";
export * from "./read.ts";
export * from "./rename.ts";
export { namesUnknownWeapon } from "./warnings.ts";
export { withDeathAsItWas } from "./deaths.ts";
