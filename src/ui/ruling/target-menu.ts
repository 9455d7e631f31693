// The menus that pick one creature: a new target, who was hit, whom to engage, and a free blow.
import { engaging } from "../../engine/index.ts";
import { say, type Timeline, type Typed } from "../../foundry/index.ts";
import { findIn } from "../../util/index.ts";
import {
  Popover,
  portraitOf,
  targetsFor,
  template,
  type Actions,
  type Portrait,
  type TargetGroup,
} from "../shared/index.ts";
import { findEvent } from "./current-stop.ts";

type Listed = TargetGroup["members"][number];

interface Question {
  title: string;
  /** Its enemies are listed first. */
  who: string | null;
  offers?(creature: Listed): boolean;
  asksDistance?: boolean;
  /** The ruling that a pick makes, or else a further question. */
  answer(picked: string, distance: string): Typed | Asking;
}

/** Called at each redraw. Undefined once there is nothing left to ask. */
type Asking = (timeline: Timeline) => Question | undefined;
type Context = Question & { sides: { name: string; members: (Listed & { portrait: Portrait })[] }[] };

class TargetMenu extends Popover<Context> {
  protected readonly template = template<Context>("ruling/targets");
  #asking: Asking;

  constructor(timeline: Timeline, asking: Asking) {
    super(timeline);
    this.#asking = asking;
  }

  protected context(): Context | undefined {
    const question = this.#asking(this.timeline);
    if (!question) return undefined;
    const { who, offers = () => true } = question;
    const sides = targetsFor(this.timeline.view, who).map(({ name, members }) => ({
      name,
      members: members.filter(offers).map((each) => ({ ...each, portrait: portraitOf(this.timeline, each.id) })),
    }));
    return { ...question, sides: sides.filter(({ members }) => members.length > 0) };
  }

  protected readonly actions: Actions = {
    target: ({ button }) => {
      const answer = this.#asking(this.timeline)!.answer(button.value, this.value("distance"));
      if (typeof answer !== "function") return this.rule("target", [answer]);
      this.#asking = answer;
      return this.draw();
    },
  };
}

export const askTarget = (timeline: Timeline, anchor: HTMLElement, asking: Asking): void =>
  new TargetMenu(timeline, asking).open(anchor);

/** Whom an event is aimed at, or whom it hit if it has been played. */
export const targetOfEvent =
  (id: string): Asking =>
  (timeline) => {
    const event = findEvent(timeline, id)?.event;
    if (!event) return undefined;
    const played = event.state === "played";
    return {
      title: say(played ? "BLOW.ruling.whoWasHit" : "BLOW.ruling.retarget"),
      who: event.who,
      answer: (target) => ({ type: played ? "result" : "retarget", event: id, target }),
    };
  };

/** Whom a creature attacks from now on. With a distance, it closes first. */
export const whomToEngage =
  (who: string): Asking =>
  ({ view }) => ({
    title: say("BLOW.ruling.engage"),
    who,
    offers: ({ id, out }) => !out && id !== who,
    asksDistance: true,
    answer: (target, distance) => ({
      type: "declare",
      declare: { [who]: { ...engaging(view, who, target), distance } },
    }),
  });

const targetOfFreeBlow =
  (who: string): Asking =>
  ({ view }) => ({
    title: say("BLOW.ruling.freeBlowAt", { name: findIn(view.creatures, who)?.name ?? "" }),
    who,
    offers: ({ id }) => id !== who,
    answer: (target) => ({ type: "add", who, target, sincePlayed: true }),
  });

export const whoHasFreeBlow: Asking = () => ({
  title: say("BLOW.ruling.freeBlowBy"),
  who: null,
  offers: ({ out }) => !out,
  answer: targetOfFreeBlow,
});
