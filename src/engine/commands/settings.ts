// How the fight is played: its rules, and the table's preferences.
import { defined } from "../../util/index.ts";
import { fields, maybe, yesNo } from "../input/index.ts";
import type { Preferences } from "../model/index.ts";
import { variant } from "../rules/index.ts";
import { withRules } from "../scheduling/index.ts";
import { handler } from "./handler.ts";

export const SETTING_COMMANDS = {
  rules: handler({
    shape: fields({ rules: variant }),
    run: (fight, { rules }) => (fight.phase === "play" ? { ...fight, nextRules: rules } : withRules(fight, rules)),
  }),
  habits: handler<Partial<Omit<Preferences, "unknownFactor" | "bowsShoot">>>({
    shape: fields({ standing: maybe(yesNo), ask: maybe(yesNo), pause: maybe(yesNo) }),
    run(fight, { standing, ask, pause }) {
      return {
        ...fight,
        preferences: { ...fight.preferences, ...defined<Partial<Preferences>>({ standing, ask, pause }) },
      };
    },
    isRuling: () => false,
  }),
};
