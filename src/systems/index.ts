export type { Adapter } from "./adapter.ts";
export { unknownSystem } from "./adapters/unknown.ts";
export { MAPPED, passes, readMapping, valueAt, withMapping, type MappedKey, type Mapping } from "./mapping.ts";
export { isNewer, ITEM_ACTIONS, OWN_FORMAT, ownAction, ownValues, type ItemAction } from "./own-stats.ts";
export { dig, typeOf } from "./paths.ts";
export { numberFrom, readValue, statsFrom, timeFrom, type ValueKey } from "./readers.ts";
export { adapterFor, registerAdapter } from "./registry.ts";
export { actionOf, Sheet, WEAPON_KEYS, type SheetItem, type Source, type Sources } from "./sheet.ts";
