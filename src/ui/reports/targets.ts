// Targeting a token aims whoever this user is acting for.
import { isAwaited, isIn, type FightView } from "../../engine/index.ts";
import { say, send, timelineOf, type Timeline } from "../../foundry/index.ts";
import { findIn, own } from "../../util/index.ts";
import { creaturesOf, offer } from "../shared/index.ts";
import { askAfterBack, nameOf, namesOf, stopKey } from "./recording.ts";

const MOST_CHOICES = 6;

function isAimed({ page, creatures }: FightView, who: string, target: string): boolean {
  const declared = [own(page.declared, who), findIn(creatures, who)?.standing];
  return [...declared, ...page.events.filter((event) => event.who === who && isAwaited(event))].some(
    (each) => each?.target === target,
  );
}

export async function reportTarget(): Promise<void> {
  const timeline = timelineOf(game.combat);
  // Several targets are picked for an area spell or for the Out menu, and aim nobody.
  const [target] = timeline && game.user.targets.size === 1 ? creaturesOf(timeline.combat, game.user.targets) : [];
  if (!timeline || !target || !findIn(timeline.view.creatures, target)) return;
  const { combat, view } = timeline;
  // A token is often selected by the click that comes before targeting it.
  const mayAim = view.creatures.filter((each) => (view.gm || each.mine) && isIn(each) && each.id !== target);
  const among = (ids: readonly (string | null)[]): string[] => ids.flatMap((id) => findIn(mayAim, id)?.id ?? []);
  const selected = among(creaturesOf(timeline.combat, canvas?.tokens?.controlled ?? []));
  const acting = view.now.length === 1 ? among([view.now[0]!.who]) : [];
  const theirs = view.gm ? [] : mayAim.map(({ id }) => id);
  const who = [selected, acting, theirs.length === 1 ? theirs : []].find((ids) => ids.length > 0);
  const isSameStop = (now: Timeline): boolean => stopKey(now.view) === stopKey(view);

  if (!who) {
    const choices = theirs.slice(0, MOST_CHOICES).map((id) => ({
      label: nameOf(view, id)!,
      commands: [{ type: "aim", who: [id], target } as const],
    }));
    const text = say("BLOW.reports.whoAims", { target: nameOf(view, target)! });
    return offer(combat, "aim", (now) => choices.length > 0 && isSameStop(now) && { text, choices });
  }
  offer(combat, "aim");
  const text = say("BLOW.reports.aims", { who: namesOf(view, who), target: nameOf(view, target)! });
  const aim = { type: "aim", who, target } as const;
  if (timeline.goneBack()) return askAfterBack(timeline, text, [aim]);
  if (!(await send(combat, aim)).ok) return;
  offer(combat, "understood", (now) => isSameStop(now) && isAimed(now.view, who[0]!, target) && { text });
}
