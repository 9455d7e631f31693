// From a creature in a view to its token on the map, and to its sheet.
import { guarded, Signal } from "../../foundry/index.ts";

const CREATURE = "[data-creature]";
const CONTROL = "button, a, input, select, textarea, label, summary";

/** An element that stands for events, whose ids it lists as JSON. */
export const EVENTS = "[data-events]";
export const eventIdsOf = ({ dataset }: HTMLElement): string[] => JSON.parse(dataset.events!) as string[];

/** Emitted with the events that the pointer or the focus has come to, or with none as it leaves. */
export const eventsHovered = new Signal<[combat: Combat.Implementation | null | undefined, events: string[]]>();

/** Foundry's own tracker highlights a token through these two, which the types mark as protected. */
interface Hoverable {
  _onHoverIn(event: Event, options: { hoverOutOthers: boolean }): void;
  _onHoverOut(event: Event): void;
}

/** Its token, if that is on the map in view and this user can see it there. */
export function tokenInSight(combatant: Combatant.Implementation | undefined): Token.Implementation | undefined {
  if (!combatant?.tokenId || !canvas?.ready || combatant.sceneId !== canvas.scene?.id) return undefined;
  const token = canvas.tokens?.get(combatant.tokenId);
  return token?.visible ? token : undefined;
}

async function panTo(combatant: Combatant.Implementation): Promise<void> {
  const token = tokenInSight(combatant);
  if (!token) return;
  if (token.isOwner) token.control({ releaseOthers: true });
  await canvas?.animatePan(token.center);
}

async function openSheet({ actor }: Combatant.Implementation): Promise<void> {
  if (!actor?.testUserPermission(game.user, "LIMITED")) return;
  // Older sheets and ApplicationV2 both take `true` for "open it".
  await actor.sheet?.render(true);
}

/**
 * Call once for a view's root. Within it, hovering or focusing a `[data-creature]` highlights its token, a click (or
 * Enter) pans to it and a double click (or Shift+Enter) opens its sheet, each where this user is allowed to. A control
 * inside a `[data-creature]` keeps its clicks and keys to itself.
 */
export function listenForTokens(root: HTMLElement, combat: () => Combat.Implementation | null | undefined): void {
  const markOf = (event: Event): HTMLElement | null => (event.target as Element).closest<HTMLElement>(CREATURE);
  const combatantOf = (mark: HTMLElement | null): Combatant.Implementation | undefined =>
    combat()?.combatants.get(mark?.dataset.creature ?? "");

  let highlighted: Token.Implementation | undefined;
  const highlight = (event: Event, token?: Token.Implementation): void => {
    if (token === highlighted) return;
    // A token that has left the map since has no highlight to remove.
    if (highlighted && canvas?.tokens?.get(highlighted.id) === highlighted)
      (highlighted as unknown as Hoverable)._onHoverOut(event);
    highlighted = token;
    (highlighted as unknown as Hoverable | undefined)?._onHoverIn(event, { hoverOutOthers: true });
  };
  for (const type of ["pointerover", "focusin"])
    root.addEventListener(type, (event) => highlight(event, tokenInSight(combatantOf(markOf(event)))));
  for (const type of ["pointerleave", "focusout"]) root.addEventListener(type, (event) => highlight(event));

  let hovered: HTMLElement | null = null;
  const hover = (element: HTMLElement | null): void => {
    if (element !== hovered) eventsHovered.emit(combat(), element ? eventIdsOf(element) : []);
    hovered = element;
  };
  for (const type of ["pointerover", "focusin"])
    root.addEventListener(type, ({ target }) => hover((target as Element).closest(EVENTS)));
  for (const type of ["pointerleave", "focusout"]) root.addEventListener(type, () => hover(null));

  const act = (event: Event, show: typeof panTo): boolean => {
    const mark = markOf(event);
    const control = (event.target as Element).closest(CONTROL);
    const combatant = combatantOf(mark);
    if (!combatant || (control && control !== mark && mark!.contains(control))) return false;
    void guarded("a token could not be shown", () => show(combatant));
    return true;
  };
  root.addEventListener("click", (event) => act(event, panTo));
  root.addEventListener("dblclick", (event) => act(event, openSheet));
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.defaultPrevented) return;
    // A button turns a plain Enter into a click by itself.
    if (!event.shiftKey && (event.target as Element).matches(CONTROL)) return;
    if (act(event, event.shiftKey ? openSheet : panTo)) event.preventDefault();
  });
}
