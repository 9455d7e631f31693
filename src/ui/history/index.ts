import { opener } from "../shared/index.ts";
import { show } from "./history-window.ts";

export const openHistory = opener(show);
