// Results that are kept, so that they are not worked out again.

/**
 * A function that keeps its result for as long as its inputs stay the same.
 * @template T
 * @param {() => unknown[]} inputs
 * @param {() => T} build
 */
export function cached(inputs, build) {
  /** @type {{ given: unknown[], built: T } | undefined} */
  let last;
  return () => {
    const given = inputs();
    if (!last?.given.every((value, at) => value === given[at])) last = { given, built: build() };
    return last.built;
  };
}

/**
 * What a map has for a key, which is built if it is not there yet.
 * @template K, V
 * @param {{ get(key: K): V | undefined, set(key: K, value: V): unknown }} known
 * @param {K} key
 * @param {() => V} build
 */
export function remembered(known, key, build) {
  let value = known.get(key);
  if (value === undefined) known.set(key, (value = build()));
  return value;
}
