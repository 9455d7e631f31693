import { parseTree, printParseErrorCode, type Node, type ParseError } from "jsonc-parser";
import { LIMITS, quoted, refuse } from "../model/index.ts";

const DEEPEST = 50;

function lineAndColumn(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return { line: lines.length, column: lines.at(-1)!.length + 1 };
}

export function refuseSize(bytes: number, most: number = LIMITS.fileBytes): void {
  if (bytes > most) refuse("fileTooBig", { most: most / 1024 / 1024 });
}

/** The parser recurses, so depth is checked first. */
function refuseDepth(text: string): void {
  let depth = 0;
  for (const [bracket] of text.replace(/"(?:[^"\\\n]|\\.){0,2000}"/g, "").matchAll(/[[\]{}]/g)) {
    depth += "[{".includes(bracket) ? 1 : -1;
    if (depth > DEEPEST) refuse("tooDeep", { most: DEEPEST });
  }
}

/** A file pasted from a chat or a bug report may still have its code fence. Lines keep their numbers. */
function unfenced(text: string): string {
  const fence = /^\s*```\w*/.exec(text)?.[0];
  const end = text.trimEnd();
  return fence && end.endsWith("```") ? fence.replace(/\S/g, " ") + end.slice(fence.length, -3) : text;
}

/** JSON as editors leave it. Unlike `JSON.parse`, it says where a fault is, and does not let a repeated key win silently. */
export function parseJson(given: string): unknown {
  refuseSize(given.length);
  const text = unfenced(given.replace(/^\ufeff/, "").replace(/[\u00a0\u2007\u202f]/g, " "));
  if (!text.trim()) refuse("emptyFile");
  refuseDepth(text);
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error || !tree) {
    const offset = error?.offset ?? 0;
    const ended = !text.slice(offset).trim();
    const found = quoted(text.slice(offset, offset + 20).split(/[\r\n]/)[0]);
    const lacksComma = error && printParseErrorCode(error.error) === "CommaExpected";
    refuse(ended ? "jsonEnds" : lacksComma ? "jsonComma" : "json", { ...lineAndColumn(text, offset), found });
  }

  const valueOf = ({ type, children = [], value }: Node): unknown => {
    if (type === "array") return children.map(valueOf);
    if (type !== "object") return value;
    const entries = new Map<string, unknown>();
    for (const property of children) {
      const [key, each] = property.children as [Node, Node];
      if (entries.has(key.value))
        refuse("jsonRepeated", { ...lineAndColumn(text, key.offset), key: quoted(key.value) });
      entries.set(key.value, valueOf(each));
    }
    return Object.fromEntries(entries);
  };
  return valueOf(tree);
}
