import { say, type Wound } from "../../foundry/index.ts";
import { template } from "../shared/index.ts";

const QUESTION = template<{ question: string }>("sheet/wound");

/** Closing the question leaves the spell as it is. */
export async function askIfSpoiled({ name, spell = say("BLOW.deed.spell"), lost, signal }: Wound): Promise<boolean> {
  if (signal.aborted) return false;
  const answer = await foundry.applications.api.DialogV2.wait({
    classes: ["blow-wound"],
    window: { title: "BLOW.sheet.wound.title" },
    content: QUESTION({ question: say("BLOW.sheet.wound.question", { name, spell, lost }) }),
    position: { width: 400 },
    buttons: [
      { action: "spoil", label: "BLOW.sheet.wound.yes" },
      // It opens while the GM may still be typing, so a stray Enter changes nothing.
      { action: "keep", label: "BLOW.sheet.wound.no", default: true },
    ],
    render(_event: Event, dialog: foundry.applications.api.DialogV2) {
      if (signal.aborted) void dialog.close();
      signal.addEventListener("abort", () => void dialog.close());
    },
  });
  return answer === "spoil";
}
