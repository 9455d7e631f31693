// What Foundry's own page holds.
import { say } from "../foundry/index.ts";
import { INITIATIVE_LABELS } from "../ui/tracker/index.ts";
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

  it(say("BLOW.quench.partsReplaced"), async () => {
    const tracker = await shown(await scratch().fight(TRIO));
    const parts = (): (Element | null)[] =>
      [".combat-tracker", ".blow-tracker"].map((each) => tracker.querySelector(each));
    const [list, ours] = parts();
    await ui.combat!.render();
    const [newList, oursNow] = parts();
    assert.deepEqual(
      [newList === list, oursNow === ours, newList?.parentElement === ours?.parentElement],
      [false, true, true],
    );
  });

  it(say("BLOW.quench.keys"), async () => {
    const tracker = await shown(await scratch().fight(TRIO));
    ui.combat!.activate();
    ui.sidebar?.expand();
    const button = tracker.querySelector<HTMLElement>(".blow-tracker button:enabled")!;
    assert.isOk(await until(() => (button.focus(), document.activeElement === button)));
    const tab = new KeyboardEvent("keydown", { key: "Tab", code: "Tab", bubbles: true, cancelable: true });
    button.dispatchEvent(tab);
    assert.deepEqual([tab.defaultPrevented, game.keyboard.hasFocus], [false, false]);
  });

  it(say("BLOW.quench.menuLabels"), () => {
    // The method is protected, and its entries' keys differ by generation.
    const tracker = ui.combat as unknown as { _getEntryContextOptions(): object[] };
    const words = tracker._getEntryContextOptions().flatMap((entry) => Object.values(entry) as unknown[]);
    assert.deepEqual(INITIATIVE_LABELS.filter((label) => words.includes(label)).length, 2);
  });

  it(say("BLOW.quench.neighbours"), () =>
    assert.deepEqual(
      ["scene-controls", "scene-navigation", "players", "sidebar", "chat-notifications"].filter(
        (id) => !document.getElementById(id),
      ),
      [],
    ),
  );

  it(say("BLOW.quench.menus"), () =>
    assert.isOk(fired.has("getCombatContextOptions") && fired.size > 1, [...fired].join()),
  );
  it(say("BLOW.quench.anchors"), () =>
    assert.isOk(document.querySelector("#ui-top") && document.querySelector("#ui-bottom")),
  );
}
