// A table that knows the truth of a random fight, and plays it as people do: late, early and by mistake.
import assert from "node:assert/strict";
import { canHit, partsOf } from "../../src/engine/index.ts";
import { Chance } from "./random-commands.ts";

export const CAST = [
  { id: "Brunna", side: "party", stats: { blows: "2" } },
  { id: "Wren", side: "party", stats: { blows: "3/2", dexterity: 16 } },
  { id: "Maren", side: "party", stats: {}, casts: true },
  { id: "Orc 1", side: "foes", stats: {} },
  { id: "Orc 2", side: "foes", stats: {} },
  { id: "Ghoul", side: "foes", stats: { routine: ["Claw", "Claw", "Bite"] } },
  { id: "Shaman", side: "foes", stats: {}, casts: true },
];

/**
 * `seat` is where it is played. It has `view()`, `pages()` and `id(name)`, and the asynchronous `send(command)`,
 * `roll({who, weapon, target, hit})`, which resolves to the roll's id, `use({who, weapon})`, `change(who, points, roll)`
 * and `between(chance)`, which is called before each stop.
 */
export class UntidyTable {
  /** By event: what really came of it. */
  truth = new Map();
  /** By creature: the hit points that it has really lost. */
  lost = new Map();
  /** Damage that has been rolled and not yet applied. */
  #owed = [];
  #used = new Set();

  constructor(seat, seed, { rolls, sources = false }) {
    Object.assign(this, { seat, chance: new Chance(seed), rolls, sources });
  }

