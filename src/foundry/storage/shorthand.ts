// JSON in which "~" stands for the round's number. Every event id holds that number, so a step would grow with it.
import { jsonOf } from "./seal.ts";

export function inShorthand(value: unknown, round: number): string {
  const mentions = new RegExp(`(?<=[" ])${round}(?=\\.)|(?<="(?:round|origin|page)":)${round}\\b`, "g");
  return jsonOf(value).replaceAll("~", "\\u007e").replace(mentions, "~");
}

export const fromShorthand = <T>(text: string, round: number): T =>
  JSON.parse(text.replaceAll("~", String(round))) as T;
