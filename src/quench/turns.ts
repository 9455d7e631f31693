// How our Combat class, turn events and effects behave.
import { classChain, expireEffects, isV14, MODULE_ID, say, shownEffects } from "../foundry/index.ts";
import type { Context } from "./index.ts";
import { Scratch, TRIO, until, watchTurns } from "./scratch.ts";

export function turns({ it, assert }: Context, scratch: () => Scratch): void {
  it(say("BLOW.quench.newEncounter"), async () => {
    const chain = classChain((await scratch().encounter(0)).constructor);
    assert.isOk(
      chain.indexOf("TimelineCombat") >= 0 && chain.indexOf("TimelineCombat") < chain.lastIndexOf("Combat"),
      chain.join(),
    );
  });

  it(say("BLOW.quench.foreignPointer"), async () => {
    const combat = await scratch().fight(TRIO);
    const { turn } = combat;
    const { worldTime } = game.time;
    await combat.update({ round: 3, turn: (turn! + 1) % 3, sort: 1 }, { worldTime: { delta: 18 } });
    assert.deepEqual([combat._source.round, combat._source.turn, game.time.worldTime], [1, turn, worldTime]);
  });

  it(say("BLOW.quench.resort"), async () => {
    const combat = await scratch().fight(TRIO);
    const acting = combat.combatant!;
    const updates = combat.turns.map(({ id }) => ({
      _id: id!,
      initiative: (id === acting.id) === (combat.turn === 0) ? 1 : 9,
    }));
    await combat.updateEmbeddedDocuments("Combatant", updates);
    assert.isOk(
      await until(() => combat.turns[combat._source.turn ?? -1] === acting && combat.turn === combat._source.turn),
    );
  });

  it(say("BLOW.quench.turnEvents"), async function () {
    if (game.settings.get(MODULE_ID, "turnEvents") !== "round") this.skip();
    const combat = await scratch().fight(TRIO);
    const started = watchTurns(combat);
    while (combat.round === 1) await combat.nextTurn();
    if (!combat.combatant) await combat.nextTurn();
    await until(() => started.at(-1) === "c3" && started.includes("c1"));
    assert.deepEqual(started.slice(-3), ["c2", "c1", "c3"]);
  });

  it(say("BLOW.quench.turnChange"), async function () {
    if (game.settings.get(MODULE_ID, "turnEvents") === "none") this.skip();
    const combat = await scratch().fight(TRIO);
    const changes: unknown[] = [];
    const hook = Hooks.on(
      "combatTurnChange",
      (other, _prior, { combatantId }) => void (other === combat && changes.push(combatantId)),
    );
    scratch().afterwards(() => Hooks.off("combatTurnChange", hook));
    await combat.nextTurn();
    await scratch().encounter(0);
    assert.deepEqual(changes, [combat.combatant?.id]);
  });

  it(say("BLOW.quench.regions"), () => assert.isOk("_triggerEvent" in CONFIG.Region.documentClass.prototype));

  it(say("BLOW.quench.statusIcon"), async () => {
    const [actor, status] = [await scratch().actor(), CONFIG.specialStatusEffects.BLIND];
    await actor.toggleStatusEffect(status, { active: true });
    assert.isOk(shownEffects(actor).some(({ statuses }) => statuses.has(status)));
  });

  it(say("BLOW.quench.seenTurn"), async () => {
    const combat = await scratch().encounter();
    await combat.update({ round: 1, turn: 0 }, { turnEvents: false });
    combat.turn = 2;
    const apart = [combat.turn, combat._source.turn];
    await combat.update({ turn: 1 }, { turnEvents: false });
    assert.deepEqual([...apart, combat.turn], [2, 0, 1]);
  });

  it(say("BLOW.quench.expiry"), async function () {
    if (!isV14()) this.skip();
    const actor = await scratch().actor();
    const combat = await scratch().encounter(0);
    await combat.createEmbeddedDocuments("Combatant", [{ actorId: actor.id }]);
    await combat.update({ round: 1, turn: 0 }, { turnEvents: false });
    // The types describe 13's durations.
    const data = {
      name: actor.name,
      start: { combat: combat.id, round: 1, turn: 0 },
      duration: { value: 1, units: "rounds", expiry: "roundStart" },
    };
    await actor.createEmbeddedDocuments("ActiveEffect", [data as ActiveEffect.CreateData]);
    await combat.update({ round: 2 }, { turnEvents: false });
    await expireEffects("roundStart", combat);
    assert.isOk(
      await until(() =>
        actor.effects.contents.every((effect) => foundry.utils.getProperty(effect, "duration.expired")),
      ),
    );
  });
}
