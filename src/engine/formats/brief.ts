import { playedOf, sameMoment, type Fight, type FightEvent, type Round } from "../model/index.ts";
import { shownTime } from "../scheduling/index.ts";

/** The events played in a round, moment by moment. */
function momentsPlayed(round: Round): FightEvent[][] {
  const moments: FightEvent[][] = [];
  for (const event of playedOf(round)) {
    const moment = moments.at(-1);
    if (moment && sameMoment(moment[0], event)) moment.push(event);
    else moments.push([event]);
  }
  return moments;
}

/** One line for each moment played: the round, the time, and each event as `id:kind`. */
export function briefOf(fight: Fight): string[] {
  return [...fight.history, fight.round].flatMap((round) =>
    momentsPlayed(round).map((moment) => {
      const names = moment.map((event) => `${event.who ?? "event"}:${event.kind}`).sort();
      return `${round.number || "S"} ${shownTime(round, moment[0]!)} ${names.join(" ")}`;
    }),
  );
}
