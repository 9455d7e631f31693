// The panel stands beside the strip, on the map's side of it.
import { setting, stripSettingsChanged } from "../../foundry/index.ts";
import { watchFreeSpace } from "../shared/index.ts";

export function dockPanel(panel: HTMLElement): void {
  const bottom = setting("stripDock") === "bottom";
  panel.classList.toggle("is-bottom", bottom);
  document.getElementById(bottom ? "ui-bottom" : "ui-top")?.append(panel);
}

/** Keeps it with the strip and clear of Foundry's controls. Returns a function that stops that. */
export function keepDocked(panel: HTMLElement): () => void {
  const space = watchFreeSpace(panel, fit);
  function fit(): void {
    for (const [name, pixels] of Object.entries(space.freeSpace() ?? {}))
      panel.style.setProperty(`--blow-free-${name}`, `${pixels}px`);
  }
  fit();
  const stopFollowing = stripSettingsChanged.listen(() => dockPanel(panel));
  return () => {
    space.stop();
    stopFollowing();
  };
}
