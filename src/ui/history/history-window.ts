import type { HistoryLine, Page } from "../../engine/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { openEventMenu } from "../ruling/index.ts";
import { FightWindow, opener, showWindow, template, type Actions } from "../shared/index.ts";
import { MoveMenu } from "./move-menu.ts";

function roundContext(timeline: Timeline, page: Page) {
  const { creatures, sides, gm } = timeline.view;
  const dice = sides.flatMap((side) =>
    Object.hasOwn(page.dice, side.id) && page.rules.dice?.by === "side"
      ? say("BLOW.ruling.history.rolled", { side: words.side(side), die: page.dice[side.id]! })
      : [],
  );
  let before = "";
  const lineContext = (line: HistoryLine, i: number) => {
    const event = line.type === "event" ? line.event : undefined;
    const place = line.type === "event" ? line.event : line.at;
    const time = place ? words.time(place, page.rules) : before;
    const first = time !== before;
    before = time;
    const alone = line.type === "seen" && line.seen.kind !== "healing" && !line.seen.takenBack ? line.seen : undefined;
    return {
      key: event?.id ?? i,
      moves: gm && (alone ?? (event?.outcomes && event))?.id,
      moveLabel: say(alone ? "BLOW.history.move.join" : "BLOW.history.move.title"),
      time: first && time,
      text: words.history(line, creatures),
      event: gm && event?.id,
      kind: line.type === "seen" ? "seen" : !event ? "ruling" : event.lost ? "lost" : event.hit ? "hit" : "played",
    };
  };
  return { dice: dice.join(", "), lines: timeline.history(page.number).map(lineContext) };
}

interface HistoryContext {
  scope: string;
  gm: boolean;
  rounds: ({ number: number; name: string; open: boolean } & Partial<ReturnType<typeof roundContext>>)[];
}

/** What has happened, with the latest round first. Only the rounds that are unfolded are drawn. */
class HistoryWindow extends FightWindow<HistoryContext> {
  static override DEFAULT_OPTIONS = {
    classes: ["blow-history"],
    window: { title: "BLOW.ruling.history.title", icon: "fa-solid fa-scroll", resizable: true },
    position: { width: 460, height: 520 },
  };

  protected readonly template = template<HistoryContext>("history/window");
  /** The rounds that the reader has folded or unfolded. Otherwise the last two are open. */
  readonly #unfolded = new Map<number, boolean>();

  protected context(): HistoryContext {
    const { timeline } = this;
    const { pages, gm } = timeline.view;
    const rounds = pages.toReversed().map((number, i) => {
      const page = (this.#unfolded.get(number) ?? i < 2) ? timeline.page(number) : undefined;
      return { number, name: words.round(number), open: !!page, ...(page && roundContext(timeline, page)) };
    });
    return { scope: this.id, gm, rounds };
  }

  protected override readonly actions: Actions = {
    menu: ({ button }) => openEventMenu(this.timeline, [button.dataset.event!], button),
    move: ({ button }) => new MoveMenu(this.timeline, Number(button.dataset.round), button.value).open(button),
    fold: ({ button }) => {
      this.#unfolded.set(Number(button.dataset.round), button.ariaExpanded !== "true");
      this.redraw();
    },
  };
}

export const openHistory = opener((timeline) =>
  showWindow(`blow-history-${timeline.combat.id}`, (options) => new HistoryWindow(timeline, options)),
);
