export * from "../common/switches.ts";
export { quenchModule } from "../server/quench.ts";
export { idFor } from "../server/setup.ts";
export { FAKE_SYSTEMS } from "../systems/names.ts";
export type { Client } from "./client.ts";
export { openWorld, type TestWorld, type TestWorldOptions } from "./world.ts";
