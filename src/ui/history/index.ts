import { opener } from "../shared/index.ts";

export const openHistory = opener(() => import("./history-window.ts"));
