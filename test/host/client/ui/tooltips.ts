import { cleanHTML } from "./clean-html.ts";
import { game } from "../runtime.ts";
import { strictClass } from "../strict.ts";
import { clamp, closest, element } from "./dom.ts";

interface TooltipOptions {
  text?: string;
  html?: string | HTMLElement;
  direction?: string;
  cssClass?: string;
}

const MARGIN = 5;

function contentOf(target: HTMLElement): TooltipOptions {
  const { tooltipHtml, tooltipText, tooltip } = target.dataset;
  if (tooltipHtml) return { html: tooltipHtml };
  if (tooltipText) return { text: tooltipText };
  if (tooltip) return { html: game.i18n.localize(tooltip) };
  return { text: tooltip === "" ? (target.getAttribute("aria-label") ?? "") : "" };
}

/** `game.tooltip`. Only the pointer raises a tooltip; keyboard focus does not. */
export class TooltipManager {
  static TOOLTIP_ACTIVATION_MS = 500;
  static TOOLTIP_DIRECTIONS = { UP: "UP", DOWN: "DOWN", LEFT: "LEFT", RIGHT: "RIGHT", CENTER: "CENTER" };

  tooltip = element("aside", { id: "tooltip", role: "tooltip", hidden: "" });
  element: HTMLElement | null = null;
  #pending: number | undefined;

  activateEventListeners(page: Document = document): void {
    page.addEventListener("pointerover", (event) => {
      const target = closest(event, "[data-tooltip], [data-tooltip-text], [data-tooltip-html]");
      if (target && target === this.element) return;
      this.deactivate();
      if (!target) return;
      const show = (): void => void (target.isConnected && this.activate(target));
      this.#pending = window.setTimeout(show, TooltipManager.TOOLTIP_ACTIVATION_MS);
    });
    page.addEventListener("pointerup", () => this.deactivate());
  }

  activate(target: HTMLElement, options: TooltipOptions = {}): void {
    if ("content" in options) throw new Error("The tooltip option `content` is deprecated: use `html`.");
    this.deactivate();
    const { text, html } = options.text || options.html ? options : contentOf(target);
    if (!text && !html) return;
    if (typeof html === "string") this.tooltip.innerHTML = cleanHTML(html);
    else this.tooltip.replaceChildren(html ?? text ?? "");
    const inherited = (name: string): string | undefined =>
      target.closest(`[${name}]`)?.getAttribute(name) ?? undefined;
    this.tooltip.className = `active ${options.cssClass ?? inherited("data-tooltip-class") ?? ""}`;
    this.tooltip.hidden = false;
    this.element = target;
    target.setAttribute("aria-describedby", "tooltip");
    target.ownerDocument.body.append(this.tooltip);
    this.#place(target, options.direction ?? inherited("data-tooltip-direction"));
  }

  #place(target: HTMLElement, asked: string | undefined): void {
    const { innerWidth, innerHeight } = target.ownerDocument.defaultView ?? window;
    const box = target.getBoundingClientRect();
    this.tooltip.style.left = "0";
    const { offsetWidth: width, offsetHeight: height } = this.tooltip;
    const direction = asked ?? (box.bottom + height + MARGIN > innerHeight ? "UP" : "DOWN");
    const left = { LEFT: box.left - width - MARGIN, RIGHT: box.right + MARGIN }[direction];
    const top = { UP: box.top - height - MARGIN, DOWN: box.bottom + MARGIN }[direction];
    this.tooltip.style.left = `${clamp(left ?? box.left + (box.width - width) / 2, 0, innerWidth - width)}px`;
    this.tooltip.style.top = `${clamp(top ?? box.top + (box.height - height) / 2, 0, innerHeight - height)}px`;
  }

  deactivate(): void {
    this.clearPending();
    this.element?.removeAttribute("aria-describedby");
    this.element = null;
    this.tooltip.hidden = true;
    this.tooltip.classList.remove("active");
  }

  clearPending(): void {
    window.clearTimeout(this.#pending);
  }
}
strictClass(TooltipManager);
