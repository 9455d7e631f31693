// Declares a weapon or spell from its actor's sheet, without rolling or spending it.
import { declarers, rulesetOf, rulesOfRound, type CreatureView, type FightView } from "../../engine/index.ts";
import {
  guarded,
  notify,
  notifyRefusal,
  say,
  send,
  setting,
  sheetItemsOf,
  timelineChanged,
  timelineOf,
  type Timeline,
} from "../../foundry/index.ts";
import { dig } from "../../systems/index.ts";
import { findIn, idsOf, own } from "../../util/index.ts";
import { iconButton, offer } from "../shared/index.ts";
import { picksOf, withPick, type Choosing } from "./choosing.ts";
import { groupName } from "./creatures.ts";
import { openDeclare } from "./declare-window.ts";
import { declareCommands } from "./sending.ts";
import { openSheets, sheetDrawn } from "./open-sheets.ts";

const BUTTON = "blow-sheet-declare";

const takesDeclarations = ({ phase, page }: FightView): boolean =>
  phase !== "play" || rulesetOf({ id: page.rules.id }).scheduling.spendsBlows;

/** The sheet's own creature, with any others of its kind that are selected. An actor in the sidebar stands for all its tokens. */
function groupFor({ combat, view }: Timeline, actor: Actor.Implementation): CreatureView[] {
  const combatantOf = ({ id }: CreatureView): Combatant.Implementation | undefined => combat.combatants.get(id);
  const alike = declarers(view).filter((each) => combatantOf(each)?.actorId === actor.id);
  const theirs = alike.filter((each) => combatantOf(each)!.actor === actor);
  const selected = alike.filter((each) => combatantOf(each)!.token?.object?.controlled);
  if (selected.length > 0 && theirs.every((each) => selected.includes(each))) return selected;
  return actor.isToken || theirs.length > 0 ? theirs : alike;
}

const declaredBy = (view: FightView, who: string, nextRound: boolean): string | undefined =>
  (nextRound ? findIn(view.creatures, who)?.ahead : own(view.page.declared, who))?.item;

async function declareItem(actor: Actor.Implementation | null, item: string, name: string): Promise<void> {
  const timeline = timelineOf(game.combat);
  const [first, ...others] = timeline && actor ? groupFor(timeline, actor) : [];
  if (!timeline || !first) return notify("warn", say("BLOW.declare.sheet.nobody", { item: name }));
  const { combat, view } = timeline;
  const nextRound = !takesDeclarations(view);
  const rules = rulesOfRound(view, nextRound);
  const choosing: Choosing = { timeline, group: [first, ...others], changes: {}, nextRound, rules };
  const pick = findIn(picksOf(choosing, first), item);
  if (!pick) return notify("warn", say("BLOW.declare.sheet.notUsable", { item: name }));

  choosing.changes = withPick({}, pick.choice, rules);
  const sent = await send(combat, declareCommands(choosing), { quiet: true });
  if (sent.ok) {
    const text = say(`BLOW.declare.sheet.${nextRound ? "declaredAhead" : "declared"}`, {
      who: groupName(choosing.group),
      item: name,
    });
    const stands = (now: FightView): boolean =>
      now.round === view.round &&
      now.phase === view.phase &&
      now.position === view.position &&
      declaredBy(now, first.id, nextRound) === item;
    offer(combat, "understood", (now) => stands(now.view) && { text });
  } else if (sent.refusal.code === "noTime")
    await openDeclare(combat, idsOf(choosing.group), undefined, choosing.changes);
  else notifyRefusal(sent.refusal);
}

async function declareDropped(text: string): Promise<void> {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    // Any text can be dropped.
  }
  const uuid = dig(data, "uuid");
  const item = setting("declareFromSheets") && typeof uuid === "string" && (await fromUuid(uuid));
  if (item instanceof Item) await declareItem(item.actor, item.id!, item.name);
}

function makeButton(row: HTMLElement, actor: Actor.Implementation, id: string, name: string): HTMLElement {
  const button = iconButton(row, BUTTON, "fa-bullhorn", say("BLOW.declare.sheet.button", { item: name }));
  button.addEventListener("click", (click) => {
    // A click on the row itself may roll the item.
    click.stopPropagation();
    // Foundry ignores its keys while a button in a form has the focus, and T on a target comes next.
    if (click.detail > 0) button.blur();
    void declareItem(actor, id, name);
  });
  const label = row.querySelector(".item-name");
  if (label) label.after(button);
  else row.append(button);
  return button;
}

/** Systems' sheets differ, but nearly all mark an item's row with its id, in one of two ways. */
const ROWS = ":is([data-item-id], .item[data-id]):not([data-item-id] *, img, input, button, a)";

function drawButtons(sheet: HTMLElement, actor: Actor.Implementation): void {
  const timeline = setting("declareFromSheets") ? timelineOf(game.combat) : undefined;
  const [who] = timeline && takesDeclarations(timeline.view) ? groupFor(timeline, actor) : [];
  const combatant = who && timeline!.combat.combatants.get(who.id);
  const items = combatant ? sheetItemsOf(combatant) : [];
  for (const row of sheet.querySelectorAll<HTMLElement>(ROWS)) {
    const [item, drawn] = [findIn(items, row.dataset.itemId ?? row.dataset.id), row.querySelector(`.${BUTTON}`)];
    if (!item) drawn?.remove();
    else
      (drawn ?? makeButton(row, actor, item.id, item.name)).ariaPressed = String(
        declaredBy(timeline!.view, who!.id, false) === item.id,
      );
  }
}

/** Keeps Declare on the sheets that are open. */
export function registerSheetControls(): void {
  const refresh = (): void => openSheets().forEach((actor, element) => drawButtons(element, actor));
  sheetDrawn.listen(refresh);
  timelineChanged.listen(refresh);
  sheetDrawn.emit();
}

/** Makes `root` declare a weapon or spell that is dragged to it from a sheet. */
export function listenForItemDrops(root: HTMLElement): void {
  root.addEventListener("dragover", (event) => event.preventDefault());
  root.addEventListener("drop", (event) => {
    event.preventDefault();
    const text = event.dataTransfer?.getData("text/plain") ?? "";
    void guarded("an item was not declared", () => declareDropped(text));
  });
}
