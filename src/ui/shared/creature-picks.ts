// A menu's list of creatures to tick, by side and by kind: the context of `templates/parts/picks.hbs`.
import { findIn, groupBy } from "../../util/index.ts";
import type { CreatureView, FightView, SideView } from "../../engine/index.ts";
import { words, type Timeline } from "../../foundry/index.ts";
import { counted } from "./names.ts";
import type { Optional } from "./draw.ts";
import { portraitOf, type Portrait } from "./portrait.ts";
import { enemiesFirst } from "./targets.ts";

type Box = { name: string; group: number; ticked: boolean };
type Member = { id: string; name: string; out: string; ticked: boolean; portrait: Portrait };
export type PicksContext = (Box & { kinds: { box: Optional<Box>; members: Member[] }[] })[];

export class CreaturePicks {
  readonly #ticked: Set<string>;
  readonly #cause: string | null | undefined;
  readonly #guessed: readonly string[];
  /** What each box that stands for several creatures ticks. */
  #groups: (readonly CreatureView[])[] = [];
  #touched = false;

  /** The side of those who start ticked is listed first, and then the enemies of `cause`. */
  constructor(ticked: readonly string[], cause: string | null | undefined) {
    this.#ticked = new Set(ticked);
    this.#cause = cause;
    this.#guessed = ticked;
  }

  chosen({ creatures }: FightView): CreatureView[] {
    return [...this.#ticked].flatMap((id) => findIn(creatures, id) ?? []).filter(({ left }) => !left);
  }

  context(timeline: Timeline): PicksContext {
    this.#groups = [];
    const box = (name: string, members: readonly CreatureView[]): Box => ({
      name,
      group: this.#groups.push(members) - 1,
      ticked: members.every(({ id }) => this.#ticked.has(id)),
    });
    const row = ({ id, name, out }: CreatureView): Member => ({
      id,
      name,
      out: words.out(out),
      ticked: this.#ticked.has(id),
      portrait: portraitOf(timeline, id),
    });
    const isGuessed = ({ members }: SideView): number => Number(!!findIn(members, this.#guessed[0]));
    const sides = enemiesFirst(timeline.view, this.#cause).sort((a, b) => isGuessed(b) - isGuessed(a));
    return sides.map((side) => {
      const kinds = [...groupBy(side.members, ({ like }) => like)];
      return {
        ...box(words.side(side), side.members),
        kinds: kinds.map(([name, members]) => ({
          box: kinds.length > 1 && members.length > 1 && box(counted(name, members.length), members),
          members: members.map(row),
        })),
      };
    });
  }

  /** Ignores a field that is not one of its boxes, which have no names. */
  changed({ type, name, checked, value, dataset }: HTMLInputElement): void {
    if (type !== "checkbox" || name) return;
    const ids = dataset.group ? this.#groups[Number(dataset.group)]!.map(({ id }) => id) : [value];
    // The ticks that the list opened with were our guess. If the first click is on a whole group, it replaces them.
    if (dataset.group && !this.#touched) this.#ticked.clear();
    this.#touched = true;
    for (const id of ids) this.#ticked[checked ? "add" : "delete"](id);
  }
}
