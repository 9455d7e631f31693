import { guarded, stripSettingsChanged, timelineOf } from "../../foundry/index.ts";
import { onFightInView } from "../shared/index.ts";
import { soundCue, takeCue } from "./sounds.ts";
import { makeStrip } from "./strip.ts";

export { toggleStrip } from "./strip.ts";

export function registerStrip(reloaded: boolean): void {
  const strip = makeStrip();
  const refresh = (): Promise<void> =>
    guarded("the strip failed", () => {
      const timeline = timelineOf(game.combat);
      // Not left to the next frame, which never comes in a tab that is in the background.
      if (timeline) soundCue(timeline);
      strip.redraw();
    });
  // A turn that was already due when the page loaded makes no sound.
  for (const combat of reloaded ? game.combats : []) {
    const timeline = timelineOf(combat);
    if (timeline) takeCue(timeline);
  }
  stripSettingsChanged.listen(onFightInView(refresh));
}
