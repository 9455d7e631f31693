import { capital, type Page } from "../../engine/index.ts";
import { words } from "../../foundry/index.ts";
import type { Choice } from "./draw.ts";

/** Where times have names, they are picked and not typed. */
export const timeChoices = ({ times }: Page, chosen?: string): Choice[] | undefined =>
  times?.map(({ at, named }) => ({
    value: String(at),
    label: capital(words.timeName(named!)),
    selected: String(at) === chosen,
  }));
