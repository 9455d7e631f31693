import { registerChoices } from "./settings.ts";

export { toggleStrip } from "./settings.ts";

export function registerStrip(): void {
  registerChoices();
}
