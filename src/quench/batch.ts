// Checks, in a real Foundry, what the module relies on and no public source confirms.
import { say } from "../foundry/index.ts";
import { documents } from "./documents.ts";
import { sampleFights } from "./sample-fights.ts";
import type { Context } from "./index.ts";
import { page } from "./page.ts";
import { Scratch } from "./scratch.ts";
import { turns } from "./turns.ts";

/** `fired` are the menu hooks that have fired since start-up. */
export function define(context: Context, fired: ReadonlySet<string>): void {
  context.describe(say("BLOW.title"), function () {
    this.timeout(60_000);
    let scratch: Scratch;
    context.beforeEach(() => (scratch = new Scratch()));
    context.afterEach(() => scratch.clear());
    for (const group of [documents, turns, page, sampleFights]) group(context, () => scratch, fired);
  });
}
