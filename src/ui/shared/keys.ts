const PAGE_KEYS = /^(Tab|Space|Arrow\w+)$/;

function stopIfPageKey(event: KeyboardEvent): void {
  if (PAGE_KEYS.test(event.code)) event.stopPropagation();
}

/**
 * Outside a form, Foundry takes Tab, Space and the arrows for moving tokens and pausing, even from a button that has the focus.
 * Its own `data-keyboard-focus` would silence our shortcuts too.
 */
export const keepPageKeys = (root: HTMLElement): void => root.addEventListener("keydown", stopIfPageKey);
