import { LIMITS, type SaidTime } from "../model/index.ts";
import { readFraction, readWhole } from "./numbers.ts";

const MOST_PASSES = 10_000;
const UNIT = String.raw`(?:(?:count|shot|segment|seg|(?:strike )?rank|sr)\.? ?)?`;
const SAID = new RegExp(String.raw`^(?:(?:pass|p) ?(\d+)(?: ?[,;:] ?| ))?${UNIT}(.+?)(?: ?s)?$`, "i");

/** A time as the table says it: "17", "count 17", "rank 4", "3.5 s", "pass 2, 22". */
export function readTime(input: unknown): SaidTime {
  const text = typeof input === "string" && input.length <= LIMITS.text ? input.trim().replace(/\s+/g, " ") : "";
  const [, pass, figure = ""] = SAID.exec(text) ?? [];
  // What is no time at all is refused as it was typed.
  const time = readFraction(/^\p{L}|^$/u.test(figure) ? input : figure);
  return pass ? { time, pass: readWhole(pass, 1, MOST_PASSES) } : { time };
}
