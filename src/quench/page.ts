// What Foundry's own page holds.
import { say } from "../foundry/index.ts";
import type { Context } from "./index.ts";
import { Scratch, TRIO, until } from "./scratch.ts";

export function page({ it, assert }: Context, scratch: () => Scratch, fired: ReadonlySet<string>): void {
  const shown = async (combat: Combat.Implementation): Promise<HTMLElement> => {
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
