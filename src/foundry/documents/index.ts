export { extendDocuments } from "./extend.ts";
