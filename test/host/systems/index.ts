import { Hooks } from "../client/hooks.ts";
import { actsOnUpdate } from "./acts-on-update.ts";
import { ignoresSkipped } from "./ignores-skipped.ts";
import type { FakeSystem } from "./names.ts";
import { needsActors } from "./needs-actors.ts";
import { ownTracker } from "./own-tracker.ts";
import { plain } from "./plain.ts";
import { rerolls } from "./rerolls.ts";
import { rollsForGroups } from "./rolls-for-groups.ts";

const SYSTEMS: Record<FakeSystem, () => void> = {
  plain: () => {},
  "ignores-skipped": ignoresSkipped,
  "acts-on-update": actsOnUpdate,
  "own-tracker": ownTracker,
  rerolls,
  "rolls-for-groups": rollsForGroups,
  "needs-actors": needsActors,
};

/** Every fake system builds on the plain one, which records the callbacks. */
export function installFakeSystem(name: string): void {
  Hooks.once("init", plain);
  Hooks.once("init", SYSTEMS[name as FakeSystem]);
}
