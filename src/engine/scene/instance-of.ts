/** From an interface of `types.ts` to the one class that implements it, whose private fields the caller needs. */
export function instanceOf<Instance>(Class: new (...values: never) => Instance, value: object): Instance {
  if (value instanceof Class) return value;
  throw new TypeError(`expected a ${Class.name} that the engine has made`);
}
