const GAP = 6;

/** Where to put `element`, measured from the corner of `bounds`: below `anchor`, or else above, or else beside it. */
export function placeBeside(element: HTMLElement, anchor: DOMRect, bounds: DOMRect): { left: string; top: string } {
  const { offsetWidth: width, offsetHeight: height } = element;
  const [left, top] = [anchor.left - bounds.left, anchor.top - bounds.top];
  const below = top + anchor.height + GAP;
  const above = top - height - GAP;
  const aside = left > width + GAP ? left - width - GAP : left + anchor.width + GAP;
  const [x, y] = below + height + GAP <= bounds.height ? [left, below] : above >= GAP ? [left, above] : [aside, top];
  const within = (value: number, most: number): string => `${Math.round(Math.max(GAP, Math.min(value, most - GAP)))}px`;
  return { left: within(x, bounds.width - width), top: within(y, bounds.height - height) };
}
