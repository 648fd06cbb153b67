import { decodeBase64, encodeBase64 } from "hono/utils/encode";

/** A set of unordered pairs of entries, a bit for each: 500 entries take 16 KB. */
export class PairSet {
  readonly #bits: Uint8Array<ArrayBuffer>;

  private constructor(bits: Uint8Array<ArrayBuffer>) {
    this.#bits = bits;
  }

  static empty(entries: number): PairSet {
    return new PairSet(new Uint8Array(Math.ceil((entries * (entries - 1)) / 16)));
  }

  static unpack(packed = ""): PairSet {
    return new PairSet(decodeBase64(packed));
  }

  pack(): string {
    return encodeBase64(this.#bits.buffer);
  }

  add(a: number, b: number): void {
    const bit = bitOf(a, b);
    this.#bits[bit >> 3] |= 1 << (bit & 7);
  }

  has(a: number, b: number): boolean {
    const bit = bitOf(a, b);
    return (this.#bits[bit >> 3] & (1 << (bit & 7))) !== 0;
  }
}

function bitOf(a: number, b: number): number {
  return a > b ? (a * (a - 1)) / 2 + b : (b * (b - 1)) / 2 + a;
}
