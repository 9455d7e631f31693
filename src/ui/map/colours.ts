import type { Tone } from "./marks.ts";

export const INK = 0x14121c;
export const COLOURS: Record<Tone, number> = {
  now: 0xffdf8a,
  mine: 0x7fe3b6,
  magic: 0xc8adff,
  plain: 0xf2ebdf,
  friend: 0x86bdf7,
  foe: 0xf4808c,
  warning: 0xffa04d,
};
