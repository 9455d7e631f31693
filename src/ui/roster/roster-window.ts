// The GM's window for sides, stats and surprise.
import { fold, tidy, WEAPONS, type CreatureView, type SideView } from "../../engine/index.ts";
import { findIn, idsOf } from "../../util/index.ts";
import { say, send, words, type Typed } from "../../foundry/index.ts";
import { groupName, kindsOf, surpriseOf, typeSurprise, type Surprise } from "../declare/index.ts";
import {
  FightWindow,
  opener,
  portraitOf,
  showWindow,
  template,
  typedSpeed,
  type Actions,
  type Optional,
  type Portrait,
} from "../shared/index.ts";
import { keepCorrections, sheetNote, type SheetNote } from "./sheet-notes.ts";
import { statCells, statsUsed, type StatCell } from "./stat-cells.ts";

const groupKey = ({ side, like }: CreatureView): string => encodeURIComponent(`${side}/${like}`);

interface Row {
  row: string;
  key?: string;
  within: boolean;
  name: string;
  open: boolean;
  portrait: Portrait;
  sides: { id: string; name: string; selected: boolean }[];
  cells: (StatCell & { problem?: string })[];
  note?: SheetNote;
  problems: Optional<string>[];
}

interface RosterContext {
  id: string;
  stats: { stat: string; label: string }[];
  columns: number;
  sides: { id: string; friendly: boolean; name: string; field: string; rows: Row[]; problem?: string }[];
  weapons: string[];
  surprise?: Surprise;
  problems: Optional<string>[];
}

class RosterWindow extends FightWindow<RosterContext> {
  static override DEFAULT_OPTIONS = {
    classes: ["blow-roster"],
    window: { title: "BLOW.setup.title", icon: "fa-solid fa-users-gear", resizable: true },
    position: { width: 896, top: 120, left: 120 },
  };

  protected readonly template = template<RosterContext>("roster/window");

  readonly #unfolded = new Set<string>();
  /** Who each row stands for. */
  readonly #rows = new Map<string, string[]>();
  /** Why a value was refused, by its field's id. */
  readonly #problems = new Map<string, string>();

