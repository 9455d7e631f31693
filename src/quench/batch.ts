// Checks, in a real Foundry, what the module relies on and no public source confirms.
import brad from "../../samples/brad-and-wilbur.json";
import lizards from "../../samples/lizard-men.json";
import { findIn } from "../engine/records.ts";
import { classChain } from "../foundry/diagnostics.ts";
import { chosenAudience, expireEffects, isV14 } from "../foundry/generation.ts";
import { MODULE_ID, say } from "../foundry/module.ts";
import { send } from "../foundry/send.ts";
import { broadcast, onBroadcast } from "../foundry/socket.ts";
import { timelineOf } from "../foundry/timeline.ts";
import type { Context } from "./index.ts";
import { Scratch, until } from "./scratch.ts";

type Encounter = Combat.Implementation;

const TRIO = {
  rules: "multiplexor",
  combatants: [3, 2, 1].map((n) => ({ id: `c${n}`, blows: 2, dexterity: n })),
  rounds: [{}],
};

/** Records the turns that start on one encounter. The system's own callback is left out, so that it does nothing. */
function watchTurns(combat: Encounter): string[] {
  const started: string[] = [];
  const _onStartTurn = async ({ name }: Combatant.Implementation): Promise<void> => void started.push(name ?? "");
  Object.assign(combat, { _onStartTurn });
  return started;
}

/** Plays round 1 with `nextTurn`. After a landing, those whose names `out` matches go out. */
async function playRound(combat: Encounter, out: RegExp): Promise<string[]> {
  const stops: string[] = [];
  while (combat.round === 1 && stops.length < 50) {
    const { now, creatures } = timelineOf(combat)!.view;
    const [event] = now;
    if (event) stops.push(`${event.time} ${findIn(creatures, combat.combatant?.id)?.name}`);
    await combat.nextTurn();
    const who = creatures.flatMap(({ id, name }) => (out.test(name) ? id : []));
    if (event?.kind === "effect") await send(combat, { type: "out", who });
  }
  return stops;
}

function documents({ it, assert }: Context, scratch: () => Scratch): void {
  it(say("BLOW.quench.flagsMerge"), async () => {
    const combat = await scratch().encounter(0);
    const text = JSON.stringify({ a: 'é "b.c" & \\u003c', long: "x".repeat(200_000) });
    // The types know no flags of the "world" scope.
    const write = (steps: object): Promise<unknown> =>
      combat.update({ flags: { world: { steps } } } as Combat.UpdateData);
    await write({ 0: text, 1: "one" });
    await write({ 1: "" });
    assert.deepEqual({ ...(foundry.utils.getProperty(combat.flags, "world.steps") as object) }, { 0: text, 1: "" });
    assert.isOk(MODULE_ID in combat.flags);
  });

  it(say("BLOW.quench.optionsTravel"), async () => {
    const combat = await scratch().encounter();
    let heard: unknown;
    const hook = Hooks.on("updateCombat", (_combat, _changed, options) => void (heard = options.blowByBlow));
    scratch().afterwards(() => Hooks.off("updateCombat", hook));
    await combat.update({ round: 1, turn: 1 }, { turnEvents: false, render: false, blowByBlow: { moved: true } });
    assert.deepEqual(JSON.stringify(heard), '{"moved":true}');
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

function turns({ it, assert }: Context, scratch: () => Scratch): void {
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
    await combat.update({ round: 3, turn: (turn! + 1) % 3 });
    assert.deepEqual([combat._source.round, combat._source.turn], [1, turn]);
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

  it(say("BLOW.quench.expiry"), async function () {
    if (!isV14()) this.skip();
    const type = game.documentTypes.Actor.find((each) => each !== "base") ?? "base";
    const actor = scratch().keep(
      await Actor.implementation.create({ name: say("BLOW.quench.creature", { number: 1 }), type }),
    );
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

function page({ it, assert }: Context, scratch: () => Scratch, fired: ReadonlySet<string>): void {
  const shown = async (combat: Encounter): Promise<HTMLElement> => {
    await combat.activate();
    await until(() => ui.combat?.viewed === combat && ui.combat.element.querySelector(".blow-tracker li"));
    return ui.combat!.element;
  };

  it(say("BLOW.quench.trackerMarkup"), async () => {
    const tracker = await shown(await scratch().fight(TRIO));
    const wanted = [
      ".combat-tracker [data-combatant-id]",
      '.combat-controls [data-action="nextTurn"]',
      '[data-action="endCombat"]',
      ".blow-tracker",
    ];
    assert.deepEqual(
      wanted.filter((selector) => !tracker.querySelector(selector)),
      [],
    );
  });

  it(say("BLOW.quench.redraws"), async () => {
    const combat = await scratch().fight(TRIO);
    const tracker = await shown(combat);
    const drawn = (): string | undefined => tracker.querySelector(".blow-tracker")?.innerHTML;
    const before = drawn();
    await combat.nextTurn();
    assert.isOk(await until(() => drawn() && drawn() !== before));
  });

  it(say("BLOW.quench.menus"), () =>
    assert.isOk(fired.has("getCombatContextOptions") && fired.size > 1, [...fired].join()),
  );
  it(say("BLOW.quench.anchors"), () =>
    assert.isOk(document.querySelector("#ui-top") && document.querySelector("#ui-bottom")),
  );
}

function foundingFights({ it, assert }: Context, scratch: () => Scratch): void {
  it(say("BLOW.quench.brad"), async () => {
    const stops = await playRound(await scratch().fight(brad), /Brad/);
    assert.deepEqual(
      stops.join(", "),
      "0 Brad, 0 Wilbur, 10/3 Brad, 4 Wilbur, 5 Wilbur, 8 Wilbur, 12 Wilbur, 16 Wilbur",
    );
  });

  it(say("BLOW.quench.lizards"), async () => {
    const all = (time: number): string[] => [1, 2, 3, 4, 5].map((n) => `${time} Lizard man ${n}`);
    const rest = [
      "4 Djaron",
      "4 Richmond",
      "5 Djaron",
      "5 Otho",
      "5 Oceanus",
      "5 Lizard man 4",
      "6 Lucius",
      "7 Higgins",
    ];
    assert.deepEqual(await playRound(await scratch().fight(lizards), /[1235]$/), [
      ...all(1),
      "2 Richmond",
      ...all(3),
      ...rest,
    ]);
  });
}

/** `fired` are the menu hooks that have fired since start-up. */
export function define(context: Context, fired: ReadonlySet<string>): void {
  context.describe(say("BLOW.title"), function () {
    this.timeout(60_000);
    let scratch: Scratch;
    context.beforeEach(() => (scratch = new Scratch()));
    context.afterEach(() => scratch.clear());
    for (const group of [documents, turns, page, foundingFights]) group(context, () => scratch, fired);
  });
}
