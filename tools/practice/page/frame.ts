import type { views } from "../../../test/host/client/ui/views.ts";
import type { Cast } from "../cast.ts";
import { type Client, stageFight } from "./stage.ts";

const client = globalThis as unknown as Client & {
  ui: typeof views;
  standIn: { started: Promise<void> };
  foundry: { applications: { instances: Map<string, { close(): Promise<unknown> }> } };
};
const frame = document.getElementById("practice-table") as HTMLElement;
const form = frame.querySelector("form");

async function load(cast: Cast, begun: boolean): Promise<void> {
  await stageFight(client, cast, begun);
  client.ui.combat.activate();
}

async function loadSample(event: SubmitEvent): Promise<void> {
  event.preventDefault();
  const fields = frame.querySelector("fieldset") as HTMLFieldSetElement;
  const name = frame.querySelector("select")?.value ?? "";
  fields.disabled = true;
  try {
    const response = await fetch(`practice/samples/${encodeURIComponent(name)}`);
    if (!response.ok) throw new Error(await response.text());
    await client.foundry.applications.instances.get("blow-welcome")?.close();
    const cast = (await response.json()) as Cast;
    if (!cast.toScale) await client.game.settings.set("blow-by-blow", "measureDistance", false);
    await load(cast, event.submitter?.dataset.load === "begun");
  } catch (error) {
    client.ui.notifications.error("{cause}", { format: { cause: (error as Error).message }, console: false });
  } finally {
    fields.disabled = false;
  }
}

function switchTheme(): void {
  const scheme = document.body.classList.contains("theme-light") ? "dark" : "light";
  void client.game.settings.set("core", "uiConfig", { colorScheme: { applications: scheme, interface: scheme } });
}

Object.assign(globalThis, { practiceTable: { load } });
form?.addEventListener("submit", (event) => void loadSample(event));
frame.querySelector("[data-theme-switch]")?.addEventListener("click", switchTheme);
void client.standIn.started.then(() => {
  client.ui.combat.activate();
  for (const waiting of frame.querySelectorAll("[disabled]")) waiting.removeAttribute("disabled");
});
