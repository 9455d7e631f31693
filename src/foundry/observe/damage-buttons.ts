// For systems that apply a card's damage without a word of where it is from: notes the card whose button was pressed.
import type { Adapter, WoundSource } from "../../systems/index.ts";
import { activeAdapter } from "../common/adapters.ts";
import { MODULE_ID } from "../common/module.ts";
import { usesIn } from "./rolls.ts";

/** How long a system may take to work through the selected tokens. The user's next click or key ends it sooner. */
const LONGEST_WORK = 3000;

interface Press {
  source: WoundSource;
  /** What the button does. */
  rolls: boolean;
  /** True until the click's own task is over. Whatever happens in that comes from the click. */
  fresh: boolean;
  /** The UUIDs of the actors that were selected, and have not been changed since. */
  waiting: Set<unknown>;
}

let press: Press | undefined;

export const pressedFor = ({ uuid }: Actor.Implementation): WoundSource | undefined =>
  press && !press.rolls && (press.fresh || press.waiting.has(uuid)) ? press.source : undefined;

function sourceOf(message: ChatMessage.Implementation): WoundSource | undefined {
  const known = message.flags[MODULE_ID]?.source ?? activeAdapter().damage?.(message);
  const [first] = known ? [] : usesIn(message);
  if (!first) return known;
  const { card = message.id!, item } = first.use;
  return { roll: card, speaker: first.speaker, item: typeof item === "string" ? item : undefined };
}

function notePress(card: Element | null | undefined, rolls: boolean): void {
  const message = game.messages.get(card?.getAttribute("data-message-id") ?? "");
  const source = message && sourceOf(message);
  if (!source) return;
  const waiting = new Set(canvas?.tokens?.controlled.map(({ actor }) => actor?.uuid));
  const noted: Press = (press = { source, rolls, fresh: true, waiting });
  setTimeout(() => (noted.fresh = false));
  setTimeout(() => press === noted && (press = undefined), LONGEST_WORK);
}

export function watchDamageButtons({ apply, roll }: NonNullable<Adapter["damageButtons"]>): void {
  // Before the system's own listeners, which may stop the event.
  const listen = (type: string, listener: (closest: (selector: string) => Element | null) => void): void =>
    document.addEventListener(
      type,
      ({ target }) => {
        press = undefined;
        listener((selector) => (target instanceof Element ? target.closest(selector) : null));
      },
      { capture: true },
    );
  let menuOf: Element | null = null;
  listen("contextmenu", (closest) => (menuOf = closest("[data-message-id]")));
  listen("click", (closest) => {
    const rolls = !!roll && !!closest(roll);
    if (closest("#context-menu")) notePress(menuOf, false);
    else if (rolls || closest(apply)) notePress(closest("[data-message-id]"), rolls);
    menuOf = null;
  });
  for (const type of ["pointerdown", "keydown"]) listen(type, () => undefined);

  Hooks.on("preUpdateActor", ({ uuid }) => {
    const noted = press;
    // After every listener has had its turn to ask.
    queueMicrotask(() => noted?.waiting.delete(uuid));
  });
  // Whoever applies this damage, on whichever client, finds its source on the message.
  Hooks.on("preCreateChatMessage", (message) => {
    if (!press?.rolls || !message.isRoll) return;
    message.updateSource({ flags: { [MODULE_ID]: { source: press.source } } });
    press = undefined;
  });
}
