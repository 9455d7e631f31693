import type { Page } from "@playwright/test";
import type { FightView } from "../../src/engine/index.ts";

declare const game: { modules: Map<string, { api: { view(): FightView } }> };

export const viewOn = (page: Page): Promise<FightView> =>
  page.evaluate(() => game.modules.get("blow-by-blow")!.api.view());

/** A creature's events on the present page, or those with no creature: "4 played hit →Orc (3 hp)". */
export async function eventsOf(page: Page, name?: string): Promise<string[]> {
  const { creatures, page: round } = await viewOn(page);
  const nameOf = (id?: string | null): string | undefined => creatures.find((each) => each.id === id)?.name;
  return round.events
    .filter(({ who }) => nameOf(who) === name)
    .map(({ time, state, lost, hit, target, note }) =>
      [
        time,
        lost?.cause ?? state,
        hit !== undefined && (hit ? "hit" : "miss"),
        target && `→${nameOf(target)}`,
        note && `(${note})`,
      ]
        .filter(Boolean)
        .join(" "),
    );
}

/** "Orc: fled" for each creature that is out. */
export async function whoIsOut(page: Page): Promise<string[]> {
  return (await viewOn(page)).creatures.flatMap(({ name, out }) => (out === undefined ? [] : `${name}: ${out}`));
}
