import { opener } from "../shared/index.ts";
import { show } from "./chart-window.ts";

export const openChart = opener(show);
