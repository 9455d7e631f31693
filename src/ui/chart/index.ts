import { opener } from "../shared/index.ts";

export const openChart = opener(() => import("./chart-window.ts"));
