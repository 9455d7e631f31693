// The commonest of the methods that Foundry adds to JavaScript's own types.

type Test = (value: unknown, index: number) => unknown;

function extend(target: object, methods: object): void {
  for (const [name, value] of Object.entries(methods))
    Object.defineProperty(target, name, { value, configurable: true, writable: true });
}

export function extendPrimitives(): void {
  extend(Math, { clamp: (value: number, least: number, most: number) => Math.min(most, Math.max(value, least)) });
  extend(String.prototype, {
    capitalize(this: string) {
      return this.charAt(0).toUpperCase() + this.slice(1);
    },
  });
  extend(Set.prototype, {
    first(this: Set<unknown>) {
      return this.values().next().value;
    },
    find(this: Set<unknown>, test: Test) {
      return [...this].find(test);
    },
    some(this: Set<unknown>, test: Test) {
      return [...this].some(test);
    },
    filter(this: Set<unknown>, test: Test) {
      return new Set([...this].filter(test));
    },
    map(this: Set<unknown>, change: Test) {
      return new Set([...this].map(change));
    },
  });
}
