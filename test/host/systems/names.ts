export const FAKE_SYSTEMS = [
  "plain",
  "ignores-skipped",
  "acts-on-update",
  "own-tracker",
  "rerolls",
  "rolls-for-groups",
  "needs-actors",
] as const;
export type FakeSystem = (typeof FAKE_SYSTEMS)[number];

/** Some of the global Handlebars helpers that real systems register. */
export const HELPER_NAMES = {
  ose: "times mod add subtract divide mult counter path asset partial ceil".split(" "),
  pf2e: "times pad add any nor lower ordinal percentage json includes raw".split(" "),
};
