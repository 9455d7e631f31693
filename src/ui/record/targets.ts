// Targeting a token aims whoever this user is acting for.
import { isAwaited, whoAims, type FightView } from "../../engine/index.ts";
import { guarded, say, send, setting, timelineOf, type Timeline } from "../../foundry/index.ts";
import { findIn, own } from "../../util/index.ts";
import { isDeclaring } from "../declare/index.ts";
import { creaturesOf, eachNamed, isForRoll, offer } from "../shared/index.ts";

const MOST_CHOICES = 6;

/** Changes whenever the marker moves. */
const stopKey = ({ phase, page, now }: FightView): string => `${phase} ${page.number} ${now[0]?.id}`;

function isAimed({ page, creatures }: FightView, who: string, target: string): boolean {
  const declared = [own(page.declared, who), findIn(creatures, who)?.standing];
  return [...declared, ...page.events.filter((event) => event.who === who && isAwaited(event))].some(
    (each) => each?.target === target,
  );
}

async function aimAtTarget(): Promise<void> {
  const timeline = timelineOf(game.combat);
  // Several targets are picked for an area spell or for the Out menu, and aim nobody.
  const [target] = timeline && game.user.targets.size === 1 ? creaturesOf(timeline.combat, game.user.targets) : [];
  if (!timeline || !target || !findIn(timeline.view.creatures, target)) return;
  const { combat, view } = timeline;
  const aiming = whoAims(view, target, creaturesOf(combat, canvas?.tokens?.controlled ?? []));
  if (!aiming) return;
  const { who } = aiming;
  const stillApplies = ({ view: now }: Timeline): boolean =>
    stopKey(now) === stopKey(view) && !!findIn(now.creatures, target);

  if (who.length === 0) {
    const choices = aiming.choices.slice(0, MOST_CHOICES).map((id) => ({
      label: eachNamed(view, [id]),
      commands: [{ type: "aim", who: [id], target } as const],
    }));
    const text = say("BLOW.reports.whoAims", { target: eachNamed(view, [target]) });
    return offer(combat, "aim", (now) => choices.length > 0 && stillApplies(now) && { text, choices });
  }
  const text = say("BLOW.reports.aims", { who: eachNamed(view, who), target: eachNamed(view, [target]) });
  const aim = { type: "aim", who, target, once: aiming.once || undefined } as const;
  // After Back, any new command drops what followed, so none is sent unasked.
  if (timeline.goneBack()) {
    const choices = [{ label: say("BLOW.reports.record"), commands: [aim] }];
    const question = { text: say("BLOW.reports.goneBack", { what: text }), choices };
    return offer(combat, "aim", (now) => !!now.goneBack() && stillApplies(now) && question);
  }
  offer(combat, "aim");
  if (!(await send(combat, aim)).ok) return;
  offer(
    combat,
    "aim",
    (now) => stillApplies(now) && now.undoes !== "observe" && isAimed(now.view, who[0]!, target) && { text },
  );
}

export function watchTargets(): void {
  let asked = false;
  Hooks.on("targetToken", (user, token, targeted) => {
    if (asked || !targeted || !user.isSelf || !setting("followTargets") || !timelineOf(game.combat)) return;
    // An open panel takes the target itself.
    if (isDeclaring(game.combat!) || isForRoll(token)) return;
    // One gesture fires for each of its tokens.
    asked = true;
    queueMicrotask(() => {
      asked = false;
      void guarded("a target was not taken", aimAtTarget);
    });
  });
}
