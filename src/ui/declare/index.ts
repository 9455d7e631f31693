import { watchPresence } from "./presence.ts";
import { registerPrompts } from "./prompts.ts";

export { listenForDeclaring } from "./section-controls.ts";
export { declaringSection } from "./section.ts";

/** Load these before drawing the section. */
export const DECLARING_TEMPLATES: string[] = ["section", "row", "group", "targets", "foot", "die", "surprise"].map(
  (name) => `declare/${name}`,
);

export function registerDeclaring(): void {
  watchPresence();
  registerPrompts();
}
