// Joins a wound or a roll that stands alone to a blow, or moves one of a blow's outcomes to another.
import { canHit, type EventView, type OutcomeView } from "../../engine/index.ts";
import { say, words, type Timeline, type Typed } from "../../foundry/index.ts";
import { findIn } from "../../util/index.ts";
import { Popover, template, type Actions } from "../shared/index.ts";

/** Something that can be moved. */
interface Movable {
  text: string;
  /** Whom the blow that it belongs to is likely to be aimed at, or made by. */
  victim?: string;
  owner?: string;
  /** With no event, it is to stand alone. */
  commands(event?: EventView): Typed[];
}

const assigning =
  (observation: string) =>
  (event?: EventView): Typed[] => [{ type: "assign", observation, event: event?.id }];

function movablesOf({ view }: Timeline, from: EventView, outcome: OutcomeView): Movable[] {
  const { observations = [], part, hit, damage, target } = outcome;
  const whole = { text: words.outcome(outcome, from, view.creatures), victim: target };
  if (observations.length === 0) {
    const entered = (event?: EventView): Typed[] => [
      { type: "result", event: from.id, hit: null },
      ...(event ? [{ type: "result", event: event.id, hit, damage, target } as const] : []),
    ];
    return [{ ...whole, commands: entered }];
  }
  // A roll takes its wounds along.
  const [roll, wounds] = part === undefined ? [undefined, observations] : [observations[0], observations.slice(1)];
  const ofWounds = (event?: EventView): Typed[] => wounds.flatMap((id) => assigning(id)(event));
  if (!roll) return [{ ...whole, commands: ofWounds }];
  const amount = { text: say("BLOW.history.move.damage", { outcome: whole.text }), victim: target, commands: ofWounds };
  return [{ ...whole, commands: assigning(roll) }, ...(wounds.length ? [amount] : [])];
}

interface MoveContext {
  title: string;
  what: { index: number; text: string; chosen: boolean }[];
  several: boolean;
  joined: boolean;
  blows: { id: string; text: string; time: string }[];
}

export class MoveMenu extends Popover<MoveContext> {
  protected readonly template = template<MoveContext>("history/move");
  readonly #round: number;
  /** An event's id, or an observation's. */
  readonly #id: string;
  #chosen = 0;

  constructor(timeline: Timeline, round: number, id: string) {
    super(timeline);
    [this.#round, this.#id] = [round, id];
  }

  get #movables(): Movable[] {
    const { timeline } = this;
    const { events = [], observations = [] } = timeline.page(this.#round) ?? {};
    const [event, seen] = [findIn(events, this.#id), findIn(observations, this.#id)];
    if (!seen) return event?.outcomes?.flatMap((outcome) => movablesOf(timeline, event, outcome)) ?? [];
    const whose = seen.amount ? { victim: seen.who[0] } : { victim: seen.target, owner: seen.who[0] };
    return [{ text: words.seen(seen, timeline.view.creatures), ...whose, commands: assigning(seen.id) }];
  }

  /** Those of its round and the rounds on either side that have been reached, the latest first. */
  get #blows(): EventView[] {
    const { view, page } = this.timeline;
    const isReached = ({ state, moment }: EventView): boolean => state === "played" || moment === view.now[0]?.moment;
    return [this.#round - 1, this.#round, this.#round + 1]
      .flatMap((number) => page(number)?.events.filter(({ round }) => round === number) ?? [])
      .filter((event) => canHit(event) && isReached(event) && !event.lost && event.id !== this.#id)
      .reverse();
  }

  protected context(): MoveContext | undefined {
    const { view, page } = this.timeline;
    const movables = this.#movables;
    const { victim, owner } = movables[this.#chosen] ?? {};
    if (!movables[this.#chosen]) return undefined;
    const awaits = ({ outcomes = [] }: EventView): boolean =>
      outcomes.some(({ target, hit, damage }) => target === victim && hit && !damage);
    const likelihood = (event: EventView): number =>
      owner ? Number(event.who === owner) : 2 * Number(awaits(event)) + Number(event.target === victim);
    const joined = !!findIn(page(this.#round)!.events, this.#id);
    return {
      title: say(joined ? "BLOW.history.move.title" : "BLOW.history.move.join"),
      what: movables.map(({ text }, index) => ({ index, text, chosen: index === this.#chosen })),
      several: movables.length > 1,
      joined,
      blows: this.#blows
        .sort((a, b) => likelihood(b) - likelihood(a))
        .map((event) => ({
          id: event.id,
          text: words.history({ type: "event", event }, view.creatures),
          time: words.time(event, page(event.round)!.rules, this.#round),
        })),
    };
  }

  protected override changed({ value }: HTMLInputElement): void {
    this.#chosen = Number(value);
    this.draw();
  }

  protected readonly actions: Actions = {
    move: ({ button }) => this.rule("move", this.#movables[this.#chosen]!.commands(findIn(this.#blows, button.value))),
  };
}
