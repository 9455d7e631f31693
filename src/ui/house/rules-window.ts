import {
  allRules,
  findNamed,
  findRules,
  freeName,
  hasRules,
  must,
  optionSpecs,
  readVariants,
  refuse,
  withImported,
  writeVariants,
  type Named,
} from "../../engine/index.ts";
import { findIn } from "../../util/index.ts";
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
import { bySide, optionFields, type OptionField } from "./option-fields.ts";
import { RulesDrafts, variantOf, type Draft } from "./rules-drafts.ts";
import { sampleRound, type SampleRow } from "./sample-round.ts";
import { moveDefault, setAside, storeVariants } from "./stored-lists.ts";

/** It outlasts the window, so a stray Escape loses nothing. */
const editor = new RulesDrafts();

type Form = {
  base: string;
  ownWeapons: boolean;
  options: OptionField[];
  rows?: SampleRow[];
  dice?: string;
  noSample?: string;
};

interface RulesContext
  extends Partial<Form>, Record<"saved" | "renamed" | "installed" | "changed" | "unreadable" | "running", boolean> {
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

  protected readonly template = template<RulesContext>("house/rules");

  protected override readonly actions = this.reporting({
    save: () => this.#save(editor.variantToReplace()),
    rename: () => this.#save(editor.savedVariant()),
    copy: () => this.#save(undefined, true),
    revert: () => editor.drafts.delete(editor.choice),
    delete: () => this.#delete(),
    export: () => this.#export(),
    use: () => this.#use(),
    setAside: () => setAside("houseRules"),
  });

  protected context(): RulesContext {
    if (!editor.savedVariant() && !findIn(allRules(), editor.choice)) editor.choice = this.#firstChoice();
    const draft = editor.draftInView();
    const saved = !!editor.savedVariant();
    const entry = (value: string, label: string) => ({ value, label, selected: value === editor.choice });
    const installed = hasRules(draft.id);
    return {
      sets: allRules().map(({ id, name }) => entry(id, say(name))),
      variants: houseRules().map((variant) => entry(choiceOf(variant), variant.name)),
      name: draft.name,
      saved,
      renamed: saved && installed && !editor.variantToReplace(),
      installed,
      changed: editor.isChanged(),
      unreadable: isUnreadable("houseRules"),
      running: installed && !!timelineOf(game.combat),
      status: this.status,
      ...(installed ? this.#form(draft) : { missing: say("BLOW.house.missing", { id: draft.id }) }),
    };
  }

  #firstChoice(): string {
    const usual = game.settings.get(MODULE_ID, "defaultRules");
    return variantFor(usual) ? usual : allRules()[0]!.id;
  }

  #form(draft: Draft): Form {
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
    const draft = editor.draftInView();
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
    const given = variantOf(editor.draftInView());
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
    const [draft, old] = [editor.draftInView(), editor.savedVariant()];
    if (!old) return;
    const installed = hasRules(old.id);
    await storeVariants((list) => list.filter(({ name }) => name !== old.name));
    editor.drafts.delete(choiceOf(old));
    if (installed) editor.drafts.set((editor.choice = findRules(old.id).id), draft);
    await moveDefault(choiceOf(old), installed ? editor.choice : undefined);
    this.status = { text: say(installed ? "BLOW.house.deletedKept" : "BLOW.house.deleted", { name: old.name }) };
  }

  #export(): void {
    const variant = editor.isChanged() ? variantOf(editor.draftInView()) : editor.savedVariant();
    if (!variant?.name) refuse("noName");
    const stem = variant.name.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60);
    foundry.utils.saveDataToFile(writeVariants([variant]), "application/json", `house-rules-${stem}.json`);
  }

  async #use(): Promise<void> {
    const { combat } = timelineOf(game.combat) ?? refuse("noTimeline");
    if (editor.isChanged()) await this.#save(editor.variantToReplace());
    const rules = variantFor(editor.choice) ?? { id: editor.choice };
    must(await send(combat, { type: "timeline", rules }, { quiet: true }));
    this.status = { text: say(timelineOf(combat)?.view.nextRules ? "BLOW.house.usedNext" : "BLOW.house.usedNow") };
  }

  protected override async _onFirstRender(): Promise<void> {
    this.untilClosed(timelineChanged.listen((_combat, what) => what === "fight" && this.redraw()));
  }
}

export const show = (): Promise<unknown> => showWindow("blow-house-rules", (options) => new HouseRulesWindow(options));
