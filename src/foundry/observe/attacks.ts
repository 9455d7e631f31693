// Turns the game system's rolls into observations.
import { isTimed, type Roll } from "../../engine/index.ts";
import type { SheetItem, Use } from "../../systems/index.ts";
import { defined, findIn } from "../../util/index.ts";
import { inPlay } from "../common/in-play.ts";
import { sheetItemsOf } from "../common/sheets.ts";
import { rollSeen, type SeenRoll } from "./rolls.ts";
import { onlyOne, report, speaksAs } from "./sightings.ts";

/** The same for a name and for its markup. */
const lettersOf = (name: unknown): string => String(name).replace(/&#?\w+;|[^\p{L}\p{N}]/gu, "");

function gearOf(roller: Combatant.Implementation, { spell, item }: Use): SheetItem | undefined {
  const items = sheetItemsOf(roller);
  const isNamed = ({ name, action }: SheetItem): boolean => isTimed(action) && lettersOf(name) === lettersOf(spell);
  return spell ? items.find(isNamed) : findIn(items, String(item));
}

function attackOf(combat: Combat.Implementation, { use, user }: SeenRoll): Roll {
  const named = (uuid: unknown): string | undefined =>
    onlyOne(combat, ({ token, actor }) => !!uuid && [token?.uuid, actor?.uuid].includes(uuid as string));
  const [first, second] = user.targets;
  return {
    kind: "attack",
    hit: typeof use.hit === "boolean" ? use.hit : undefined,
    target: named(use.target),
    targeted: use.target || second ? undefined : named(first?.document.uuid),
    again: use.again ? true : undefined,
    secret: use.secret ? true : undefined,
  };
}

function follow(seen: SeenRoll): void {
  const { id, speaker, use, user } = seen;
  const [roller, ...others] = inPlay((each) => speaksAs(speaker)(each) && each.testUserPermission(user, "OWNER"));
  const gear = roller && gearOf(roller, use);
  // A weapon's own card comes before any die.
  if (!roller || (!use.attack && !isTimed(gear?.action))) return;
  const saw = defined({
    id,
    who: roller.id!,
    others: others.length ? others.map((each) => each.id!) : undefined,
    ...(use.attack ? attackOf(roller.parent!, seen) : { kind: "use" as const, harmless: use.harmless || undefined }),
    weapon: gear?.name,
    item: gear?.id,
    card: typeof use.card === "string" ? use.card : undefined,
  });
  report(roller.parent!, saw, user.id);
}

export function watchAttacks(): void {
  rollSeen.listen(follow);
}
