export { press } from "./controls.ts";
export { registerKeys } from "./register.ts";
