/** Does a piece of work once for each object, and forgets the result along with the object. */
export function once<Key extends object, Value extends object>(work: (key: Key) => Value): (key: Key) => Value {
  const results = new WeakMap<Key, Value>();
  return (key) => {
    let result = results.get(key);
    if (!result) {
      result = work(key);
      results.set(key, result);
    }
    return result;
  };
}
