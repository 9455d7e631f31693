// When the key to a fight's secrets is lost, tells the GM, and asks for the names of those that are still to be played.
import { LIMITS } from "../../engine/index.ts";
import {
  guarded,
  lostSecrets,
  modulePath,
  notify,
  say,
  send,
  timelineChanged,
  timelineOf,
} from "../../foundry/index.ts";
import { findIn } from "../../util/index.ts";

const asked = new WeakSet<Combat.Implementation>();

async function ask(combat: Combat.Implementation): Promise<void> {
  const lost = await lostSecrets(combat);
  const timeline = timelineOf(combat);
  if (!lost || !timeline || asked.has(combat)) return;
  asked.add(combat);
  if (lost.length === 0) return notify("warn", say("BLOW.sealed.lost"));
  const rows = lost.map(({ kind, who, round = 0 }) =>
    say(`BLOW.sealed.what.${kind}`, {
      who: findIn(timeline.view.creatures, who)?.name ?? say("BLOW.sealed.nobody"),
      round,
    }),
  );
  const { api, handlebars } = foundry.applications;
  const content = await handlebars.renderTemplate(modulePath("templates/sealed/names.hbs"), {
    rows,
    longest: LIMITS.text,
  });
  const read = (_event: Event, { form }: HTMLButtonElement): string[] =>
    [...form!.querySelectorAll("input")].map(({ value }) => value.trim());
  const typed = await api.DialogV2.prompt({
    window: { title: "BLOW.sealed.title" },
    content,
    ok: { label: "BLOW.sealed.save", callback: read },
  });
  const names = lost.flatMap(({ key }, i) => (typed?.[i] ? { key, label: typed[i] } : []));
  if (names.length > 0) await send(combat, { type: "name", names });
}

export function askForLostSecrets(): void {
  timelineChanged.listen((combat) => {
    if (game.user.isActiveGM && !asked.has(combat)) void guarded("lost secrets were not named", () => ask(combat));
  });
}
