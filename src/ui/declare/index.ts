export { watchPresence as registerDeclaring } from "./presence.ts";
export { listenForDeclaring } from "./section-controls.ts";
export { declaringSection } from "./section.ts";

/** Load these before drawing the section. */
export const DECLARING_TEMPLATES: string[] = ["section", "row", "group", "targets", "foot", "die", "surprise"].map(
  (name) => `declare/${name}`,
);
