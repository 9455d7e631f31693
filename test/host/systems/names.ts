export const FAKE_SYSTEMS = ["plain", "ignores-skipped", "acts-on-update", "own-tracker", "rerolls"] as const;
export type FakeSystem = (typeof FAKE_SYSTEMS)[number];
