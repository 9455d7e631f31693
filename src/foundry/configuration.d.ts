import "fvtt-types/configuration";
import type { Api } from "../api.ts";
import type { ConditionView, EventView, FightView } from "../engine/index.ts";
import type { Flags } from "../history/index.ts";
import type { StepOptions } from "./authority/index.ts";
import type { SampleMark } from "./common/sample.ts";
import type { EffectMark } from "./common/statuses.ts";
import type { WoundStamp } from "./observe/index.ts";

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }

  interface ModuleConfig {
    "blow-by-blow": { api?: Api };
  }

  interface FlagConfig {
    Combatant: { "blow-by-blow": { marked?: number; reprieve?: boolean; put?: string[]; found?: string[] } };
    ActiveEffect: { "blow-by-blow": { mark?: EffectMark } };
    Item: { "blow-by-blow": { mark?: EffectMark } };
    Combat: { "blow-by-blow": Flags; world: { blowByBlowSample?: SampleMark } };
  }

  namespace Hooks {
    interface HookConfig {
      /** Foundry's own, which the type package leaves out. */
      moveToken: (token: TokenDocument.Implementation, movement: TokenMovement) => void;
      "blowByBlow.init": (api: Api) => void;
      "blowByBlow.step": (combat: Combat.Implementation, view: FightView) => void;
      "blowByBlow.landing": (combat: Combat.Implementation, event: EventView) => void;
      "blowByBlow.condition": (combat: Combat.Implementation, condition: ConditionView) => void;
      "blowByBlow.round": (combat: Combat.Implementation, round: number) => void;
    }
  }
}

declare global {
  interface TokenMovement {
    /** `distance` is in the scene's units. */
    passed: { distance: number };
    method: string;
    origin: { x: number; y: number; elevation: number };
    destination: TokenMovement["origin"];
  }

  namespace Actor.Database {
    interface Update {
      blowByBlow?: WoundStamp;
    }
  }

  namespace Combat.Database {
    interface Update {
      /** Marks an update as ours, and carries its notifications. */
      blowByBlow?: StepOptions;
    }
  }
}
