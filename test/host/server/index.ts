export * from "../common/switches.ts";
export { FAKE_SYSTEMS, type FakeSystem } from "../systems/names.ts";
export { PAGE_FOLDER } from "./assets.ts";
export { clientBundle } from "./bundle.ts";
export { type Answer, type Host, serve, type ServeOptions } from "./http.ts";
export { quenchModule } from "./quench.ts";
export { idFor, type SystemOptions, type WorldData, type WorldOptions } from "./setup.ts";
export { type SocketRecord, World, type WriteRecord } from "./world.ts";
