import type { DOMWindow } from "jsdom";
import type { Config } from "../client/config.ts";
import type { Game } from "../client/game.ts";
import type { Hooks } from "../client/hooks.ts";
import type { record } from "../client/ui/record.ts";
import type { Data } from "../common/objects.ts";
import { type Profile, type Surroundings, Tab } from "./tab.ts";

export type Direction = "incoming" | "outgoing" | "both";

/** One user's browser tab. Its getters follow a reload, so do not keep their results over one. */
export class Client {
  tab: Tab;
  readonly #surroundings: Surroundings;
  readonly #profile: Profile;

  constructor(surroundings: Surroundings, user: string, clientSettings: Data) {
    const storage = Object.fromEntries(
      Object.entries(clientSettings).map(([key, value]) => [key, JSON.stringify(value)]),
    );
    this.#surroundings = surroundings;
    this.#profile = { user, storage, errors: [], warnings: [] };
    this.tab = new Tab(surroundings, this.#profile);
  }

  get user(): string {
    return this.#profile.user;
  }

  get connected(): boolean {
    return this.tab.open;
  }

  get window(): DOMWindow {
    return this.tab.window;
  }

  /** A test that looked at a page which is never drawn could pass for the wrong reason. */
  get #drawnWindow(): DOMWindow {
    if (this.#surroundings.background.includes(this.user))
      throw new Error(`The tab of ${this.user} is in the background, so it is not drawn.`);
    return this.window;
  }

  get document(): Document {
    return this.#drawnWindow.document;
  }

  get game(): Game {
    return this.window.game as Game;
  }

  get ui(): Data {
    return this.#drawnWindow.ui as Data;
  }

  get Hooks(): typeof Hooks {
    return this.window.Hooks as typeof Hooks;
  }

  get CONFIG(): Config {
    return this.window.CONFIG as Config;
  }

  get foundry(): Data {
    return this.window.foundry as Data;
  }

  /** Console errors, uncaught exceptions and unhandled rejections, over all reloads. */
  get errors(): string[] {
    return this.#profile.errors;
  }

  get warnings(): string[] {
    return this.#profile.warnings;
  }

  /** Sounds, pans, saved files and the like, since the page was loaded. */
  get record(): typeof record {
    return this.#drawnWindow.hostRecord as typeof record;
  }

  get notifications(): (typeof record)["notifications"] {
    return (this.window.hostRecord as typeof record).notifications;
  }

  get systemCalls(): Data[] {
    return this.tab.standIn.systemCalls;
  }

  get regionEvents(): Data[] {
    return this.tab.standIn.regionEvents;
  }

  /** Keeps this connection's messages waiting, in order, until `release`. */
  hold(direction: Direction = "both"): void {
    this.#setHeld(direction, true);
  }

  release(direction: Direction = "both"): void {
    this.#setHeld(direction, false);
  }

  #setHeld(direction: Direction, held: boolean): void {
    if (direction !== "outgoing") this.tab.incoming.held = held;
    if (direction !== "incoming") this.tab.outgoing.held = held;
    this.#surroundings.network.wake();
  }

  /** Runs now the timers that would fire in the next `ms`. `Date` does not move. */
  advance(ms: number): Promise<void> {
    return this.tab.clock.advance(ms);
  }

  /** Closes the page. Promises that were waiting in it never settle. */
  disconnect(): Promise<void> {
    return this.tab.close();
  }

  /** Loads the page afresh, also after `disconnect`. Client settings are kept. */
  async reload(): Promise<this> {
    await this.tab.close();
    this.tab = new Tab(this.#surroundings, this.#profile);
    await this.tab.started;
    return this;
  }
}
