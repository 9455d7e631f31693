// The bar's one menu: all that the GM does now and then.
import {
  canHit,
  canHold,
  isAwaited,
  presentStack,
  restOfMoment,
  spellsUnderWay,
  type EventView,
} from "../../engine/index.ts";
import { draftsOf, eventDraft, eventNamed, say, words, type Timeline } from "../../foundry/index.ts";
import { groupBy } from "../../util/index.ts";
import { MOST_NAMED, Popover, template, type Actions } from "../shared/index.ts";
import { BAR_ACTIONS, listenForDrafts } from "./bar-actions.ts";
import { button, those, type Button } from "./buttons.ts";
import { justPlayed, labelOf, names } from "./current-stop.ts";
import { partsLeft, rollOf } from "./system-roll.ts";

/** The present event and the last. One whose note has been begun stays, wherever the marker goes. */
function blowsOf(timeline: Timeline) {
  const { view, combat, page } = timeline;
  const noted = [...draftsOf(combat).events].map(([name, { note }]) => note && eventNamed(name, page));
  const events = those<EventView>(view.now.length === 1 && view.now[0], justPlayed(timeline), ...noted);
  return [...groupBy(events, ({ id }) => id).values()].map(([event]) => {
    const { id, state, hit, target, note } = event!;
    const isNow = state === "now";
    return {
      id,
      tag: say(isNow ? "BLOW.ruling.now" : "BLOW.ruling.last"),
      text: labelOf(view, event!),
      marks: canHit(event!) && (isNow || state === "played") && { hit: hit === true, miss: hit === false },
      said: isNow
        ? { hit: say("BLOW.words.hit"), miss: say("BLOW.words.miss"), note: say("BLOW.ruling.note") }
        : { hit: say("BLOW.ruling.wasHit"), miss: say("BLOW.ruling.wasMiss"), note: say("BLOW.ruling.noteLast") },
      note: eventDraft(timeline, event!).note ?? note,
      buttons: those(hit && !target && button("whoWasHit", { event: id })),
    };
  });
}

function groupsOf(timeline: Timeline): Button[][] {
  const { view, canGoBack, canRedo } = timeline;
  const { creatures, held, now, phase } = view;
  const event = now.length === 1 ? now[0] : undefined;
  const [stack, moment] = [presentStack(view).filter(isAwaited), restOfMoment(view)];
  const playing = phase === "play";
  const about = (action: "spoil" | "act", each: EventView): Button => {
    const label = say(`BLOW.ruling.about.${action}`, { name: words.who(each, creatures), spell: words.what(each) });
    return button(action, { event: each.id, label });
  };
  return [
    those(
      event && canHold(event) && button("hold", { event: event.id }),
      event?.made &&
        partsLeft(event).length === 0 &&
        rollOf(timeline, event) &&
        button("rollAgain", { event: event.id }),
      event && stack.length > 1 && button("oneStep"),
      event &&
        moment.length > stack.length &&
        button("moment", { label: say("BLOW.ruling.endAll", { names: names(moment, view) }) }),
      ...(playing ? spellsUnderWay(view) : [])
        .filter(isAwaited)
        .slice(0, MOST_NAMED)
        .map((spell) => about("spoil", spell)),
      ...(playing ? held : []).slice(0, MOST_NAMED).map((each) => about("act", each)),
      playing && held.length > MOST_NAMED && button("held"),
      (now.length > 0 || justPlayed(timeline)) && button("event"),
    ),
    those(button("out"), button("conditions"), playing && button("freeBlow"), button("addEvent"), button("declare")),
    [button("back", { disabled: !canGoBack() }), button("redo", { disabled: !canRedo })],
  ].filter((group) => group.length > 0);
}

interface MenuContext {
  title: string;
  blows: ReturnType<typeof blowsOf>;
  groups: Button[][];
}

class BarMenu extends Popover<MenuContext> {
  protected readonly template = template<MenuContext>("ruling/bar-menu");

  protected readonly actions: Actions = Object.fromEntries(
    Object.entries(BAR_ACTIONS).map(([name, action]) => [
      name,
      ({ button: pressed }) => {
        this.close();
        return action({ timeline: this.timeline, button: pressed, anchor: this.anchor });
      },
    ]),
  );

  protected context(): MenuContext {
    return { title: say("BLOW.ruling.button.menu"), blows: blowsOf(this.timeline), groups: groupsOf(this.timeline) };
  }

  protected override listen(): void {
    listenForDrafts(
      this.element,
      () => this.timeline,
      () => this.close(),
    );
  }
}

export const openBarMenu = (timeline: Timeline, anchor: HTMLElement): void => new BarMenu(timeline).open(anchor);
