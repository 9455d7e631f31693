import { opener } from "../shared/index.ts";
import { show } from "./board-window.ts";

export const openBoard = opener(show);
