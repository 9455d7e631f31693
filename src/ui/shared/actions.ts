// Every button names what it does with `data-action`, as in Foundry's own windows, and a table holds the handlers.
import { own } from "../../util/index.ts";
import { guarded } from "../../foundry/index.ts";
import { keepPageKeys } from "./keys.ts";

/** A handler is given the button, together with whatever its view supplies. */
export type Actions<Given = unknown> = Record<string, (click: Given & { button: HTMLButtonElement }) => unknown>;

const actionAndText = (button: HTMLElement | null): string => `${button?.dataset.action} ${button?.textContent}`;

/** A click can close its menu or change its button. The rest of a double click must not press what is there instead. */
function guardDoubleClick(button: HTMLElement): void {
  const view = button.ownerDocument.defaultView!;
  const clicked = actionAndText(button);
  const onClick = (click: MouseEvent): void => {
    if (click.detail < 2 || actionAndText((click.target as Element).closest("[data-action]")) === clicked)
      return view.removeEventListener("click", onClick, true);
    click.preventDefault();
    click.stopImmediatePropagation();
  };
  view.addEventListener("click", onClick, true);
}

/** Runs the button's handler, if the table has one. A `data-once` button ignores the second half of a double click. */
export function runAction<Given>(actions: Actions<Given>, click: MouseEvent, button: HTMLElement, given: Given): void {
  const { action = "", once } = button.dataset;
  if (click.button !== 0) return;
  if (click.detail > 0) guardDoubleClick(button);
  if (once !== undefined && click.detail > 1) return;
  const pressed = { ...given, button: button as HTMLButtonElement };
  void guarded(`the action "${action}" failed`, () => own(actions, action)?.(pressed));
}

/** For an element that is not a window. `supply` runs at each click, and gives undefined if the view has gone. */
export function listenForActions<Given>(
  root: HTMLElement,
  actions: Actions<Given>,
  supply: (button: HTMLElement) => Given | undefined,
): void {
  const onClick = (click: MouseEvent): void => {
    const button = (click.target as Element).closest<HTMLElement>("[data-action]");
    if (!button || !root.contains(button) || !own(actions, button.dataset.action!)) return;
    // Foundry's tracker would take the action for the name of a method of the Combat.
    click.stopPropagation();
    // The rest of the page still hears of a click, so that an open context menu closes.
    if (click.type === "click") root.parentElement?.click();
    const given = supply(button);
    if (given) runAction(actions, click, button, given);
  };
  keepPageKeys(root);
  root.addEventListener("click", onClick);
  root.addEventListener("auxclick", onClick);
}
