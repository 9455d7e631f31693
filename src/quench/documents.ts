// How documents, their updates and the socket behave.
import { broadcast, chosenAudience, MODULE_ID, onBroadcast, say, withDeletions } from "../foundry/index.ts";
import type { Context } from "./index.ts";
import { Scratch, until, watchTurns } from "./scratch.ts";

export function documents({ it, assert }: Context, scratch: () => Scratch): void {
  it(say("BLOW.quench.flagsMerge"), async () => {
    const combat = await scratch().encounter(0);
    const text = JSON.stringify({ a: 'é "b.c" & \\u003c', long: "x".repeat(200_000) });
    // The types know no flags of the "world" scope.
    const write = (steps: object): Promise<unknown> =>
      combat.update({ flags: { world: { steps } } } as Combat.UpdateData);
    await write({ "9-z-a": text, "8-a-a": "old" });
    await write(withDeletions({ "9-b-a": "later", "8-a-a": null }));
    assert.deepEqual(Object.entries(foundry.utils.getProperty(combat.flags, "world.steps") as object), [
      ["9-z-a", text],
      ["9-b-a", "later"],
    ]);
    assert.isOk(MODULE_ID in combat.flags);
  });

  it(say("BLOW.quench.optionsTravel"), async () => {
    const combat = await scratch().encounter();
    let heard: unknown;
    const hook = Hooks.on("updateCombat", (_combat, _changed, options) => void (heard = options.blowByBlow));
    scratch().afterwards(() => Hooks.off("updateCombat", hook));
    await combat.update({ round: 1, turn: 1 }, { turnEvents: false, render: false, blowByBlow: { notifications: [] } });
    assert.deepEqual(JSON.stringify(heard), '{"notifications":[]}');
  });

  it(say("BLOW.quench.silentPointer"), async () => {
    const combat = await scratch().encounter();
    const started = watchTurns(combat);
    await combat.update({ round: 1, turn: 0 }, { turnEvents: false });
    await combat.update({ turn: 1 }, { turnEvents: false });
    await combat.update({ turn: 2 });
    await until(() => started.length);
    assert.deepEqual(started, [combat.turns[2]?.name]);
  });

  it(say("BLOW.quench.worldTime"), async () => {
    const combat = await scratch().encounter();
    const start = game.time.worldTime;
    await combat.update({ round: 1 }, { turnEvents: false, worldTime: { delta: 7 } });
    const forward = game.time.worldTime - start;
    await combat.update({ turn: 1 }, { turnEvents: false, worldTime: { delta: -4 } });
    assert.deepEqual([forward, game.time.worldTime - start], [7, 3]);
  });

  it(say("BLOW.quench.vetoed"), async () => {
    const combat = await scratch().encounter(0);
    const hook = Hooks.on("preUpdateCombat", (other) => other !== combat);
    scratch().afterwards(() => Hooks.off("preUpdateCombat", hook));
    assert.deepEqual([await combat.update({ round: 1 }), combat.round], [undefined, 0]);
  });

  it(say("BLOW.quench.keepId"), async () => {
    const [combat, _id] = [await scratch().encounter(0), foundry.utils.randomID()];
    await combat.createEmbeddedDocuments("Combatant", [{ _id, name: _id }], { keepId: true });
    assert.isOk(combat.combatants.has(_id));
  });

  it(say("BLOW.quench.noEcho"), async () => {
    const topic = foundry.utils.randomID();
    let echoed = false;
    onBroadcast(topic, () => (echoed = true));
    broadcast(topic);
    // A write's answer comes after anything that was sent before it.
    await scratch().encounter(0);
    assert.isOk(!echoed);
  });

  it(say("BLOW.quench.rolls"), async () => {
    const { total = 0 } = await new Roll("1d6").evaluate({ allowInteractive: false });
    assert.isOk(total >= 1 && total <= 6 && chosenAudience());
  });
}
