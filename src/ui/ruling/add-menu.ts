// Asks for a further blow, or for an event with no token.
import { unitOf, type Refusal } from "../../engine/index.ts";
import { say, words, type Timeline } from "../../foundry/index.ts";
import { Popover, targetsFor, template, timeChoices, timeUnderstood, type Actions } from "../shared/index.ts";

/** What the form starts from. The time is as people say it. */
type Preset = { time?: string; who?: string };
type Context = ReturnType<typeof contextOf>;

/** The field that a refusal is about, where it does not say so itself. */
const FIELD_OF: Record<string, string> = {
  noLabel: "label",
  isOut: "who",
  badRepeat: "every",
  roundGone: "round",
  beforeRound: "time",
  notWhole: "time",
  tooFar: "time",
};
const FIELDS = ["who", "label", "target", "time", "round", "after", "every"];

const fieldOf = ({ code, place = "" }: Refusal): string =>
  FIELDS.includes(place) ? place : (FIELD_OF[code] ?? "form");

function contextOf({ view }: Timeline, preset: Preset, typed: Partial<Record<string, string>>) {
  const { rules } = view.page;
  const { who = preset.who, time = preset.time, after = "", every = "" } = typed;
  return {
    title: say("BLOW.ruling.add.title"),
    preset,
    who,
    owners: targetsFor(view, undefined, preset.who),
    targets: targetsFor(view, preset.who),
    timeLabel: say(`BLOW.ruling.add.at.${unitOf(rules)}`),
    times: timeChoices(view.page, time),
    round: !rules.clock.running && { current: view.page.number },
    example: view.page.times ? words.length(rules.clock.length, rules) : words.span(3, rules),
    understood: { after: timeUnderstood(after, rules), every: timeUnderstood(every, rules) },
  };
}

class AddMenu extends Popover<Context> {
  protected readonly template = template<Context>("ruling/add");
  readonly #preset: Preset;

  constructor(timeline: Timeline, preset: Preset) {
    super(timeline);
    this.#preset = preset;
  }

  /** Empty until the form has been drawn. */
  get #typed(): Record<string, string> {
    const data = new FormData(this.element.querySelector("form") ?? undefined);
    return Object.fromEntries([...data].map(([name, value]) => [name, String(value).trim()]));
  }

  protected context(): Context {
    return contextOf(this.timeline, this.#preset, this.#typed);
  }

  protected override listen(): void {
    this.element.addEventListener("input", () => this.draw());
  }

  protected readonly actions: Actions = {
    add: () => {
      const { secret, ...typed } = this.#typed;
      if (typed.after && (typed.time || typed.round)) return this.refuse("after", say("BLOW.ruling.add.both"));
      return this.rule(fieldOf, [{ type: "add", ...typed, secret: !!secret }]);
    },
  };
}

export function openAddEvent(timeline: Timeline, anchor: HTMLElement, preset: Preset = {}): void {
  if (timeline.view.gm) new AddMenu(timeline, preset).open(anchor);
}
