import { describe, expect, it } from "vitest";
import { table } from "./table.ts";

const PORTRAITS = "test/host/guests/portraits";

describe("a guest module", () => {
  it("is told what the host lacks, while everyone else is still refused", async () => {
    const { gm } = await table({ guests: [PORTRAITS] });
    expect([...gm.warnings]).toEqual([expect.stringMatching(/^Guest combat-tracker-dock: ui.combatDock is not/)]);
    expect(() => gm.ui.somethingElse).toThrow("not modelled");
    expect(gm.window.$("#combat-dock li")).toHaveLength(4);
  });

  it("is refused like any other when it is not loaded as a guest", async () => {
    const { gm } = await table({ modules: [PORTRAITS], guests: ["test/host/guests/announcer"] }, {});
    expect(gm.errors.splice(0)).toEqual([expect.stringContaining("ui.combatDock is not modelled")]);
  });
});
