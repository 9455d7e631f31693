/** How many random cases to play: all of them, or a sixth in the quick run. */
export const cases = (count: number): number => (process.env.TEST_MODE === "quick" ? Math.ceil(count / 6) : count);
