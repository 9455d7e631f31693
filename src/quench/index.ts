import { MODULE_ID, say } from "../foundry/index.ts";

/** The parts of Quench, Mocha and Chai that the batch uses. */
export interface Context {
  describe(title: string, define: (this: { timeout(ms: number): void }) => void): void;
  it(title: string, run: (this: { skip(): never }) => unknown): void;
  beforeEach(run: () => unknown): void;
  afterEach(run: () => unknown): void;
  assert: { deepEqual(actual: unknown, expected: unknown): void; isOk(value: unknown, message?: string): void };
}

interface Quench {
  registerBatch(key: string, define: (context: Context) => Promise<void>, options: { displayName: string }): void;
}

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      quenchReady: (quench: Quench) => void;
    }
  }
}

/** Without Quench the hook never fires, and the batch is never loaded. */
export function registerQuench(): void {
  Hooks.on("quenchReady", (quench) => {
    // The tracker asks for its menus once, long before a batch runs.
    const fired = new Set<string>();
    for (const hook of [
      "getCombatContextOptions",
      "getCombatantContextOptions",
      "getCombatTrackerContextOptions",
    ] as const) {
      Hooks.on(hook, () => void fired.add(hook));
    }
    const batch = import("./batch.ts");
    quench.registerBatch(`${MODULE_ID}.contract`, async (context) => (await batch).define(context, fired), {
      displayName: say("BLOW.quench.batch"),
    });
  });
}
