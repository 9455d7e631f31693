/** Each adds its `startTurn`, `endTurn`, `startRound` and `endRound` callbacks to the client's `systemCalls`. */
export const FAKE_SYSTEMS = [
  "plain",
  // Like dnd5e. Records `automation` at every turn's start, skipped or not, and `recover` on initiative.
  "ignores-skipped",
  // Like pf2e. Records `automation` and `automationEnd` once a round for each combatant; in 13, only when `turn` rises.
  "acts-on-update",
  // Like Draw Steel. Records `automation` for turns that are not skipped. Its tracker's parts have other names.
  "own-tracker",
  // Like ars. Records `nextTurn`, and `reroll` in `startCombat` and at each new round, when it also writes `{turn: 0}`.
  "rerolls",
  // Like ose. Records `reroll` without `rollInitiative`. Exactly 0 hit points is defeated.
  "rolls-for-groups",
  // Like hyp3e. 0 hit points or less is defeated, and asking that without an actor throws.
  "needs-actors",
] as const;
export type FakeSystem = (typeof FAKE_SYSTEMS)[number];

/** Some of the global Handlebars helpers that real systems register. */
export const HELPER_NAMES = {
  ose: "times mod add subtract divide mult counter path asset partial ceil".split(" "),
  pf2e: "times pad add any nor lower ordinal percentage json includes raw".split(" "),
};
