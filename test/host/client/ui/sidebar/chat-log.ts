import type { ChatMessage } from "../../documents/chat-message.ts";
import { guests } from "../../guests.ts";
import { Hooks } from "../../hooks.ts";
import { game } from "../../runtime.ts";
import { HandlebarsApplicationMixin, type Part } from "../api/handlebars-application.ts";
import type { Context, GivenOptions, RenderOptions } from "../api/types.ts";
import { cleanHTML } from "../clean-html.ts";
import { parseHTML } from "../dom.ts";
import { renderTemplate } from "../handlebars.ts";
import { openToGuests } from "../ux/context-menu.ts";
import { wrap } from "../v1/jquery.ts";
import { AbstractSidebarTab } from "./sidebar-tab.ts";

async function renderMessage(message: ChatMessage): Promise<HTMLElement> {
  const words = message.isContentVisible
    ? { content: cleanHTML(message.content ?? ""), flavor: cleanHTML(message.flavor ?? "") }
    : { content: game.i18n.localize("CHAT.PrivateRoll"), flavor: "" };
  const context = {
    message: { ...message.toObject(), ...words },
    user: game.user,
    author: message.author,
    alias: message.isContentVisible ? message.alias : message.author?.name,
    whisperTo: message.whisper.map((id) => game.users.get(id)?.name).join(", "),
  };
  const html = await renderTemplate("templates/sidebar/chat-message.hbs", context);
  const card = document.adoptNode(parseHTML(html).firstElementChild as HTMLElement);
  Hooks.callAll("renderChatMessageHTML", message, card, context);
  if (guests.size > 0) Hooks.call("renderChatMessage", message, wrap(card), context);
  return card;
}

export class ChatLog extends HandlebarsApplicationMixin(AbstractSidebarTab) {
  static override tabName = "chat";
  static override DEFAULT_OPTIONS: GivenOptions = { window: { title: "SIDEBAR.TabChat" } };
  static override PARTS: Record<string, Part> = { log: { template: "templates/sidebar/tabs/chat.hbs" } };

  #posting: Promise<void> = Promise.resolve();

  override async _onFirstRender(context: Context, options: RenderOptions): Promise<void> {
    await super._onFirstRender(context, options);
    const menu = { hookName: "getChatMessageContextOptions", parentClassHooks: false, fixed: true };
    this._createContextMenu(() => openToGuests([]), ".message[data-message-id]", menu);
  }

  override async _onRender(): Promise<void> {
    await Promise.all(game.messages.map((message) => this.#show(message)));
  }

  /** Adds, redraws or removes one message's card, here and in the popout. */
  async updateMessage(message: ChatMessage): Promise<void> {
    await Promise.all([this.#show(message), this.popout?.updateMessage(message)]);
  }

  #show(message: ChatMessage): Promise<void> {
    const show = async (): Promise<void> => {
      const card = game.messages.has(message.id) && message.visible ? [await renderMessage(message)] : [];
      const old = this.element?.querySelector(`[data-message-id="${message.id}"]`);
      if (old) return old.replaceWith(...card);
      this.element?.querySelector(".chat-log")?.append(...card);
      if (this.active || this.isPopout) this.scrollBottom();
    };
    return (this.#posting = this.#posting.then(show).catch(console.error));
  }

  scrollBottom(): void {
    const { log } = this.parts;
    if (log) log.scrollTop = log.scrollHeight;
  }

  override _onActivate(): void {
    this.scrollBottom();
  }
}
