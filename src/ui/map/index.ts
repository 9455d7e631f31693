import { guarded, mapSettingsChanged, timelineOf } from "../../foundry/index.ts";
import { onFightInView } from "../shared/index.ts";

export function registerMap(): void {
  // The map's code is fetched when there is first a fight to draw.
  let map: Promise<{ redraw(): void }> | undefined;
  const refresh = (): Promise<void> =>
    guarded("the map could not be drawn on", async () => {
      if (canvas?.ready && timelineOf(game.combat)) map ??= import("./map.ts").then(({ watchMap }) => watchMap());
      (await map)?.redraw();
    });
  Hooks.once("ready", () => mapSettingsChanged.listen(onFightInView(refresh)));
}
