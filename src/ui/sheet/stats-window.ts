// Our own stats on an actor or an item. Each field is stored as it is left.
import { isBlank, sameLabel } from "../../engine/index.ts";
import { messageOf, say, setOwnStats, unsetOwnStat, words } from "../../foundry/index.ts";
import { isNewer, ITEM_ACTIONS, readValue, type ValueKey } from "../../systems/index.ts";
import { usualLines } from "../conditions/index.ts";
import { LiveWindow, showWindow, template, type Choice } from "../shared/index.ts";
import { actorRows, itemRows, type StatRow } from "./stat-rows.ts";

type Subject = Actor.Implementation | Item.Implementation;

const CARRIED = ["onHit", "always"];

interface StatsContext {
  usual: string[];
  id: string;
  newer: boolean;
  unlinked: boolean;
  failed?: string;
  rows: (StatRow & {
    label: string;
    from: string;
    carried: boolean;
    isOwn: boolean;
    overruled: boolean;
    error?: string;
  })[];
  weapons?: string[];
  actions?: Choice[];
}

class StatsWindow extends LiveWindow<StatsContext> {
  static override DEFAULT_OPTIONS = {
    classes: ["blow-stats"],
    position: { width: 440 },
    window: { icon: "fa-solid fa-stopwatch" },
  };

  protected readonly template = template<StatsContext>("sheet/stats");
  readonly #subject: Subject;
  readonly #errors = new Map<string, string>();

  constructor(subject: Subject, options: { id: string }) {
    super(options);
    this.#subject = subject;
  }

  override get title(): string {
    return say("BLOW.sheet.title", { name: this.#subject.name });
  }

  protected context(): StatsContext {
    const subject = this.#subject;
    const drawn = (rows: StatRow[]) =>
      rows.map((row) => ({
        ...row,
        label: say(`BLOW.sheet.stat.${row.key}`),
        from: say(`BLOW.sheet.source.${row.source}`),
        carried: CARRIED.includes(row.key),
        isOwn: row.value !== "" && row.value === row.counts,
        // An item's own value wins over its owner's.
        overruled: row.value !== "" && row.value !== row.counts,
        error: this.#errors.get(row.key),
      }));
    const actor = subject instanceof Actor ? subject : subject.actor;
    const common = {
      id: this.id,
      usual: usualLines(),
      newer: isNewer(subject),
      unlinked: !!actor?.isToken,
      failed: this.#errors.get("action"),
    };
    if (subject instanceof Actor) {
      const { rows, weapons } = actorRows(subject);
      return { ...common, rows: drawn(rows), weapons };
    }
    const { rows, chosen, usual } = itemRows(subject);
    const named = (action = "none"): string => say(`BLOW.sheet.action.${action}`);
    const actions = [
      { value: "", label: say("BLOW.sheet.asSystem", { action: named(usual) }), selected: !chosen },
      ...ITEM_ACTIONS.map((value) => ({ value, label: named(value), selected: value === chosen })),
    ];
    return { ...common, rows: drawn(rows), actions };
  }

  async #store({ name, value: typed }: HTMLInputElement): Promise<void> {
    const isCarried = CARRIED.includes(name);
    // The bare name of a usual condition brings its figures with it.
    const value = (isCarried && usualLines().find((line) => sameLabel(line.split(",")[0], typed))) || typed;
    const read =
      name === "action" || isBlank(value) ? ({ ok: true, value } as const) : readValue(name as ValueKey, value);
    this.#errors.delete(name);
    try {
      if (!read.ok) this.#errors.set(name, words.refusal(read.refusal));
      else if (isBlank(value)) await unsetOwnStat(this.#subject, name);
      // An object would be merged with the one that it replaces.
      else await setOwnStats(this.#subject, { [name]: isCarried ? value : read.value });
    } catch (error) {
      this.#errors.set(name, say("BLOW.sheet.notStored", { cause: messageOf(error) }));
    }
    this.redraw();
  }

  protected override async _onFirstRender(): Promise<void> {
    // Foundry redraws a document's applications when it changes, and closes them when it goes.
    this.#subject.apps[this.id] = this;
    this.untilClosed(() => delete this.#subject.apps[this.id]);
    this.element.addEventListener("change", ({ target }) => void this.#store(target as HTMLInputElement));
    this.element.querySelector<HTMLElement>("input, select")?.focus();
  }
}

export function show(subject: Subject): Promise<unknown> {
  return showWindow(`blow-stats-${subject.uuid.replaceAll(".", "-")}`, (options) => new StatsWindow(subject, options));
}
