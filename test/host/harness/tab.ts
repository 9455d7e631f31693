import vm from "node:vm";
import { type DOMWindow, JSDOM } from "jsdom";
import type { standIn } from "../client/stand-in.ts";
import type { Environment } from "../common/protocol.ts";
import type { Assets } from "../server/assets.ts";
import type { Session, World } from "../server/world.ts";
import { fillBrowserGaps } from "./browser-gaps.ts";
import { Clock } from "./clock.ts";
import { collectingConsole, collectInto, collectRejections } from "./errors.ts";
import { Lane, type Network } from "./network.ts";
import { ModuleLoader, sharedTemplates } from "./scripts.ts";

/** A vm context finds each global through a slow interceptor, unless a script has declared the name. */
const BUILT_INS =
  "Array, Boolean, Error, JSON, Map, Math, Number, Object, Promise, Proxy, Reflect, Set, String, WeakMap";
const QUICK_GLOBALS = new vm.Script(`const { ${BUILT_INS} } = globalThis;`);

/** What the tabs of one test world share. */
export interface Surroundings {
  server: World;
  network: Network;
  assets: Assets;
  bundle: vm.Script;
  dice: number[];
  background: string[];
  onLoad?(window: DOMWindow): void;
}

/** What outlives a reload. */
export interface Profile {
  user: string;
  storage: Record<string, string>;
  errors: string[];
  warnings: string[];
}

/** One page load: a jsdom window that runs the client, and its connection. */
export class Tab {
  readonly window: DOMWindow;
  readonly clock: Clock;
  readonly outgoing = new Lane();
  readonly incoming = new Lane();
  readonly started: Promise<void>;
  open = true;
  readonly #loader: ModuleLoader;
  readonly #network: Network;
  readonly #profile: Profile;
  #session?: Session;

  constructor(surroundings: Surroundings, profile: Profile) {
    const { assets, bundle, network, dice, background } = surroundings;
    const collect = collectInto(profile.errors);
    // Work cut short by closing the page is no error.
    const report = (...parts: unknown[]): void => void (this.open && collect(...parts));
    const dom = new JSDOM(assets.page(), {
      url: `http://localhost/?user=${encodeURIComponent(profile.user)}`,
      runScripts: "outside-only",
      pretendToBeVisual: true,
      virtualConsole: collectingConsole(report, collectInto(profile.warnings)),
    });
    const window = (this.window = dom.window);
    this.#network = network;
    this.#profile = profile;
    this.#loader = new ModuleLoader(dom.getInternalVMContext(), assets);
    this.clock = new Clock(window, report, () => network.idle, !background.includes(profile.user));
    fillBrowserGaps(window, assets);
    collectRejections(window, report);
    for (const [key, value] of Object.entries(profile.storage)) window.localStorage.setItem(key, value);

    window.standInEnvironment = this.#environment(surroundings, report);
    QUICK_GLOBALS.runInContext(dom.getInternalVMContext());
    bundle.runInContext(dom.getInternalVMContext());
    this.standIn.dice = dice;
    this.standIn.sharedTemplate = sharedTemplates(dom.getInternalVMContext());
    this.started = this.standIn.started as Promise<void>;
  }

  get standIn(): typeof standIn {
    return this.window.standIn as typeof standIn;
  }

  get busy(): boolean {
    return this.clock.painting || this.#loader.pending > 0;
  }

  #environment({ server, network, assets, onLoad }: Surroundings, report: (error: unknown) => void): Environment {
    const base = this.window.location.href;
    return {
      connect: (receive) => {
        const deliver = (text: string): void => {
          try {
            if (this.open) receive(text);
          } catch (error) {
            report(error);
          }
        };
        const session = server.connect(this.#profile.user, (text) => network.post(this.incoming, () => deliver(text)));
        this.#session = session;
        return (text) => void (this.open && network.post(this.outgoing, () => session.receive(text)));
      },
      importModule: (path) => this.#loader.import(`./${path}`, base),
      runSystem: () => onLoad?.(this.window),
      addStyle: async (path) => {
        if (!assets.locate(`/${path}`)) throw new Error(`The style sheet ${path} is missing.`);
      },
    };
  }

  /** What the tab has sent still arrives, unless it was being held. Resolves once the server has seen it go. */
  async close(): Promise<void> {
    if (!this.open) return;
    this.open = false;
    this.#profile.storage = { ...this.window.localStorage };
    this.clock.stop();
    if (this.outgoing.held) this.outgoing.parcels = [];
    this.outgoing.held = this.incoming.held = false;
    await new Promise<void>((resolve) => this.#network.post(this.outgoing, () => resolve(this.#session?.close())));
    this.window.close();
  }
}
