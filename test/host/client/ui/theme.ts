import { game } from "../runtime.ts";
import { openPages } from "./api/detach.ts";

interface UiConfig {
  colorScheme?: { applications?: string; interface?: string };
}

/** Windows take the body's theme; the sidebar and the anchors take the interface's, which may differ. */
export function applyTheme(): void {
  const { colorScheme = {} } = game.settings.get("core", "uiConfig") as UiConfig;
  const paint = (target: Element | null, scheme: string | undefined): void => {
    target?.classList.toggle("theme-light", scheme === "light");
    target?.classList.toggle("theme-dark", scheme !== "light");
  };
  for (const page of openPages()) paint(page.body, colorScheme.applications);
  paint(document.getElementById("interface"), colorScheme.interface);
}

export function registerTheme(): void {
  game.settings.register("core", "uiConfig", {
    scope: "client",
    config: false,
    type: Object,
    default: { colorScheme: { applications: "dark", interface: "dark" } },
    onChange: applyTheme,
  });
}
