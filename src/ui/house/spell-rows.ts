import {
  choice,
  fields,
  fold,
  id,
  maybe,
  read,
  readCastingTime,
  readLasting,
  readText,
  text,
  typed,
} from "../../engine/index.ts";
import { classKey, findSpell, inSegments, SPELL_EFFECTS, spellKey, SPELLS, type Spell } from "../../systems/index.ts";
import { unlessDash, type Table } from "./table-rows.ts";

/** A cell is kept as it was typed, once it is known to be readable. */
const readableBy = (reader: (text: string) => unknown) =>
  typed((input) => {
    reader(readText(input));
    return readText(input);
  });

const spell = fields({
  name: id,
  caster: maybe(text),
  time: maybe(readableBy(readCastingTime)),
  lasts: maybe(readableBy((lasts) => readLasting(lasts, 1))),
  effect: maybe(choice(SPELL_EFFECTS)),
});

/** Books give these for a casting time that the spell's text explains. */
const NO_FIGURE = /^(special|varies|variable|see [a-z]+\.?)$/i;

export const spellTable: Table<Spell> = {
  key: "spells",
  builtIn: SPELLS,
  headings: {
    name: /^(names?|spells?|spellname)$/,
    caster: /^(caster|class(name)?|casterclass)$/,
    time: /^((cast(ing)?)?time|ct)$/,
    lasts: /^(lasts|duration)$/,
    effect: /^effect$/,
  },
  needed: "time",
  keyOf: ({ name, caster = "" }) => `${spellKey(name) || fold(name)} ${classKey(unlessDash(caster))}`,
  cellsOf: ({ name, caster = "", time = "", lasts = "", effect = "" }) => ({ name, caster, time, lasts, effect }),
  read: ({ name, caster, time, lasts, effect }) =>
    read(spell, {
      name,
      caster: unlessDash(caster),
      time: inSegments(unlessDash(time).trim().replace(NO_FIGURE, "")),
      lasts: unlessDash(lasts),
      effect: unlessDash(effect),
    }),
  find({ name, caster = "" }, entries) {
    const found = findSpell(name, [caster], entries);
    return found && { ...found, caster };
  },
};
