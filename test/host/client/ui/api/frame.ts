import { game } from "../../runtime.ts";
import { clamp, closest, element, followPointer, icon } from "../dom.ts";
import type { ApplicationV2 } from "./application.ts";
import type { HeaderControl, Position, WindowOptions } from "./types.ts";

export interface Frame {
  header?: HTMLElement;
  title?: HTMLElement;
  icon?: HTMLElement;
  close?: HTMLButtonElement;
  controls?: HTMLButtonElement;
  controlsDropdown?: HTMLElement;
  content?: HTMLElement;
  resize?: HTMLElement;
}

function headerButton(action: string, glyph: string, label: string): HTMLButtonElement {
  return element("button", {
    type: "button",
    class: `header-control icon fa-solid ${glyph}`,
    "data-action": action,
    "data-tooltip": label,
    "aria-label": game.i18n.localize(label),
  });
}

/** Fills a window with its header, its menu of controls and a place for content. */
export function buildFrame(root: HTMLElement, options: WindowOptions): Frame {
  const parts = {
    icon: icon("window-icon hidden"),
    title: element("h1", { class: "window-title" }),
    controls: headerButton("toggleControls", "fa-ellipsis-vertical", "APPLICATION.TOOLS.ToggleControls"),
    close: headerButton("close", "fa-xmark", "APPLICATION.TOOLS.Close"),
  };
  const header = element("header", { class: "window-header" }, ...Object.values(parts));
  const controlsDropdown = element("menu", { class: "controls-dropdown plain" });
  const content = document.createElement(options.contentTag);
  content.classList.add("window-content", ...options.contentClasses);
  const resize = options.resizable ? element("div", { class: "window-resize-handle" }) : undefined;
  root.append(header, controlsDropdown, content, ...(resize ? [resize] : []));
  return { ...parts, header, controlsDropdown, content, resize };
}

export function buildHeaderControl({ action, icon: glyph, label, onClick }: HeaderControl): HTMLLIElement {
  const button = element(
    "button",
    { type: "button", class: "control" },
    icon(`control-icon fa-fw ${glyph}`),
    element("span", { class: "control-label" }, game.i18n.localize(label)),
  );
  if (onClick) button.addEventListener("click", onClick);
  return element("li", { class: "header-control", "data-action": action }, button);
}

/** Lets a window be raised, dragged, resized and rolled up. */
export function listenToFrame(app: ApplicationV2): void {
  const { header, resize } = app.window;
  app.element.addEventListener("pointerdown", () => app.bringToFront(), { capture: true });
  header?.addEventListener("pointerdown", (event) => {
    if (closest(event, "button")) return;
    const { left = 0, top = 0 } = app.position;
    followPointer(event, (dx, dy) => app.setPosition({ left: left + dx, top: top + dy }));
  });
  header?.addEventListener("dblclick", (event) => {
    if (!closest(event, "button")) void (app.minimized ? app.maximize() : app.minimize());
  });
  resize?.addEventListener("pointerdown", (event) => {
    const { offsetWidth, offsetHeight } = app.element;
    followPointer(event, (dx, dy) => app.setPosition({ width: offsetWidth + dx, height: offsetHeight + dy }));
  });
}

let topmost = 100;

/** Puts a window above all others, of either kind, and returns its `z-index`. */
export function raise({ style }: HTMLElement): number {
  if (style.zIndex !== String(topmost)) style.zIndex = String(++topmost);
  return topmost;
}

const size = (length: Position["width"]): string => (typeof length === "number" ? `${length}px` : "");

/** Keeps a window on the screen, and centres one that has no place yet. */
export function fitPosition(root: HTMLElement, position: Position): Position {
  const { innerWidth, innerHeight } = root.ownerDocument.defaultView ?? window;
  const scale = position.scale ?? 1;
  const fit = (length: Position["width"], most: number): number | "auto" =>
    typeof length === "number" ? clamp(length, 0, most / scale) : "auto";
  const [width, height] = [fit(position.width, innerWidth), fit(position.height, innerHeight)];
  Object.assign(root.style, { width: size(width), height: size(height) });
  const spareWidth = innerWidth - (root.offsetWidth || Number(width) || 0) * scale;
  const spareHeight = innerHeight - (root.offsetHeight || Number(height) || 0) * scale;
  const left = clamp(position.left ?? spareWidth / 2, 0, spareWidth);
  const top = clamp(position.top ?? spareHeight / 2, 0, spareHeight);
  return { ...position, width, height, left, top, scale };
}

export function applyPosition(root: HTMLElement, { width, height, left, top, scale = 1 }: Position): void {
  const transform = scale === 1 ? "" : `scale(${scale})`;
  Object.assign(root.style, { width: size(width), height: size(height), left: size(left), top: size(top), transform });
}
