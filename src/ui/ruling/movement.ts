// Movement at the current stop: a run of pulses, who else may move, and engaging and disengaging.
import {
  actionWith,
  hasPulses,
  invitationOf,
  isIn,
  isPulse,
  isStrike,
  isTimed,
  layered,
  runOf,
  type Declaration,
  type EventView,
  type FightView,
  type Invitation,
} from "../../engine/index.ts";
import { say, send, type Timeline } from "../../foundry/index.ts";
import { defined, findIn, own } from "../../util/index.ts";

/** "seconds 1 to 3", if the stop is a run of more than one. */
export function runTime(view: FightView): string | undefined {
  const run = runOf(view);
  const [first, last] = [run[0]?.time, run.at(-1)?.time];
  return first && last && first !== last ? say("BLOW.ruling.seconds", { first, last }) : undefined;
}

export const invitation = ({ view, page }: Timeline): Invitation | undefined =>
  invitationOf(view, () => page(view.page.number - 1));

/** Which of Engage and Disengage make sense at this event. */
export function engagementAt(view: FightView, event: EventView): { engages: boolean; disengages: boolean } {
  const creature = findIn(view.creatures, event.who);
  const free = hasPulses(view.page.rules) && !!creature && isIn(creature) && (event.kind === "blow" || isPulse(event));
  return { engages: free && (!event.target || !!event.targetOut), disengages: free && isStrike(event.action) };
}

/** The parts of a creature's declaration, such as its weapon, that Engage and Disengage leave as they are. */
function lastingChoices({ creatures, page }: FightView, who: string): Partial<Declaration> {
  const declared = own(page.declared, who);
  const usual = isTimed(declared?.action) ? findIn(creatures, who)?.standing : declared;
  return {
    ...usual,
    label: isStrike(usual?.action) ? usual!.label : undefined,
    distance: undefined,
    measured: undefined,
    move: undefined,
  };
}

export function engaging(view: FightView, who: string, target: string): Declaration {
  const lasting = lastingChoices(view, who);
  const stats = layered(findIn(view.creatures, who)?.stats, lasting);
  return defined({
    ...lasting,
    action: isStrike(lasting.action) ? lasting.action! : actionWith(stats, view.page.rules),
    target,
  });
}

export function disengage({ combat, view }: Timeline, { who }: EventView): Promise<unknown> {
  const moving = defined<Declaration>({
    ...lastingChoices(view, who!),
    action: "move",
    label: undefined,
    target: undefined,
  });
  return send(combat, { type: "declare", declare: { [who!]: moving } });
}
