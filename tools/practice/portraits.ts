import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const FRIENDS = ["hat-wizard", "mask", "shield-halved", "ankh", "water", "tree", "crown", "feather"];
const FOES = ["dragon", "skull", "spider", "hippo", "ghost", "crow"];
const GLYPHS = [...FRIENDS, ...FOES];
const COLOURS = ["#5743a5", "#4a5568", "#8a4b27", "#86691b", "#16707f", "#33703a", "#8a2f5a", "#2f5596"];

/** The address of a side's nth portrait. It is a number, so that it tells a player nothing. */
export function portraitPath(friendly: boolean, nth: number): string {
  const glyph = friendly ? nth % FRIENDS.length : FRIENDS.length + (nth % FOES.length);
  const colour = (friendly ? nth + Math.floor(nth / FRIENDS.length) : nth + 6) % COLOURS.length;
  return `practice/portraits/${glyph * COLOURS.length + colour}.svg`;
}

/** A Font Awesome glyph on a coloured disc. */
export function drawPortrait(number: number): string | undefined {
  const name = GLYPHS[Math.floor(number / COLOURS.length)];
  if (!name) return undefined;
  const file = createRequire(import.meta.url).resolve(`@fortawesome/fontawesome-free/svgs/solid/${name}.svg`);
  const glyph = readFileSync(file, "utf8").replace("<svg ", '<svg x="24" y="24" width="52" height="52" fill="#fff" ');
  const disc = `<circle cx="50" cy="50" r="50" fill="${COLOURS[number % COLOURS.length]}"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" width="100" height="100">${disc}${glyph}</svg>`;
}
