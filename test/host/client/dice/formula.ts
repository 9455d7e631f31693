import { Die, NumericTerm, OperatorTerm, ParentheticalTerm, PoolTerm, type Rollable, type RollTerm } from "./terms.ts";

const SIMPLE_TERM = /^(?:(\d*)d(\d+)|(\d+(?:\.\d+)?)|([-+*/])|\[([^\]]*)\])/i;

/** Reads dice, numbers, the four operators, brackets, pools and `[flavour]`. Die modifiers are not modelled. */
export function parseFormula(formula: string, inner: (formula: string) => Rollable): RollTerm[] {
  const terms: RollTerm[] = [];
  const unreadable = new Error(`The stand-in cannot read the dice formula "${formula}".`);
  for (let rest = formula.trim(); rest; rest = rest.trimStart()) {
    if (rest[0] === "(" || rest[0] === "{") {
      const parts = splitGroup(rest);
      if (!parts) throw unreadable;
      terms.push(new (rest[0] === "(" ? ParentheticalTerm : PoolTerm)(parts.map(inner)));
      rest = rest.slice(parts.join(",").length + 2);
      continue;
    }
    const [whole, count, faces, number, operator, flavor] = SIMPLE_TERM.exec(rest) ?? [];
    if (!whole) throw unreadable;
    if (faces) terms.push(new Die({ number: Number(count || 1), faces: Number(faces) }));
    else if (number) terms.push(new NumericTerm(Number(number)));
    else if (operator) terms.push(new OperatorTerm(operator));
    else Object.assign(terms.at(-1)?.options ?? {}, { flavor });
    rest = rest.slice(whole.length);
  }
  const shape = terms.map((term) => (term instanceof OperatorTerm ? term.operator : "x")).join("");
  if (!/^[-+]*x([-+*/][-+]*x)*$/.test(shape)) throw unreadable;
  return terms;
}

/** The comma-separated parts inside the bracket that opens `text`. */
function splitGroup(text: string): string[] | null {
  const parts: string[] = [];
  let [depth, start] = [0, 1];
  for (let index = 0; index < text.length; index++) {
    const character = text.charAt(index);
    if ("({".includes(character)) depth++;
    else if (")}".includes(character)) depth--;
    if (depth === 0) return [...parts, text.slice(start, index)];
    if (depth === 1 && character === ",") {
      parts.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return null;
}

export function totalOf(terms: RollTerm[]): number {
  const addends: number[] = [];
  let [sign, factor] = [1, ""];
  for (const term of terms) {
    if (term instanceof OperatorTerm) {
      if (term.operator === "-") sign = -sign;
      else if (term.operator !== "+") factor = term.operator;
      continue;
    }
    const value = sign * (term.total ?? 0);
    addends.push(factor ? (factor === "*" ? (addends.pop() ?? 0) * value : (addends.pop() ?? 0) / value) : value);
    [sign, factor] = [1, ""];
  }
  return addends.reduce((sum, value) => sum + value, 0);
}
