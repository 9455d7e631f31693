import { expect, it } from "vitest";
import { decodeText } from "../../src/engine/index.ts";

const PROSE = "the orc strikes at the fighter and then retreats to the door with the others ".repeat(30);
const SAVED = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a mark": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16LE": (text) => Buffer.from(text, "utf16le"),
  "UTF-16LE with a mark": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16BE with a mark": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "Windows-1252": (text) => Buffer.from(text, "latin1"),
};

it.each(Object.keys(SAVED))("reads a file that was saved as %s", (encoding) => {
  const texts = ["name,factor\nÉpée,5\n", "name,feet\naxe,1½\n", `{"title": "${PROSE}café"}`, '{"rules": "osric"}'];
  expect(texts.map((text) => decodeText(SAVED[encoding](text), TextDecoder))).toEqual(texts);
});
