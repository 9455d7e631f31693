// An actor for a game system that was loaded from a folder, and that the table has no shape for.
import { type Data, flattenObject } from "../../../test/host/common/objects.ts";
import type { Role } from "../cast.ts";
import type { Client } from "./stage.ts";

const FRIEND = /^(character|pc|hero|player)/i;
const FOE = /^(npc|monster|creature|enemy)/i;
const HIT_POINTS = /\.(hp|health|hitPoints)(\.value|\.max)?$/i;
const DEXTERITY = /\.(dex|dexterity)(\.value|\.score)?$/i;

/** Takes the system's own starting data, and fills in what it knows by name. */
export function ownActor({ game, CONFIG }: Client, { name, friendly, kit }: Role): Data {
  const { Actor = {}, Item = {} } = { ...game.model };
  const types = Object.keys(Actor);
  const type = types.find((each) => (friendly ? FRIEND : FOE).test(each)) ?? types[0];
  const { system } = new CONFIG.Actor.documentClass({ name, type }).toObject();
  const paths = Object.keys(flattenObject({ system }));
  const fill = (pattern: RegExp, value: number): Data =>
    Object.fromEntries(paths.filter((path) => pattern.test(path)).map((path) => [path, value]));
  const items = Object.entries({ weapon: kit.weapons, spell: kit.spells })
    .filter(([kind]) => kind in Item)
    .flatMap(([kind, list]) => list.map((item) => ({ name: item.name, type: kind })));
  return { type, items, ...fill(HIT_POINTS, kit.hitPoints ?? 10), ...fill(DEXTERITY, kit.dexterity) };
}