  #often(odds) {
    return this.chance.next() < odds;
  }

  #enemies(who) {
    const { creatures } = this.seat.view();
    const { side } = creatures.find(({ id }) => id === who);
    return creatures.filter((each) => each.side !== side).map(({ id }) => id);
  }

  async #change(who, points, roll) {
    this.lost.set(who, (this.lost.get(who) ?? 0) + points);
    await this.seat.change(who, points, this.sources ? roll : undefined);
  }

  async #apply({ outcome, roll }) {
    let putBack;
    if (this.#often(0.12)) {
      const wrong = this.chance.pick(this.seat.view().creatures.filter(({ id }) => id !== outcome.target)).id;
      await this.#change(wrong, outcome.damage, roll);
      if (this.#often(0.5)) await this.#change(wrong, -outcome.damage);
      else putBack = wrong;
    } else if (this.#often(0.08)) {
      // A slip of the finger, or the button for healing.
      const slip = this.#often(0.6) ? outcome.damage + 10 : -outcome.damage;
      await this.#change(outcome.target, slip, roll);
      await this.#change(outcome.target, -slip, slip < 0 ? roll : undefined);
    }
    await this.#change(outcome.target, outcome.damage, roll);
    if (putBack) await this.#change(putBack, -outcome.damage);
    this.check();
  }

  /** Applies what is due, and brings the rest one stop nearer. */
  async #pay(isDue = (owed) => owed.wait-- <= 0) {
    const due = this.#owed.filter(isDue);
    for (const owed of due) {
      const together = this.#owed.filter(({ outcome }) => outcome.target === owed.outcome.target);
      if (together.length > 1 && !this.sources) for (const { outcome } of together) outcome.together = true;
      this.#owed.splice(this.#owed.indexOf(owed), 1);
      await this.#apply(owed);
    }
  }

  async #strike(event, early = false) {
    const outcomes = [];
    this.truth.set(event.id, outcomes);
    for (const [part, weapon] of partsOf(event).entries()) {
      const isAimed = event.target && !(part > 0 && this.#often(0.4));
      const target = isAimed ? event.target : this.chance.pick(this.#enemies(event.who));
      const hit = this.#often(0.5);
      const outcome = { part, target, hit, damage: hit ? this.chance.whole(1, 9) : undefined };
      outcomes.push(outcome);
      const roll = this.rolls && (await this.seat.roll({ who: event.who, weapon, target, hit }));
      const wait = early && this.#often(0.7) ? Infinity : this.#often(0.6) ? 0 : this.chance.whole(1, 3);
      if (hit) this.#owed.push({ outcome, roll, wait, event: event.id, round: event.round });
      if (this.rolls && this.#often(0.7)) await this.#pay((owed) => owed.outcome === outcome && wait === 0);
    }
    return outcomes;
  }

  #isWaiting(event) {
    return this.seat.view().now[0]?.id === event.id;
  }

  async #next(event, more) {
    if (this.#isWaiting(event)) await this.seat.send({ type: "next", ...more });
  }

  async #blow(event) {
    const early = this.#owed.filter((owed) => owed.event === event.id);
    const unapplied = early.length === this.truth.get(event.id)?.filter(({ hit }) => hit).length;
    if (this.truth.has(event.id) && !(unapplied && event.early && this.#often(0.3))) {
      for (const owed of early) owed.wait = Math.min(owed.wait, 1);
      return this.#next(event);
    }
    this.#owed = this.#owed.filter((owed) => !early.includes(owed));
    const outcomes = await this.#strike(event);
    if (this.rolls) return this.#next(event);
    // With no roll and no aim to go by, a part that went at another is known only by being applied at its blow.
    const atOnce = this.#often(0.5);
    await this.#pay(
      (owed) => owed.event === event.id && (owed.outcome.target !== event.target || (atOnce && !owed.wait)),
    );
    // Hit says that the blow's own target was hit.
    const ruled =
      outcomes.some(({ hit, target }) => hit && target === event.target) || !outcomes.some(({ hit }) => hit);
    await this.#next(event, ruled && this.#often(0.5) ? { hit: outcomes.some(({ hit }) => hit) } : {});
  }

  async #use(event) {
    if (!this.rolls || this.#used.has(event.begin) || !this.#often(0.6)) return;
    this.#used.add(event.id);
    await this.seat.use({ who: event.who, weapon: event.label });
  }

  async #landing(event) {
    await this.#use(event);
    const victims = event.label === "Fireball" ? this.#enemies(event.who).filter(() => this.#often(0.7)) : [];
    const outcomes = victims.map((target) => ({ target, hit: true, damage: this.chance.whole(1, 9), spell: true }));
    this.truth.set(event.id, outcomes);
    if (this.#often(0.5)) await this.#next(event);
    for (const outcome of outcomes) {
      for (const owed of this.#owed) if (owed.outcome.target === outcome.target) owed.outcome.together = true;
      await this.#apply({ outcome });
    }
    await this.#next(event);
  }

  async #rollEarly() {
    const { page, now } = this.seat.view();
    const who = this.chance.pick(this.seat.view().creatures).id;
    const next = page.events.find(
      (event) => event.who === who && ["now", "coming"].includes(event.state) && !this.truth.has(event.id),
    );
    const isBusy = page.events.some(
      (event) => event.who === who && event.moment === now[0].moment && event.state !== "played",
    );
    if (next?.kind === "blow" && next.round === page.number && !isBusy) await this.#strike(next, true);
  }

  async #declare(round) {
    const { page } = this.seat.view();
    const declare = {};
    for (const { id: name, casts, stats } of CAST) {
      const id = this.seat.id(name);
      const spell = { action: "cast", label: this.chance.pick(["Fireball", "Fireball", "Bless"]) };
      declare[id] =
        casts && this.#often(0.5)
          ? { ...spell, time: `${this.chance.whole(1, 4)}` }
          : { target: this.chance.pick(this.#enemies(id)), weapon: stats.routine ? "Claw" : "Axe", ...stats };
      if (page.rules.blows?.whole && declare[id].blows) declare[id].blows = "3";
    }
    await this.seat.send({ type: "declare", declare });
    const faces = page.rules.dice?.faces;
    const dice = Object.fromEntries(this.seat.view().wantsDice.map((key) => [key, this.chance.whole(1, faces)]));
    await this.seat.send({ type: "next", dice });
    // Nobody leaves damage unapplied for a whole round, or applies it for a blow that never came.
    await this.#pay((owed) => owed.round < round - 1 && owed.wait !== Infinity);
  }

  async play(rounds) {
    for (let [view, stops] = [this.seat.view(), 0]; view.round <= rounds; view = this.seat.view()) {
      assert.ok(++stops < 200 * rounds, `The marker is stuck at ${JSON.stringify(view.now)}`);
      await this.seat.between(this.chance);
      if (view.phase === "play" && view.now.length > 0 && this.rolls && this.#often(0.2)) await this.#rollEarly();
      view = this.seat.view();
      const [event] = view.now;
      if (view.round > rounds) break;
      if (view.phase === "declare") await this.#declare(view.round);
      else if (event?.kind === "blow" && (event.target || event.made)) await this.#blow(event);
      else if (event?.kind === "effect") await this.#landing(event);
      else if (event?.kind === "begin") await this.#use(event).then(() => this.#next(event));
      else if (event?.kind === "blow")
        await this.seat.send({ type: "retarget", event: event.id, target: this.#enemies(event.who)[0] });
      else await this.seat.send({ type: "next" });
      // A roll may have taken the marker past an early one.
      const played = new Set(this.#events().flatMap(({ id, state }) => (state === "played" ? id : [])));
      for (const owed of this.#owed) if (played.has(owed.event)) owed.wait = Math.min(owed.wait, 3);
      await this.#pay();
      if (this.#often(0.08)) await this.#change(this.chance.pick(view.creatures).id, -this.chance.whole(1, 9));
      this.check();
    }
    await this.#pay((owed) => owed.wait !== Infinity);
    return this.tally();
  }

  #events() {
    return this.seat.pages().flatMap(({ events, number }) => events.filter(({ round }) => round === number));
  }

  /** Nothing false is recorded, and every lost hit point is. */
  check() {
    const recorded = new Map();
    const add = (who, points) => recorded.set(who, (recorded.get(who) ?? 0) + points);
    for (const event of this.#events()) {
      const truth = this.truth.get(event.id) ?? [];
      for (const { part, target, hit, damage } of event.outcomes ?? []) {
        const like = truth.filter((each) => each.target === target && (part ?? each.part) === each.part);
        const amounts = like.reduce((sums, each) => [...sums, ...sums.map((sum) => sum + (each.damage ?? 0))], [0]);
        const isTrue =
          like.length > 0 && (hit ?? true) === like.some((each) => each.hit) && amounts.includes(damage ?? 0);
        assert.ok(
          isTrue,
          `${event.id} has ${JSON.stringify(event.outcomes)}, and the truth is ${JSON.stringify(truth)}`,
        );
        add(target, damage ?? 0);
      }
    }
    for (const { kind, who, amount, takenBack } of this.seat.pages().flatMap(({ observations }) => observations))
      if (amount && !takenBack) add(who[0], kind === "wound" ? amount : -amount);
    for (const [who, points] of this.lost) assert.equal(recorded.get(who) ?? 0, points, `the hit points of ${who}`);
  }

  /** How many blows there were, and how many have their result, target and amount. Hits that waited together are left out. */
  tally() {
    const blows = this.#events()
      .filter((event) => event.state === "played" && canHit(event))
      .flatMap((event) => (this.truth.get(event.id) ?? []).map((outcome) => ({ event, outcome })))
      .filter(({ outcome }) => !outcome.together && !outcome.spell);
    const isWhole = ({ event, outcome }) =>
      event.outcomes?.some((each) => ["part", "target", "hit", "damage"].every((key) => each[key] === outcome[key]));
    return { blows: blows.length, whole: blows.filter(isWhole).length };
  }
}
