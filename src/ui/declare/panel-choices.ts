// Who the panel is declaring for, and what has been chosen for them and not yet sent.
import { declarers, rulesOfRound, type CreatureView, type Landing, type Outcome } from "../../engine/index.ts";
import { draftsOf, type Timeline } from "../../foundry/index.ts";
import { findIn, idsOf } from "../../util/index.ts";
import { sameItems } from "../shared/index.ts";
import { declarationFor, type Choosing } from "./choosing.ts";
import type { Changes } from "./draft.ts";
import { selectedIn } from "./on-map.ts";
import { declareCommands, saveIfTyped } from "./sending.ts";
import { groupsOf } from "./creatures.ts";

export type Preview = Outcome<{ landings: Landing[] }>;

export class PanelChoices {
  who: string[] = [];
  /** The "For next round" box, under rules that also let a declaration take effect at once. */
  waitsForNextRound = false;
  readonly #timeline: () => Timeline;
  #lastPreview?: { from: unknown[]; preview: Preview };

  constructor(timeline: () => Timeline) {
    this.#timeline = timeline;
  }

  /** By the ids of those that they are for, so that turning to others and back loses nothing. */
  get #drafts(): ReturnType<typeof draftsOf>["choices"] {
    return draftsOf(this.#timeline().combat).choices;
  }

  #changesFor(who: readonly string[]): Changes | undefined {
    return this.#drafts.get(who.join())?.changes;
  }

  /** By default, the GM's selected tokens, or else the first who have not declared: for the GM, the foes, group by group. */
  switchTo(who?: string[]): void {
    const timeline = this.#timeline();
    const { gm, phase } = timeline.view;
    const all = declarers(timeline.view);
    const waiting = all.filter((each) => !this.hasDeclared(each));
    const [foes] = gm && phase !== "play" ? groupsOf(waiting.filter(({ played }) => !played)) : [];
    const wanted = who ?? (gm ? selectedIn(timeline) : []);
    this.who = wanted.length ? wanted : idsOf(foes ?? [...waiting, ...all].slice(0, 1));
  }

  /** Changes who it is for, and keeps what has been chosen. */
  regroup(who: string[]): void {
    const changes = this.#changesFor(this.who);
    this.#drafts.delete(this.who.join());
    this.who = who;
    if (changes) this.set(changes);
  }

  set(changes: Changes): void {
    const key = this.who.join();
    const toSend = () => {
      const choosing = key === this.who.join() ? this.current() : undefined;
      return choosing && { commands: declareCommands(choosing), stored: () => saveIfTyped(choosing) };
    };
    this.#drafts.set(key, { changes, toSend });
  }

  /** Drops all that has been chosen and not declared. */
  clear(): void {
    this.#drafts.clear();
  }

  /** Call once they are declared. Newer changes, made while these were on their way, stay. */
  forget(who: readonly string[], sent: Changes): void {
    if (this.#changesFor(who) === sent) this.#drafts.delete(who.join());
  }

  hasDeclared({ ready, ahead }: CreatureView): boolean {
    return this.#isForNextRound() ? !!ahead : !!ready;
  }

  #isForNextRound(): boolean {
    const { phase, declaresNow } = this.#timeline().view;
    return phase === "play" && (!declaresNow || this.waitsForNextRound);
  }

  /** Undefined if none of them can declare. */
  current(): Choosing | undefined {
    const timeline = this.#timeline();
    const all = declarers(timeline.view);
    const [first, ...others] = this.who.flatMap((id) => findIn(all, id) ?? []);
    if (!first) return undefined;
    const nextRound = this.#isForNextRound();
    const changes = this.#changesFor(this.who) ?? {};
    return { timeline, group: [first, ...others], changes, nextRound, rules: rulesOfRound(timeline.view, nextRound) };
  }

  /** The current choice, if it has changes that have not been declared. */
  unsent(): Choosing | undefined {
    return this.#drafts.has(this.who.join()) ? this.current() : undefined;
  }

  /** Worked out again only when something that it depends on has changed. */
  preview(choosing: Choosing): Preview {
    const { timeline, group, nextRound, rules } = choosing;
    const declaration = declarationFor(choosing, group[0]);
    const from = [JSON.stringify(declaration), group[0].id, rules, nextRound, timeline.view];
    if (!this.#lastPreview || !sameItems(this.#lastPreview.from, from))
      this.#lastPreview = { from, preview: timeline.preview(group[0].id, declaration, nextRound) };
    return this.#lastPreview.preview;
  }
}
