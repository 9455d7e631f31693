/** Gives each span down the rows the first track in which it touches no other. */
export function laySpans<T extends { first: number; last: number }>(spans: readonly T[]): (T & { track: number })[] {
  const ends: number[] = [];
  return spans
    .toSorted((a, b) => a.first - b.first)
    .map((span) => {
      const free = ends.findIndex((end) => end < span.first);
      const track = free < 0 ? ends.length : free;
      ends[track] = span.last;
      return { ...span, track };
    });
}