  #row(group: CreatureView[], within = false): Row {
    const { view } = this.timeline;
    const first = group[0]!;
    const key = group.length > 1 ? groupKey(first) : undefined;
    const row = `${this.id}-${key ?? first.id}`;
    this.#rows.set(row, idsOf(group));
    const problems = statsUsed(view.page.rules).map((stat) => this.#problems.get(`${row}-${stat}`));
    return {
      ...{ row, key, within, name: groupName(group), open: !!key && this.#unfolded.has(key) },
      portrait: portraitOf(this.timeline, first.id, group.length),
      sides: view.sides.map((side) => ({ id: side.id, name: words.side(side), selected: side.id === first.side })),
      cells: statCells(this.combat, group, view).map((cell, i) => ({ ...cell, problem: problems[i] })),
      // An unfolded group has its note on its own row.
      note: within ? undefined : sheetNote(this.combat, first),
      problems: problems.filter(Boolean),
    };
  }

  #side(side: SideView) {
    const field = `${this.id}-side-${encodeURIComponent(side.id)}`;
    const rows = kindsOf(side.members).flatMap((group) => {
      const open = group.length > 1 && this.#unfolded.has(groupKey(group[0]!));
      return [this.#row(group), ...(open ? group.map((creature) => this.#row([creature], true)) : [])];
    });
    return {
      id: side.id,
      friendly: side.friendly,
      name: words.side(side),
      field,
      rows,
      problem: this.#problems.get(field),
    };
  }

  protected context(): RosterContext {
    const { sides, page } = this.timeline.view;
    const stats = statsUsed(page.rules);
    this.#rows.clear();
    return {
      id: this.id,
      stats: stats.map((stat) => ({ stat, label: say(`BLOW.setup.stat.${stat}`) })),
      columns: stats.length + 2,
      sides: sides.map((side) => this.#side(side)),
      weapons: (page.rules.weapons ?? WEAPONS).map(({ name }) => name),
      surprise: surpriseOf(this.timeline, this.id),
      problems: [this.#problems.get("add"), this.#problems.get("surprise")].filter(Boolean),
    };
  }

  protected override readonly actions: Actions = {
    rollSurprise: () => send(this.combat, { type: "rollSurprise" }),
    remove: ({ button }) => send(this.combat, { type: "side", id: button.dataset.key, remove: true }),
    keep: ({ button }) => {
      const who = this.#rows.get(button.dataset.key!) ?? [];
      return keepCorrections(
        this.combat,
        who.flatMap((id) => findIn(this.timeline.view.creatures, id) ?? []),
      );
    },
    unfold: ({ button }) => {
      const key = button.dataset.key!;
      if (!this.#unfolded.delete(key)) this.#unfolded.add(key);
      this.redraw();
    },
  };

  protected override async _onFirstRender(): Promise<void> {
    this.element.addEventListener("change", ({ target }) => void this.#changed(target as HTMLInputElement));
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#addSide((event.target as Element).querySelector("input")!);
    });
  }

  #report(field: string, problem: string | undefined): void {
    if (problem) this.#problems.set(field, problem);
    else this.#problems.delete(field);
    this.redraw();
  }

  async #send(field: string, command: Typed, place?: string): Promise<boolean> {
    const sent = await send(this.combat, command, { quiet: true });
    this.#report(field, sent.ok ? undefined : words.refusal({ ...sent.refusal, place }));
    return sent.ok;
  }

  async #changed(field: HTMLInputElement): Promise<unknown> {
    const { id, value, dataset } = field;
    const { stat, side, die } = dataset;
    if (die) return this.#report("surprise", await typeSurprise(this.latest, field));
    if (side) return this.#nameSide(id, side, value);
    const who = this.#rows.get(field.closest("tr")?.id ?? "");
    if (!who) return undefined;
    const command = (edit: object): Typed => ({
      type: "edit",
      edit: Object.fromEntries(who.map((each) => [each, edit])),
    });
    if (!stat) return send(this.combat, command({ side: value }));
    const stats = stat === "speed" ? typedSpeed(value, this.timeline.view.page.rules) : { [stat]: value };
    const edit = { unset: stat === "speed" ? ["speed", "factor"] : [stat], ...(tidy(value) && { stats }) };
    return this.#send(id, command(edit), say(`BLOW.setup.stat.${stat}`));
  }

  async #nameSide(field: string, id: string, name: string): Promise<boolean> {
    const { sides } = this.latest.view;
    const shown = words.side({ id, name: tidy(name) || undefined });
    if (!sides.some((side) => side.id !== id && fold(words.side(side)) === fold(shown)))
      return this.#send(field, { type: "side", id, name });
    this.#report(field, say("BLOW.setup.nameTaken", { name: shown }));
    return false;
  }

  /** A new side's id is a number and not its name, so that it can be renamed freely. */
  async #addSide(field: HTMLInputElement): Promise<void> {
    const { sides } = this.latest.view;
    let number = sides.length + 1;
    while (findIn(sides, `side-${number}`)) number++;
    const name = tidy(field.value) || say("BLOW.setup.numberedSide", { number });
    if (await this.#nameSide("add", `side-${number}`, name)) field.value = "";
  }

  async reveal(who: string): Promise<void> {
    const creature = findIn(this.timeline.view.creatures, who);
    if (!creature) return;
    this.#unfolded.add(groupKey(creature));
    await this.render();
    this.element.ownerDocument.getElementById(`${this.id}-${who}`)?.querySelector("input")?.focus();
  }
}

/** Sides and stats, scrolled to one creature if it is given. */
export const openRoster = opener(async (timeline, who?: string) => {
  if (!timeline.view.gm) return;
  const id = `blow-roster-${timeline.combat.id}`;
  const roster = await showWindow(id, () => new RosterWindow(timeline, { id }));
  if (who) await roster.reveal(who);
});
