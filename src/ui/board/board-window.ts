import type { EventView } from "../../engine/index.ts";
import { say } from "../../foundry/index.ts";
import { canMove, RoundWindow, type Drawing, type Sheet } from "../round/index.ts";
import { opener, patchList, setState, showWindow, template } from "../shared/index.ts";
import { boardOf, boardSheets, widthFor } from "./board.ts";
import { listenForDragging } from "./dragging.ts";

const [LEAST_WIDTH, SCROLLBAR, MARGINS] = [1140, 12, 16];

/** The battle board: time down, creatures across. */
class BoardWindow extends RoundWindow {
  static override DEFAULT_OPTIONS: foundry.applications.api.ApplicationV2.DefaultOptions = {
    classes: ["blow-round-window", "blow-board-window"],
    window: { title: "BLOW.board.title", icon: "fa-solid fa-table-cells", resizable: true },
    position: { height: 716 },
  };

  protected override readonly template = template<{ scope: string }>("board/window");
  protected override readonly lines = "y";

  protected override drawRound(drawing: Drawing): void {
    const { style, narrow, head, body } = boardOf(drawing);
    setState(this.slot("board"), { style });
    this.slot("board").classList.toggle("is-narrow", narrow);
    patchList(this.slot("head"), head);
    patchList(this.slot("body"), body);
  }

  protected override sheets(drawing: Drawing, blank: boolean): Sheet[] {
    return boardSheets(drawing, blank);
  }

  protected override hint(event: EventView): string {
    return say(canMove(event) ? "BLOW.board.hintMove" : "BLOW.board.hintRule");
  }

  protected override listen(round: HTMLElement): void {
    listenForDragging(
      round,
      () => this.drawing,
      () => this.explain(null),
    );
  }
}

export const openBoard = opener((timeline) => {
  // It opens wide enough for everybody, as far as the screen allows.
  const wanted = Math.min(widthFor(timeline.view.creatures.length) + SCROLLBAR, window.innerWidth - MARGINS);
  const position = { width: Math.max(LEAST_WIDTH, wanted) };
  const id = `blow-board-${timeline.combat.id}`;
  return showWindow(id, () => new BoardWindow(timeline, { id, position }));
});
