import {
  allRules,
  attempt,
  findRules,
  hasRules,
  must,
  optionSpecs,
  readText,
  refuse,
  type Variant,
} from "../../engine/index.ts";
import { deepEqual, defined, findIn } from "../../util/index.ts";
import {
  choiceOf,
  houseRules,
  houseWeapons,
  isUnreadable,
  MODULE_ID,
  say,
  send,
  timelineChanged,
  timelineOf,
  variantFor,
  words,
} from "../../foundry/index.ts";
import { causeOf, FormWindow, showWindow, template, type Choice, type Field, type Status } from "../shared/index.ts";
import { bySide, optionFields, readEntered, type Entered, type OptionField } from "./option-fields.ts";
import { sampleRound, type SampleRow } from "./sample-round.ts";
import { moveDefault, setAside, storeVariants } from "./stored-lists.ts";
import { findNamed, freeName, readVariants, withImported, writeVariants, type Named } from "./variants.ts";

type Draft = Pick<Named, "id" | "name" | "weapons"> & { entered: Entered };

/** Edits that are not saved, by the choice that they began from. They outlast the window, so a stray Escape loses nothing. */
const editor = { drafts: new Map<string, Draft>(), choice: "" };

const savedVariant = (): Named | undefined => houseRules().find((each) => choiceOf(each) === editor.choice);

function draftInView(): Draft {
  const { id, name = "", options, weapons }: Variant = savedVariant() ?? { id: editor.choice };
  return editor.drafts.get(editor.choice) ?? { id, name, weapons, entered: { ...options } };
}

function variantOf({ id, name, weapons, entered }: Draft): Named {
  const { options, faults } = readEntered(findRules(id), entered);
  if (faults.size) refuse("mendFields");
  return defined({ id, name: readText(name), options: Object.keys(options).length ? options : undefined, weapons });
}

/** Save writes over a variant only while the draft has its name. Under a new name, it is one more. */
function variantToReplace(): Named | undefined {
  const saved = savedVariant();
  return saved && findNamed([saved], draftInView().name);
}

function isChanged(): boolean {
  const draft = editor.drafts.get(editor.choice);
  const read = draft && attempt(() => ({ variant: variantOf(draft) }));
  return !!read && !(read.ok && deepEqual(read.variant, savedVariant() ?? { id: editor.choice, name: "" }));
}

type Editor = {
  base: string;
  ownWeapons: boolean;
  options: OptionField[];
  rows?: SampleRow[];
  dice?: string;
  noSample?: string;
};

interface RulesContext
  extends Partial<Editor>, Record<"saved" | "renamed" | "installed" | "changed" | "unreadable" | "running", boolean> {
  sets: Choice[];
  variants: Choice[];
  name: string;
  status?: Status;
  missing?: string;
}

class HouseRulesWindow extends FormWindow<RulesContext> {
  static override DEFAULT_OPTIONS = {
    classes: ["blow-house"],
    window: { title: "BLOW.house.menuName.rules", icon: "fa-solid fa-scale-balanced", resizable: true },
    position: { width: 900, height: 680 },
  };

  protected readonly template = template<RulesContext>("house/rules", "house/option", "house/status");

  protected override readonly actions = this.reporting({
    save: () => this.#save(variantToReplace()),
    rename: () => this.#save(savedVariant()),
    copy: () => this.#save(undefined, true),
    revert: () => editor.drafts.delete(editor.choice),
    delete: () => this.#delete(),
    export: () => this.#export(),
    use: () => this.#use(),
    setAside: () => setAside("houseRules"),
  });

  protected context(): RulesContext {
    if (!savedVariant() && !findIn(allRules(), editor.choice)) editor.choice = this.#firstChoice();
    const draft = draftInView();
    const saved = !!savedVariant();
    const entry = (value: string, label: string) => ({ value, label, selected: value === editor.choice });
    const installed = hasRules(draft.id);
    return {
      sets: allRules().map(({ id, name }) => entry(id, say(name))),
      variants: houseRules().map((variant) => entry(choiceOf(variant), variant.name)),
      name: draft.name,
      saved,
      renamed: saved && installed && !variantToReplace(),
      installed,
      changed: isChanged(),
      unreadable: isUnreadable("houseRules"),
      running: installed && !!timelineOf(game.combat),
      status: this.status,
      ...(installed ? this.#editor(draft) : { missing: say("BLOW.house.missing", { id: draft.id }) }),
    };
  }

  #firstChoice(): string {
    const usual = game.settings.get(MODULE_ID, "defaultRules");
    return variantFor(usual) ? usual : allRules()[0]!.id;
  }

