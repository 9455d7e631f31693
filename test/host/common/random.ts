/** A repeatable stream of numbers in [0, 1): a counter put through an integer hash. */
export function seededRandom(seed: number | string): () => number {
  let state = 0;
  for (const letter of String(seed)) state = scramble(state + letter.charCodeAt(0));
  return () => scramble((state = (state + 0x9e3779b9) | 0)) / 2 ** 32;
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
