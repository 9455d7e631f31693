// What rolls and wounds share: the commands that record one, and the line that says so.
import { isTimed, type Commands, type EventView, type FightView } from "../../engine/index.ts";
import { say, send, setting, words, writerLock, type Timeline, type Typed } from "../../foundry/index.ts";
import { findIn, Queue } from "../../util/index.ts";
import { offer, type Offer } from "../shared/index.ts";
import { recentIn, wayTo, type Recent } from "./which-blow.ts";

/** A roll and its damage can come together, and the second must be judged on the fight that the first has made. */
export const inOrder = new Queue();

export const recentOf = ({ view, page }: Timeline): Recent => recentIn(view, page);

export function recentEvent(timeline: Timeline, id: string): EventView | undefined {
  const { present, played } = recentOf(timeline);
  return [...present, ...played].find((event) => event.id === id);
}

export const nameOf = ({ creatures }: FightView, id: string | null | undefined): string | undefined =>
  findIn(creatures, id)?.name;

/** Changes whenever the marker moves. */
export const stopKey = ({ phase, page, now }: FightView): string => `${phase} ${page.number} ${now[0]?.id}`;

const MOST_NAMED = 2;

/** "Orc 1, Orc 2 and 3 more" */
export function namesOf(view: FightView, ids: readonly string[]): string {
  const list = ids
    .slice(0, MOST_NAMED)
    .map((id) => nameOf(view, id))
    .join(", ");
  return ids.length > MOST_NAMED ? say("BLOW.ruling.andMore", { list, count: ids.length - MOST_NAMED }) : list;
}

/** "Orc 3: Axe" */
export const labelOf = ({ creatures }: FightView, event: EventView): string =>
  say("BLOW.history.event", { who: words.who(event, creatures), deed: words.deed(event) });

const ending = (events: readonly EventView[]): Typed => ({ type: "next", events: events.map(({ id }) => id) });

/** The commands that record on an event, after bringing the marker to it. With `ends` and the setting `moveOn`, they also play it. */
export function recording(
  view: FightView,
  event: EventView,
  report: Omit<Commands["report"], "event">,
  ends: boolean,
): Typed[] {
  const recorded: Typed = { type: "report", event: event.id, ...report };
  if (setting("spoilOnDamage") === "never") recorded.spoils = false;
  if (event.state === "played") return [recorded];
  const approach = wayTo(view, event)?.map(ending) ?? [{ type: "act", event: event.id }];
  // Played first, so that a round waits at its end for a spell that this blow spoils.
  return [...approach, ...(ends && setting("moveOn") ? [ending([event])] : []), recorded];
}

function sentence(view: FightView, event: EventView): string {
  const { hit, damage } = event;
  const [who, target] = [words.who(event, view.creatures), nameOf(view, event.target)];
  if (hit === undefined)
    return isTimed(event.action)
      ? say("BLOW.reports.uses", { who, what: words.what(event) })
      : say("BLOW.reports.attacks", { who });
  const result = hit ? "hits" : "misses";
  const said = target
    ? say(`BLOW.reports.${result}.target`, { who, target })
    : say(`BLOW.reports.${result}.alone`, { who });
  return damage ? say("BLOW.reports.damage", { said, damage }) : said;
}

/** After Back, any new command drops what followed, so none is sent unasked. */
export function askAfterBack({ combat, view }: Timeline, what: string, commands: Typed[]): void {
  const question = {
    text: say("BLOW.reports.goneBack", { what }),
    choices: [{ label: say("BLOW.reports.record"), commands }],
  };
  offer(combat, "understood", (now) => !!now.goneBack() && stopKey(now.view) === stopKey(view) && question);
}

/** Every GM is shown what a roll or a wound was recorded as, but only the writer sends the commands. */
export async function record(timeline: Timeline, event: EventView, commands: Typed[]): Promise<void> {
  const { combat, view } = timeline;
  if (timeline.goneBack()) return askAfterBack(timeline, labelOf(view, event), commands);
  if (writerLock.isHeld && !(await send(combat, commands)).ok) return;
  offer(combat, "understood", (timeline): Offer | undefined => {
    const made = recentEvent(timeline, event.id);
    return made?.made && { text: sentence(timeline.view, made) };
  });
}
