import { timelineChanged } from "../../foundry/index.ts";

/** Calls `refresh` now, and once for each burst of changes to the encounter in view. Returns a way to ask for one more call. */
export function onFightInView(refresh: () => unknown): () => void {
  let asked = false;
  const ask = (): void => {
    if (asked) return;
    asked = true;
    queueMicrotask(() => {
      asked = false;
      refresh();
    });
  };
  timelineChanged.listen(ask);
  // Any of these can change which encounter is in view.
  for (const hook of ["renderCombatTracker", "canvasReady", "updateCombat", "deleteCombat"] as const)
    Hooks.on(hook, ask);
  ask();
  return ask;
}
