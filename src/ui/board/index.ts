import { opener } from "../shared/index.ts";

export const openBoard = opener(() => import("./board-window.ts"));
