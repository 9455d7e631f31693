export { groupName, kindsOf } from "./creatures.ts";
export { surpriseOf, typeSurprise, type Surprise } from "./dice.ts";
export { isDeclaring, openDeclare } from "./declare-window.ts";
export { watchSheets } from "./open-sheets.ts";
export { sectionChanged } from "./presence.ts";
export { registerDeclaring } from "./register.ts";
export { listenForDeclaring } from "./section-actions.ts";
export { declaringSection } from "./section.ts";
export { listenForItemDrops } from "./sheet-controls.ts";