  #editor(draft: Draft): Editor {
    const rules = findRules(draft.id);
    const form = {
      base: say("BLOW.house.base", { rules: say(rules.name) }),
      ownWeapons: !!draft.weapons,
      options: optionFields(rules, draft.entered),
    };
    try {
      const variant = variantOf({ ...draft, name: "", weapons: draft.weapons ?? houseWeapons() });
      const { dice, rows } = sampleRound(variant, words);
      return { ...form, rows, dice: dice && say("BLOW.house.dice", { dice }) };
    } catch (error) {
      return { ...form, noSample: causeOf(error) };
    }
  }

  protected edited(field: Field): void {
    if (field.name === "choice") return void (editor.choice = field.value);
    const draft = draftInView();
    editor.drafts.set(editor.choice, draft);
    if (field.name === "name") return void (draft.name = field.value);
    const { option, side } = field.dataset;
    const spec = optionSpecs(findRules(draft.id)).find(({ key }) => key === option)!;
    const value = spec.kind === "switch" ? (field as HTMLInputElement).checked : field.value;
    draft.entered[spec.key] = side ? { ...bySide(spec, draft.entered[spec.key]), [side]: value } : value;
  }

  protected override async opened(text: string): Promise<void> {
    const { list, arrivals } = withImported(houseRules(), readVariants(text));
    await storeVariants(() => list);
    editor.choice = choiceOf(findNamed(list, arrivals[0]!.name)!);
    const said = arrivals.map(({ outcome, ...names }) => say(`BLOW.house.arrival.${outcome}`, names));
    this.status = { text: said.join(" ") };
  }

  /** Saves the draft in place of `old`, which renames it if the name is new, or else as one more variant. */
  async #save(old: Named | undefined, asCopy = false): Promise<void> {
    const given = variantOf(draftInView());
    const others = houseRules().filter(({ name }) => name !== old?.name);
    const name = asCopy ? freeName(others, given.name) : given.name;
    if (!given.name || findNamed(others, name)) {
      this.find("[name=name]")?.focus();
      refuse(given.name ? "nameTaken" : "noName", { name });
    }
    const variant = { ...given, name };
    await storeVariants((list) =>
      old ? list.map((each) => (each.name === old.name ? variant : each)) : [...list, variant],
    );
    editor.drafts.delete(editor.choice);
    editor.choice = choiceOf(variant);
    if (old) await moveDefault(choiceOf(old), editor.choice);
    this.status = { text: say("BLOW.house.saved", { name }) };
  }

  /** What was deleted stays on screen as a draft, so Save takes a slip back. */
  async #delete(): Promise<void> {
    const [draft, old] = [draftInView(), savedVariant()];
    if (!old) return;
    const installed = hasRules(old.id);
    await storeVariants((list) => list.filter(({ name }) => name !== old.name));
    editor.drafts.delete(choiceOf(old));
    if (installed) editor.drafts.set((editor.choice = findRules(old.id).id), draft);
    await moveDefault(choiceOf(old), installed ? editor.choice : undefined);
    this.status = { text: say(installed ? "BLOW.house.deletedKept" : "BLOW.house.deleted", { name: old.name }) };
  }

  #export(): void {
    const variant = isChanged() ? variantOf(draftInView()) : savedVariant();
    if (!variant?.name) refuse("noName");
    const stem = variant.name.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60);
    foundry.utils.saveDataToFile(writeVariants([variant]), "application/json", `house-rules-${stem}.json`);
  }

  async #use(): Promise<void> {
    const { combat } = timelineOf(game.combat) ?? refuse("noTimeline");
    if (isChanged()) await this.#save(variantToReplace());
    const rules = variantFor(editor.choice) ?? { id: editor.choice };
    must(await send(combat, { type: "timeline", rules }, { quiet: true }));
    this.status = { text: say(timelineOf(combat)?.view.nextRules ? "BLOW.house.usedNext" : "BLOW.house.usedNow") };
  }

  protected override async _onFirstRender(): Promise<void> {
    this.untilClosed(timelineChanged.listen((_combat, what) => what === "fight" && this.redraw()));
  }
}

export const show = (): Promise<unknown> => showWindow("blow-house-rules", (options) => new HouseRulesWindow(options));
