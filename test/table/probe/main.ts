// A second module, made of the parts that hear the game system, which notes what they say.
import { openSocket } from "../../../src/foundry/authority/socket.ts";
import { reportsHits, reportsRolls } from "../../../src/foundry/common/reporting.ts";
import { rollSeen, watchRolls } from "../../../src/foundry/observe/rolls.ts";
import { watchWoundSources, woundSourceOf } from "../../../src/foundry/observe/wound-sources.ts";

const heard = (globalThis.heard = { rolls: [], wounds: [], reports: () => [reportsRolls(), reportsHits()] });

Hooks.once("ready", () => {
  openSocket();
  watchRolls();
  watchWoundSources();
  rollSeen.listen(({ id, use }) => heard.rolls.push({ id, ...use }));
  Hooks.on("preUpdateActor", (actor) => void heard.wounds.push(woundSourceOf(actor) ?? null));
});
