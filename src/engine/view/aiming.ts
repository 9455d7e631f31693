// Whom a user means to aim when they target a token.
import { findIn } from "../../util/index.ts";
import { isIn } from "../model/index.ts";
import type { CreatureView, FightView } from "./types.ts";

export interface Aiming {
  /** Those who aim. With none, a player is to pick among `choices`. */
  who: string[];
  choices: string[];
  /** It is a stray blow at a friend, and the creature's other blows stay as they are. */
  once: boolean;
}

/** Undefined if the token is targeted only to be given its damage. `selected` are the creatures whose tokens are. */
export function whoAims(view: FightView, target: string, selected: readonly string[]): Aiming | undefined {
  const { gm, now, page, creatures, phase } = view;
  const side = findIn(creatures, target)?.side;
  // A token is often selected by the click that comes before targeting it.
  const mayAim = creatures.filter((each) => (gm || each.mine) && isIn(each) && each.id !== target);
  const among = (ids: readonly (string | null)[]): CreatureView[] => ids.flatMap((id) => findIn(mayAim, id) ?? []);
  const acting = now.length === 1 ? among([now[0]!.who]) : [];
  const outcomes = page.events.flatMap(({ state, outcomes = [] }) => (state === "coming" ? [] : outcomes));
  const wounded = [
    ...outcomes.filter(({ damage }) => damage).map((each) => each.target),
    ...page.observations.flatMap(({ amount, who }) => (amount ? who : [])),
  ];

  // The GM also selects a token to give it damage, and leaves it selected.
  const isLeftOver = (each: CreatureView): boolean =>
    gm &&
    acting.some((actor) => actor !== each && actor.side !== side) &&
    (each.side === side || wounded.includes(each.id));
  const theirs = gm ? [] : mayAim;
  const meant = [among(selected).filter((each) => !isLeftOver(each)), acting, theirs.length === 1 ? theirs : []];
  const who = meant.find((each) => each.length > 0) ?? [];
  const atFriend = phase === "play" && who.length > 0 && who.every((each) => each.side === side);
  if (gm && atFriend && outcomes.some((each) => each.target === target && each.hit && !each.damage)) return undefined;
  return { who: who.map(({ id }) => id), choices: theirs.map(({ id }) => id), once: atFriend };
}
