// From a creature in a view to its token on the map, and to its sheet.
import { guarded, Signal } from "../../foundry/index.ts";

const CREATURE = "[data-creature]";
const CONTROL = "button, a, input, select, textarea, label, summary";

/** An element that stands for events, whose ids it lists as JSON. */
export const EVENTS = "[data-events]";
export const eventIdsOf = ({ dataset }: HTMLElement): string[] => JSON.parse(dataset.events!) as string[];

/** Emitted with the events that the pointer or the focus has come to, or with none as it leaves. */
export const eventsHovered = new Signal<[combat: Combat.Implementation | null | undefined, events: string[]]>();

interface Hoverable {
  _onHoverIn(event: Event, options: { hoverOutOthers: boolean }): void;
  _onHoverOut(event: Event): void;
}

/** Foundry's own tracker highlights a token through these two methods, which the types mark as protected. */
const hoverable = (token: Token.Implementation): Hoverable => token as unknown as Hoverable;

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

const markAt = ({ target }: Event): HTMLElement | null => (target as Element).closest<HTMLElement>(CREATURE);

type CombatNow = () => Combat.Implementation | null | undefined;
type CombatantAt = (event: Event) => Combatant.Implementation | undefined;

/** Calls `at` as the pointer or the focus comes to something in `root`, and `away` as it leaves. */
export function onPointing(root: HTMLElement, at: (event: Event) => void, away: (event: Event) => void): void {
  for (const type of ["pointerover", "focusin"]) root.addEventListener(type, at);
  for (const type of ["pointerleave", "focusout"]) root.addEventListener(type, away);
}

function highlightTokens(root: HTMLElement, combatantAt: CombatantAt): void {
  let highlighted: Token.Implementation | undefined;
  const highlight = (event: Event, token?: Token.Implementation): void => {
    if (token === highlighted) return;
    // A token that has left the map since has no highlight to remove.
    if (highlighted && canvas?.tokens?.get(highlighted.id) === highlighted) hoverable(highlighted)._onHoverOut(event);
    highlighted = token;
    if (token) hoverable(token)._onHoverIn(event, { hoverOutOthers: true });
  };
  onPointing(root, (event) => highlight(event, tokenInSight(combatantAt(event))), highlight);
}

function signalHoveredEvents(root: HTMLElement, combat: CombatNow): void {
  let hovered: HTMLElement | null = null;
  const hover = (element: HTMLElement | null): void => {
    if (element !== hovered) eventsHovered.emit(combat(), element ? eventIdsOf(element) : []);
    hovered = element;
  };
  onPointing(
    root,
    ({ target }) => hover((target as Element).closest(EVENTS)),
    () => hover(null),
  );
}

function panAndOpenSheets(root: HTMLElement, combatantAt: CombatantAt): void {
  const act = (event: Event, show: typeof panTo): boolean => {
    const [mark, combatant] = [markAt(event), combatantAt(event)];
    const control = (event.target as Element).closest(CONTROL);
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

/**
 * Call once for a view's root. Within it, hovering or focusing a `[data-creature]` highlights its token, a click (or
 * Enter) pans to it and a double click (or Shift+Enter) opens its sheet, each where this user is allowed to. A control
 * inside a `[data-creature]` keeps its clicks and keys to itself.
 */
export function listenForTokens(root: HTMLElement, combat: CombatNow): void {
  const combatantAt: CombatantAt = (event) => combat()?.combatants.get(markAt(event)?.dataset.creature ?? "");
  highlightTokens(root, combatantAt);
  signalHoveredEvents(root, combat);
  panAndOpenSheets(root, combatantAt);
}
