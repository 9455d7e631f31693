/** Each is well above real use, and is refused at once when passed. */
export const LIMITS = {
  combatants: 1000,
  blows: 60,
  /** A fight file. An export holds every ruling, so it is far longer than any that is typed. */
  fileBytes: 50 * 1024 * 1024,
  /** A weapon table, or a file of house rules. */
  listBytes: 5 * 1024 * 1024,
  rounds: 1000,
  /** How far a time that is typed may run on past its round. */
  roundsCarried: 100,
  /** Events in the whole of one fight, and in one round. */
  events: 1_000_000,
  roundEvents: 200_000,
  /** Conditions in the whole of one fight, with those that have ended, and those that hold on one creature at once. */
  conditions: 10_000,
  conditionsAtOnce: 100,
  /** Rolls and wounds in one round. */
  observations: 20_000,
  text: 200,
  /** The size of any stat, duration or time. */
  number: 100_000,
  weapons: 1000,
  /** The fewest units between two repeats of an event. */
  shortestRepeat: 1 / 3,
} as const;
