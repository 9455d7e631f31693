import { mapSettingsChanged } from "../../foundry/index.ts";
import { onFightInView } from "../shared/index.ts";
import { watchMap } from "./map.ts";

export function registerMap(): void {
  mapSettingsChanged.listen(onFightInView(watchMap().redraw));
}
