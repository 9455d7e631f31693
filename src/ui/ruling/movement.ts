// Movement at the current stop: a run of pulses, who else may move, and engaging and disengaging.
import {
  disengaging,
  invitationOf,
  runOf,
  type EventView,
  type FightView,
  type Invitation,
} from "../../engine/index.ts";
import { say, send, type Timeline } from "../../foundry/index.ts";

/** "seconds 1 to 3", if the stop is a run of more than one. */
export function runTime(view: FightView): string | undefined {
  const run = runOf(view);
  const [first, last] = [run[0]?.time, run.at(-1)?.time];
  return first && last && first !== last ? say("BLOW.ruling.seconds", { first, last }) : undefined;
}

export const invitation = ({ view, page }: Timeline): Invitation | undefined =>
  invitationOf(view, () => page(view.page.number - 1));

export const disengage = ({ combat, view }: Timeline, { who }: EventView): Promise<unknown> =>
  send(combat, { type: "declare", declare: { [who!]: disengaging(view, who!) } });
