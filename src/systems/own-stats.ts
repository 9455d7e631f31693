// The stats that people set on an actor or an item. They are kept in its flags, one key for each.
import { dig } from "./paths.ts";

export const OWN_FORMAT = 1;
export const ITEM_ACTIONS = ["attack", "missile", "cast", "trigger"] as const;
export type ItemAction = (typeof ITEM_ACTIONS)[number];

const flagOf = (document: unknown): unknown => dig(document, "flags.blow-by-blow.stats");

/** Stats that a later version stored are left alone. */
export const isNewer = (document: unknown): boolean => Number(dig(flagOf(document), "format")) > OWN_FORMAT;

/** As stored, and so still to be read. */
export function ownValues(document: unknown): unknown {
  const flag = flagOf(document);
  return dig(flag, "format") === OWN_FORMAT ? flag : undefined;
}

export function ownAction(item: unknown): ItemAction | undefined {
  const action = dig(ownValues(item), "action");
  return ITEM_ACTIONS.find((each) => each === action);
}
