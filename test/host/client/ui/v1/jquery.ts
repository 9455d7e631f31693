/** What the host reads of a jQuery object. */
export type Wrapped = ArrayLike<HTMLElement>;

/** jQuery is loaded only when there are guests. */
export const wrap = (content?: Node | Node[]): Wrapped =>
  (Reflect.get(globalThis, "jQuery") as (content: unknown) => Wrapped)(content);

/** Every match among the elements and inside them. */
export const findAll = <T extends HTMLElement>(html: Wrapped, selector: string): T[] =>
  Array.from(html).flatMap((root) => [
    ...(root.matches(selector) ? [root as T] : []),
    ...root.querySelectorAll<T>(selector),
  ]);
