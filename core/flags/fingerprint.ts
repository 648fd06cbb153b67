/**
 * Finds the outputs that are the same, or nearly, from a short fingerprint of each.
 *
 * A fingerprint is a hash of the text, and then a sketch of it, in hexadecimal. The sketch is a one-permutation MinHash
 * (Li, Owen and Zhang, 2012): each run of 16 letters is hashed into one of 128 bins, and a bin keeps a byte of its lowest
 * hash. Two texts agree in about the share of bins that they share of their runs. Fingerprints are stored, so the way
 * to make them must not change.
 */
import { hash } from "../base/hash.ts";
import { pace, type Steps } from "../base/steps.ts";

const BINS = 128;
const HASH_DIGITS = 8;
const NO_HASH = 0xffffffff;
const CHARACTERS_PER_STEP = 100_000;
const PAIRS_PER_STEP = 20_000;

/** Outputs are nearly the same if they share this much. Changing one word in a hundred leaves about as much. */
const NEARLY = 0.9;

/** This is MurmurHash3's last step, which spreads each bit over all 32. */
function mix(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return (second ^ (second >>> 16)) >>> 0;
}

/** Removes what depends on how a file was saved: Unicode's variants, invisible characters and the kind of white space. */
const plain = (line: string): string =>
  line
    .normalize("NFKC")
    .replace(/\p{DI}/gu, "")
    .replace(/\s+/g, " ")
    .trim();

export function* fingerprintOf(lines: readonly string[]): Steps<string> {
  const lowest = new Uint32Array(BINS).fill(NO_HASH);
  const isStepDone = pace(CHARACTERS_PER_STEP);
  let whole = hash("");
  for (const [index, line] of lines.entries()) {
    const text = plain(line);
    whole = hash(`${text}\n`, whole);
    const letters = text.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, "");
    const place = mix(index);
    // A letter has left the 32 bits after 16 shifts, so `run` stands for the last 16 letters.
    for (let offset = 0, run = 0; offset < letters.length; offset++) {
      run = ((run << 2) + mix(letters.charCodeAt(offset))) | 0;
      const value = mix(run ^ place);
      if (value < lowest[value % BINS]) lowest[value % BINS] = value;
    }
    if (isStepDone(line.length)) yield;
  }
  // The byte 0 stands for an empty bin.
  const sketch = Array.from(lowest, (value) => (value === NO_HASH ? 0 : 1 + (mix(value) % 255)));
  return hexOf(whole, HASH_DIGITS) + sketch.map((byte) => hexOf(byte, 2)).join("");
}

const hexOf = (value: number, digits: number): string => value.toString(16).padStart(digits, "0");

function sketchIn(fingerprint: string): Uint8Array {
  return Uint8Array.from(fingerprint.slice(HASH_DIGITS).match(/../g) ?? [], (byte) => Number.parseInt(byte, 16));
}

function areNear(a: Uint8Array, b: Uint8Array): boolean {
  let [filled, differing] = [0, 0];
  for (let bin = 0; bin < BINS; bin++) {
    if (a[bin] || b[bin]) filled++;
    if (a[bin] !== b[bin] && ++differing > (1 - NEARLY) * BINS) return false;
  }
  return differing <= (1 - NEARLY) * filled;
}

export interface Alike<Output> {
  /** They have the same text. Otherwise each is nearly the same as the first. */
  identical: boolean;
  outputs: Output[];
}

/** Groups outputs of one test set. Those with the same text are a group even if they are part of a larger, near one. */
export function* findAlike<Output extends { fingerprint: string }>(outputs: readonly Output[]): Steps<Alike<Output>[]> {
  const byText = Map.groupBy(outputs, ({ fingerprint }) => fingerprint);
  const clusters: { sketch: Uint8Array; texts: Output[][] }[] = [];
  const isStepDone = pace(PAIRS_PER_STEP);
  for (const [fingerprint, same] of byText) {
    const sketch = sketchIn(fingerprint);
    const near = clusters.find((cluster) => areNear(cluster.sketch, sketch));
    if (near) near.texts.push(same);
    else clusters.push({ sketch, texts: [same] });
    if (isStepDone(clusters.length)) yield;
  }
  return [
    ...[...byText.values()].flatMap((same) => (same.length > 1 ? { identical: true, outputs: same } : [])),
    ...clusters.flatMap(({ texts }) => (texts.length > 1 ? { identical: false, outputs: texts.flat() } : [])),
  ];
}
