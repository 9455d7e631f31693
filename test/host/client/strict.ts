import { refuse } from "./guests.ts";

/** Names that promises, JSON, template engines and test runners look for on any object. */
const PROBES =
  /^(then|toJSON|toHTML|inspect|length|nodeType|nodeName|tagName|hasAttribute|asymmetricMatch|\$\$typeof|_isMockFunction|@@.*|__.*)$/;

const isProbe = (key: string | symbol): boolean => typeof key === "symbol" || PROBES.test(key);

export const unmodelled = (path: string): undefined =>
  refuse(`${path} is not modelled by the Foundry stand-in, or is absent from this generation.`);

/** Makes reading a missing member throw. `"name" in object` still tells whether it is there. */
export function strict<T extends object>(name: string, target: T): T {
  return new Proxy(target, {
    get(object, key, receiver) {
      if (key in object || isProbe(key)) return Reflect.get(object, key, receiver);
      return unmodelled(`${name}.${String(key)}`);
    },
  });
}

/** Does the same for a root class's instances and statics, from the end of the prototype chain, so real members cost nothing. */
export function strictClass(root: { prototype: object }): void {
  const guard = (parent: object, describe: (receiver: object) => string): object =>
    new Proxy(Object.create(parent) as object, {
      get(object, key, receiver: object) {
        if (key in object || isProbe(key)) return Reflect.get(object, key, receiver);
        return unmodelled(describe(receiver) + String(key));
      },
    });
  const instances = Object.getPrototypeOf(root.prototype) as object;
  Object.setPrototypeOf(
    root.prototype,
    guard(instances, (object) => `${object.constructor.name}#`),
  );
  if (Object.getPrototypeOf(root) !== Function.prototype) return;
  Object.setPrototypeOf(
    root,
    guard(Function.prototype, (type) => `${(type as { name: string }).name}.`),
  );
}

/** Makes a member throw because this generation has deprecated it. A guest is warned, and gets `value`. */
export function deprecate(target: object, key: string, instead: string, value?: unknown): void {
  Object.defineProperty(target, key, {
    configurable: true,
    get: () => refuse(`${key} is deprecated in this generation of Foundry. Use ${instead}.`) ?? value,
  });
}
