// At an encounter's end: the conditions that are still running, and whether their statuses stay on the tokens.
import { say, statusesPut, takeStatusesOff, words, type Timeline } from "../../foundry/index.ts";
import { template } from "../shared/index.ts";
import { groupAlike, bearersOf, isDeath, isLasting, leftText } from "./shown.ts";

const LIST = template<{ running: { label: string; who: string; left: string }[]; asks: boolean }>("conditions/running");

/** Closing the question leaves the statuses as they are. */
export async function askWhatStays({ combat, view }: Timeline): Promise<void> {
  const marked = new Set(combat.combatants.filter((each) => statusesPut(each).length > 0).map(({ id }) => id));
  const listed = view.conditions.filter((each) => !isDeath(each) && (isLasting(each) || marked.has(each.who)));
  const running = groupAlike(listed).map((like) => ({
    label: words.condition(like[0]!),
    who: bearersOf(view, like),
    left: leftText(view, like[0]!) ?? say("BLOW.condition.noEnd"),
  }));
  if (running.length === 0) return;
  const asks = marked.size > 0;
  const answer = await foundry.applications.api.DialogV2.wait({
    classes: ["blow-running"],
    window: { title: "BLOW.condition.running.title" },
    content: LIST({ running, asks }),
    position: { width: 440 },
    buttons: [
      { action: "keep", label: asks ? "BLOW.condition.running.keep" : "BLOW.condition.running.close", default: true },
      ...(asks ? [{ action: "clear", label: "BLOW.condition.running.clear" }] : []),
    ],
  });
  if (answer === "clear") await takeStatusesOff(combat);
}
