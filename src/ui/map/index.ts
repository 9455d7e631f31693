import { guarded, mapSettingsChanged, timelineOf } from "../../foundry/index.ts";
import { onFightInView } from "../shared/index.ts";

let map: Promise<{ redraw(): void }> | undefined;

/** The map's code is fetched when there is first a fight to draw. */
function refresh(): Promise<void> {
  return guarded("the map could not be drawn on", async () => {
    if (canvas?.ready && timelineOf(game.combat)) map ??= import("./map.ts").then(({ watchMap }) => watchMap());
    (await map)?.redraw();
  });
}

export function registerMap(): void {
  Hooks.once("ready", () => mapSettingsChanged.listen(onFightInView(refresh)));
}
