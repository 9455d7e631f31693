export { beforeNextTurn } from "./combat.ts";
export { extendDocuments } from "./extend.ts";
