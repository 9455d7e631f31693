import { guarded, stripSettingsChanged, timelineOf } from "../../foundry/index.ts";
import { onFightInView } from "../shared/index.ts";
import { dock } from "./settings.ts";
import { soundCue, takeCue } from "./sounds.ts";
import type { Strip } from "./strip.ts";

export { toggleStrip } from "./settings.ts";

export function registerStrip(): void {
  // The strip's code is fetched when there is first a fight for it.
  let strip: Promise<Strip> | undefined;
  const refresh = (): Promise<void> =>
    guarded("the strip failed", async () => {
      const timeline = timelineOf(game.combat);
      // Not left to the next frame, which never comes in a tab that is in the background.
      if (timeline) soundCue(timeline);
      if (timeline && dock() !== "off") strip ??= import("./strip.ts").then(({ makeStrip }) => makeStrip());
      (await strip)?.redraw();
    });
  Hooks.once("ready", () => {
    // A turn that was already due when the page loaded makes no sound.
    for (const combat of game.combats) {
      const timeline = timelineOf(combat);
      if (timeline) takeCue(timeline);
    }
    stripSettingsChanged.listen(onFightInView(refresh));
  });
}
