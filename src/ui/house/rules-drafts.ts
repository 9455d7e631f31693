// Which rules the house rules window shows, and its edits that are not saved.
import { attempt, findNamed, findRules, readText, refuse, type Named, type Variant } from "../../engine/index.ts";
import { deepEqual, defined } from "../../util/index.ts";
import { choiceOf, houseRules } from "../../foundry/index.ts";
import { readEntered, type Entered } from "./option-fields.ts";

export type Draft = Pick<Named, "id" | "name" | "weapons"> & { entered: Entered };

/** Throws a refusal if a field is at fault. */
export function variantOf({ id, name, weapons, entered }: Draft): Named {
  const { options, faults } = readEntered(findRules(id), entered);
  if (faults.size) refuse("mendFields");
  return defined({ id, name: readText(name), options: Object.keys(options).length ? options : undefined, weapons });
}

export class RulesDrafts {
  /** The set or variant that is shown. */
  choice = "";
  /** By the choice that each began from. */
  readonly drafts = new Map<string, Draft>();

  savedVariant(): Named | undefined {
    return houseRules().find((each) => choiceOf(each) === this.choice);
  }

  draftInView(): Draft {
    const { id, name = "", options, weapons }: Variant = this.savedVariant() ?? { id: this.choice };
    return this.drafts.get(this.choice) ?? { id, name, weapons, entered: { ...options } };
  }

  /** Save writes over a variant only while the draft has its name. Under a new name, it is one more. */
  variantToReplace(): Named | undefined {
    const saved = this.savedVariant();
    return saved && findNamed([saved], this.draftInView().name);
  }

  isChanged(): boolean {
    const draft = this.drafts.get(this.choice);
    const read = draft && attempt(() => ({ variant: variantOf(draft) }));
    return !!read && !(read.ok && deepEqual(read.variant, this.savedVariant() ?? { id: this.choice, name: "" }));
  }
}
