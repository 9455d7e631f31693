// Shortens names for a small space, and keeps what tells each from the others.

const emsOf = (letter: string): number =>
  letter >= "\u2e80" || letter === "…"
    ? 1.05
    : /[ .,:'·iljtfrI1]/.test(letter)
      ? 0.32
      : /[A-Zmw→]/.test(letter)
        ? 0.68
        : 0.53;

/** About how wide a text is, in a font of this size. Measuring it would cost a layout at each step. */
export function textWidth(text: string, size: number): number {
  let ems = 0;
  for (const letter of text) ems += emsOf(letter);
  return Math.ceil(ems * size);
}

/** "Lizard man" and "4", so that a name can be cut short and keep its number. */
export function nameParts(name: string): { stem: string; tail?: string } {
  const [, stem = name, tail] = /^(.*\S)\s+(\(?#?\d{1,4}\)?|[A-Z])$/u.exec(name) ?? [];
  return { stem, tail };
}

/** As many of the first letters as fit, and at least one. */
function within(letters: readonly string[], ems: number): string[] {
  const over = letters.findIndex((letter) => (ems -= emsOf(letter)) < 0);
  return letters.slice(0, over < 0 ? undefined : Math.max(1, over));
}

const cut = (text: string, ems: number): string =>
  textWidth(text, 100) <= ems * 100
    ? text
    : `${within([...text], ems - emsOf("…"))
        .join("")
        .trimEnd()}…`;

/** A name's short forms, best first: "Lizard m… 4", "H. Captain", "H…aptain". */
function* formsOf(name: string, stems: readonly string[], ems: number): Generator<string, void> {
  const { stem, tail } = nameParts(name);
  const ending = tail ? ` ${tail}` : "";
  const room = ems - textWidth(ending, 100) / 100;
  const isShared = (start: string): boolean => stems.some((other) => other !== stem && other.startsWith(start));
  const start = cut(stem, room);
  // One last letter is too little to go by.
  if (!isShared(start.slice(0, -2))) yield start + ending;

  const words = stem.split(" ");
  let shared = 1;
  while (shared < words.length - 1 && isShared(words.slice(0, shared + 1).join(" "))) shared++;
  const initials = words
    .slice(0, shared)
    .map(([first]) => `${first}.`)
    .join("");
  if (words.length > 1) yield cut(`${initials} ${words.slice(shared).join(" ")}`, room) + ending;

  const [first, ...letters] = stem;
  const end = within(letters.reverse(), room - emsOf(first!) - emsOf("…")).reverse();
  yield `${first}…${end.join("")}${ending}`;
}

/** Each of these names in a form no wider than `ems`, which none of the others has. Failing all else it is numbered. */
export function shortNames(names: Iterable<string>, ems: number): ReadonlyMap<string, string> {
  const all = [...new Set(names)];
  const stems = [...new Set(all.map((name) => nameParts(name).stem))];
  const fits = (name: string): boolean => textWidth(name, 100) <= ems * 100;
  const taken = new Set(all.filter(fits));
  const shorten = (name: string): string => {
    let form = [...formsOf(name, stems, ems)].find((each) => fits(each) && !taken.has(each));
    for (let number = 2; !form || taken.has(form); number++)
      form = `${cut(name, ems - textWidth(` #${number}`, 100) / 100)} #${number}`;
    taken.add(form);
    return form;
  };
  return new Map(all.map((name) => [name, fits(name) ? name : shorten(name)]));
}
