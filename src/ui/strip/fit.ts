// Shares a width among cards. It knows nothing of what is on them.

const GAP = 6;
const MOST_STRETCH = 48;

export interface Sized {
  /** Its smallest, preferred and largest widths. */
  least: number;
  preferred: number;
  most: number;
  /** When width runs short, the lowest rank shrinks first. */
  rank: number;
  /** It may be left out when width runs short. */
  optional?: boolean;
  /** It takes a share of any width that is left over. */
  stretches?: boolean;
}

export type Placed<T> = T & { left: number; width: number };

const span = (widths: number[]): number => widths.reduce((sum, width) => sum + width + GAP, -GAP);

export const fitsAtPreferred = (cards: readonly Sized[], freeWidth: number): boolean =>
  span(cards.map(({ preferred }) => preferred)) <= freeWidth;

/** Lays cards in a row that is never wider than `freeWidth`. */
export function fit<T extends Sized>(cards: readonly T[], freeWidth: number): Placed<T>[] {
  const row = cards.map((card) => ({ ...card, left: 0, width: card.preferred }));
  const byRank = [...row].sort((a, b) => a.rank - b.rank);
  const left = (): number => freeWidth - span(row.map(({ width }) => width));

  for (const card of byRank) if (left() < 0) card.width = card.least;
  for (const card of byRank) if (left() < 0 && card.optional) row.splice(row.indexOf(card), 1);
  const byPriority = byRank.filter((card) => row.includes(card)).reverse();
  for (const card of byPriority) card.width += Math.max(0, Math.min(card.preferred - card.width, left()));
  for (const card of byPriority) if (card.most - card.width <= left()) card.width = card.most;

  const over = left();
  const takers = over < 0 ? row : row.filter(({ stretches }) => stretches);
  const total = takers.reduce((sum, { width }) => sum + width, 0);
  for (const card of takers) card.width += Math.min(MOST_STRETCH, Math.floor((over * card.width) / total));
  row.reduce((x, card) => (card.left = x) + card.width + GAP, 0);
  return row;
}
