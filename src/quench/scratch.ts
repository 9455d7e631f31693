import { cardsPosted, importFight, MODULE_ID, say } from "../foundry/index.ts";

/** Waits for something that Foundry does without telling. */
export async function until(test: () => unknown): Promise<boolean> {
  for (let tries = 0; tries < 100 && !test(); tries++) await new Promise((resolve) => setTimeout(resolve, 50));
  return !!test();
}

/** All that one check makes, so that the world is left as it was found. */
export class Scratch {
  readonly #made: { delete(): Promise<unknown> }[] = [];
  readonly #undo: (() => void)[] = [];
  readonly #time = game.time.worldTime;
  readonly #messages = new Set(game.messages.keys());
  readonly #active = game.combats.find((combat) => combat.active);

  keep<D extends { delete(): Promise<unknown> }>(document: D | undefined): D {
    if (!document) throw new Error(say("BLOW.refusal.writeStopped"));
    this.#made.push(document);
    return document;
  }

  afterwards(undo: () => void): void {
    this.#undo.push(undo);
  }

  /** An encounter without the timeline, whatever the world's default. */
  async encounter(creatures = 3): Promise<Combat.Implementation> {
    const combat = this.keep(await Combat.implementation.create({ flags: { [MODULE_ID]: {} } }));
    const names = Array.from({ length: creatures }, (_, i) => say("BLOW.quench.creature", { number: i + 1 }));
    if (creatures)
      await combat.createEmbeddedDocuments(
        "Combatant",
        names.map((name) => ({ name })),
      );
    return combat;
  }

  async actor(): Promise<Actor.Implementation> {
    const type = game.documentTypes.Actor.find((each) => each !== "base") ?? "base";
    return this.keep(await Actor.implementation.create({ name: say("BLOW.quench.creature", { number: 1 }), type }));
  }

  /** A fight from a file, at its first event. It uses none of the world's tokens. */
  async fight(file: object): Promise<Combat.Implementation> {
    const combat = await this.encounter(0);
    const { combatants } = file as { combatants: { id: string; name?: string }[] };
    await combat.createEmbeddedDocuments(
      "Combatant",
      combatants.map(({ id, name }) => ({ name: name ?? id })),
    );
    return importFight(file, { combat });
  }

  async clear(): Promise<void> {
    for (const undo of this.#undo) undo();
    await cardsPosted();
    for (const document of this.#made.toReversed()) await document.delete();
    const cards = game.messages.filter((message) => !this.#messages.has(message.id!) && !!message.flags[MODULE_ID]);
    for (const card of cards) await card.delete();
    if (game.time.worldTime !== this.#time) await game.time.advance(this.#time - game.time.worldTime);
    if (this.#active && !this.#active.active) await this.#active.activate();
  }
}

export const TRIO = {
  rules: "multiplexor",
  combatants: [3, 2, 1].map((n) => ({ id: `c${n}`, blows: 2, dexterity: n })),
  rounds: [{}],
};

/** Records the turns that start on one encounter. The system's own callback is left out, so that it does nothing. */
export function watchTurns(combat: Combat.Implementation): string[] {
  const started: string[] = [];
  const _onStartTurn = async ({ name }: Combatant.Implementation): Promise<void> => void started.push(name ?? "");
  Object.assign(combat, { _onStartTurn });
  return started;
}
