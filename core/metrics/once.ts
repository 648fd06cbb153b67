import type { Comparison, Item } from "./metric.ts";

/** A class that extends this one puts its private fields on the object that it is given. */
class Host {
  constructor(object: object) {
    // biome-ignore lint/correctness/noConstructorReturn: That is the purpose of the class.
    return object;
  }
}

/**
 * Does a piece of work once for each object, and forgets the result along with the object. The result is a private
 * field of the object, because in a WeakMap it would outlive the quick collections of young garbage.
 */
export function once<Key extends object, Value extends object>(work: (key: Key) => Value): (key: Key) => Value {
  class Done extends Host {
    readonly #result: Value;

    constructor(key: Key, result: Value) {
      super(key);
      this.#result = result;
    }

    static resultOf(key: Key): Value {
      return #result in key ? key.#result : new Done(key, work(key)).#result;
    }
  }
  return Done.resultOf;
}

/** Does it once for each text that a segment is translated as, so systems that agree on the segment share it. */
export function oncePerText<Value extends object>(
  work: (comparison: Comparison) => Value,
): (comparison: Comparison) => Value {
  const resultsOf = once((_: Item): Map<string, Value> => new Map());
  return (comparison) => {
    const results = resultsOf(comparison.item);
    let result = results.get(comparison.output);
    if (!result) {
      result = work(comparison);
      results.set(comparison.output, result);
    }
    return result;
  };
}
