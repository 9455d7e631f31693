// What the section's buttons do.
import { usualChoice, willAct, type CreatureView, type FightView } from "../../engine/index.ts";
import { findIn, idsOf, own } from "../../util/index.ts";
import { send, type Timeline } from "../../foundry/index.ts";
import { listenForActions, type Actions } from "../shared/index.ts";
import { groupsOf } from "./creatures.ts";
import { openDeclare } from "./declare-window.ts";
import { listenForDice } from "./dice.ts";
import { sameAgain } from "./quick-picks.ts";
import { sectionChanged } from "./presence.ts";
import { unfolded } from "./section.ts";

function groupWith(view: FightView, id: string): CreatureView[] {
  const members = findIn(view.sides, findIn(view.creatures, id)?.side)?.members ?? [];
  return (
    groupsOf(members)
      .find((group) => group.some((each) => each.id === id))
      ?.filter(willAct) ?? []
  );
}

/** `key` is the button's `data-key`: a creature, or a list that folds. */
const ACTIONS: Actions<{ timeline: Timeline; key: string }> = {
  declareFor: ({ timeline: { combat, view }, key }) => openDeclare(combat, findIn(view.creatures, key) && [key]),
  openGroup: ({ timeline: { combat, view }, key }) => openDeclare(combat, idsOf(groupWith(view, key))),
  // Each of those who are not ready does what stands for it.
  all({ timeline: { combat, view }, key }) {
    const waiting = groupWith(view, key).filter(({ ready }) => !ready);
    const entries = waiting.map((who) => [
      who.id,
      own(view.page.declared, who.id) ?? usualChoice(who, view.page.rules),
    ]);
    return send(combat, { type: "declare", declare: Object.fromEntries(entries) });
  },
  same({ timeline, key }) {
    const creature = findIn(timeline.view.creatures, key);
    return creature && send(timeline.combat, { type: "declare", declare: { [key]: sameAgain(timeline, creature) } });
  },
  rollSurprise: ({ timeline }) => send(timeline.combat, { type: "rollSurprise" }),
  unfold({ key }) {
    if (!unfolded.delete(key)) unfolded.add(key);
    sectionChanged.emit();
  },
};

/** Call once for the element that holds the section. It also hears the dice in the tracker's header and rows. */
export function listenForDeclaring(root: HTMLElement, current: () => Timeline | undefined): void {
  listenForActions(root, ACTIONS, ({ dataset }) => {
    const timeline = current();
    return timeline && { timeline, key: dataset.key ?? "" };
  });
  listenForDice(root, current);
}
