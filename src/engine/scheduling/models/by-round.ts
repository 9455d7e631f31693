import { isLate, justAfter, type FightEvent, type Note } from "../../model/index.ts";
import { effectOf } from "../events.ts";
import type { Scheduler } from "../rescheduling.ts";

/** Blows that were already made count, and an event that would fall before the cut comes next. */
export const byRound: Scheduler = {
  reschedule({ round }, { fighter, past, retained }, placed, cut) {
    const made = [...past, ...retained].filter(
      (event) => event.origin === round.number && event.nth && event.lost?.cause !== "out",
    );
    return placed
      .filter((event) => !made.some(({ nth, kind }) => nth === event.nth && kind === event.kind))
      .map((event, i): FightEvent => {
        if (!cut || !isLate(event, cut)) return event;
        const notes: Note[] = [...(event.why.notes ?? []), ["late"]];
        return { ...event, ...justAfter(cut, i), why: { ...event.why, notes } };
      })
      .flatMap((event) => (event.kind === "begin" ? [event, effectOf(round, event, fighter.lasts)] : [event]));
  },
};
