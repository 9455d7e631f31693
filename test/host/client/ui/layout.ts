import { game, runtime } from "../runtime.ts";
import { element, icon } from "./dom.ts";

const SCENE_CONTROLS = ["user", "expand", "ruler-combined", "bullseye", "pencil", "ruler", "bookmark"];

/** Builds the page's anchors. The scene controls and the hotbar only take up their room. */
export function buildLayout(): void {
  const box = (id: string, ...children: Node[]): HTMLElement => element("div", { id }, ...children);
  const controls = box(
    "scene-controls",
    ...SCENE_CONTROLS.map((name) => element("span", {}, icon(`fa-solid fa-${name}`))),
  );
  const hotbar = box("hotbar", ...[..."1234567890"].map((key) => element("span", {}, key)));
  for (const scenery of [controls, hotbar]) scenery.setAttribute("aria-hidden", "true");
  const frame = box(
    "interface",
    box("ui-left", box("ui-left-column-1", controls, element("ul", { id: "players", class: "plain" }))),
    box("ui-middle", box("ui-top"), box("ui-bottom", hotbar)),
    box("ui-right", box("ui-right-column-1"), box("sidebar")),
  );
  frame.querySelector("#ui-left")?.append(box("ui-left-column-2", box("scene-navigation")));
  frame.querySelector("#ui-right-column-1")?.append(box("chat-notifications"));
  frame.classList.toggle("crowded", runtime.switches.neighboursOverlapMiddle);
  frame.classList.add("themed");
  document.body.classList.add("vtt", "game");
  document.body.prepend(box("board"), box("hud"), frame);
}

export function drawPlayers(): void {
  const rows = game.users
    .filter((user) => user.active)
    .map((user) => {
      const dot = icon("fa-solid fa-circle");
      dot.style.color = String(user.color);
      return element("li", { class: "player", "data-user-id": user.id }, dot, ` ${user.name}`);
    });
  document.getElementById("players")?.replaceChildren(...rows);
}
