import { hash } from "../../base/hash.ts";

/** A 32-bit number that depends on its parts alone. FNV's values for like texts lie close, so they are stirred. */
export function lot(...parts: (string | number)[]): number {
  let bits = hash(JSON.stringify(parts));
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** The same `purpose`, which starts with the seed, gives the same order. */
export function shuffled<Value>(values: readonly Value[], ...purpose: (string | number)[]): Value[] {
  return values
    .map((value, index) => ({ value, drawn: lot(...purpose, index) }))
    .sort((a, b) => a.drawn - b.drawn)
    .map(({ value }) => value);
}
