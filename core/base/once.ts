/** A class that extends this one puts its private fields on the object that it is given. */
class Host {
  constructor(object: object) {
    // biome-ignore lint/correctness/noConstructorReturn: That is the purpose of the class.
    return object;
  }
}

/**
 * Does a piece of work once for each object, and forgets the result along with the object. The result is a private
 * field of the object, because in a WeakMap it would outlive the quick collections of young garbage, which makes scoring
 * with every metric about a tenth slower.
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
