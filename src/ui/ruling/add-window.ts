import { unitOf, type Refusal } from "../../engine/index.ts";
import { guarded, say, send, words, type Timeline } from "../../foundry/index.ts";
import {
  FightWindow,
  targetsFor,
  template,
  timeUnderstood,
  type Optional,
  type Refusals,
  type TargetGroup,
} from "../shared/index.ts";
import type { AddPreset } from "./open.ts";

/** The field that a refusal is about, where it does not say so itself. */
const FIELD_OF: Record<string, string> = {
  noLabel: "label",
  isOut: "who",
  badRepeat: "every",
  roundGone: "round",
  beforeRound: "time",
  notWhole: "time",
};
const FIELDS = ["who", "label", "target", "time", "round", "after", "every"];

interface AddContext {
  scope: string;
  preset: AddPreset;
  who: string;
  owners: TargetGroup[];
  targets: TargetGroup[];
  timeLabel: string;
  round: Optional<{ current: number }>;
  example: string;
  understood: Record<"after" | "every", Optional<string>>;
  refused: Refusals;
}

/** Asks for a further blow, or for an event with no token. */
class AddWindow extends FightWindow<AddContext> {
  static override DEFAULT_OPTIONS = {
    classes: ["blow-add"],
    window: { title: "BLOW.ruling.add.title", icon: "fa-solid fa-plus" },
    position: { width: 380 },
  };

  protected readonly template = template<AddContext>("ruling/add");
  readonly #preset: AddPreset;
  #who: string;
  #refused: Record<string, string> = {};
  #busy = false;

  constructor(timeline: Timeline, preset: AddPreset, options: { id: string }) {
    super(timeline, options);
    this.#preset = preset;
    this.#who = preset.who ?? "";
  }

  protected context(): AddContext {
    const { view } = this.timeline;
    const { rules } = view.page;
    const typed = (name: string): string =>
      this.element?.querySelector<HTMLInputElement>(`[name=${name}]`)?.value ?? "";
    return {
      scope: this.id,
      preset: this.#preset,
      who: this.#who,
      owners: targetsFor(view, undefined, this.#preset.who),
      targets: targetsFor(view, this.#preset.who),
      timeLabel: say(`BLOW.ruling.add.at.${unitOf(rules)}`),
      round: !rules.clock.running && { current: view.page.number },
      example: words.span(3, rules),
      understood: { after: timeUnderstood(typed("after"), rules), every: timeUnderstood(typed("every"), rules) },
      refused: this.#refused,
    };
  }

  protected override async _onFirstRender(): Promise<void> {
    const { element } = this;
    element.addEventListener("submit", (event) => {
      event.preventDefault();
      void guarded("a ruling failed", () => this.#add(event.target as HTMLFormElement));
    });
    element.addEventListener("input", this.redraw);
    element.addEventListener("change", ({ target }) => {
      const { name, value } = target as HTMLSelectElement;
      if (name !== "who") return;
      this.#who = value;
      this.redraw();
    });
  }

  async #add(form: HTMLFormElement): Promise<void> {
    if (this.#busy) return;
    const data = new FormData(form);
    const typed = Object.fromEntries(FIELDS.map((name) => [name, String(data.get(name) ?? "").trim()]));
    if (typed.after && (typed.time || typed.round)) return this.#refuse("after", say("BLOW.ruling.add.both"));
    this.#busy = true;
    const outcome = await send(this.combat, { type: "add", ...typed, secret: data.has("secret") }, { quiet: true });
    this.#busy = false;
    if (outcome.ok) await this.close();
    else await this.#refuse(fieldOf(outcome.refusal), words.cause(outcome.refusal));
  }

  async #refuse(field: string, text: string): Promise<void> {
    this.#refused = { [field]: text };
    await this.render();
    this.focusOn(field);
  }

  focusOn(field: string): void {
    this.element.querySelector<HTMLElement>(`[name="${field}"]`)?.focus();
  }
}

const fieldOf = ({ code, place = "" }: Refusal): string =>
  FIELDS.includes(place) ? place : (FIELD_OF[code] ?? "form");

export async function show(timeline: Timeline, preset: AddPreset): Promise<void> {
  const id = `blow-add-${timeline.combat.id}`;
  await foundry.applications.instances.get(id)?.close({ animate: false });
  (await new AddWindow(timeline, preset, { id }).render({ force: true })).focusOn("label");
}
