/** Where the build puts the compiled dictionary, among the static assets. */
export const DICTIONARY_ASSET = "ipadic/dictionary.bin";

/**
 * IPADIC, reduced to what decides where words end. An entry is one reading of a word: a context, which stands for
 * its part of speech and inflection, and a cost.
 */
export interface Dictionary {
  /** The trie of words, numbered breadth first from its root, 0. A node's children end where the next node's begin. */
  firstChild: Uint32Array;
  /** The UTF-16 unit that leads to each node. Siblings are in ascending order. */
  labels: Uint16Array;
  /** A node's entries end where the next node's begin. */
  firstEntry: Uint32Array;
  contexts: Uint16Array;
  costs: Int16Array;
  /** This square table has the cost of a word with the row's context after one with the column's. */
  connections: Int16Array;
  /** For each UTF-16 unit, the class of characters whose rules apply to it, and a bit for each class it is in. */
  mainClass: Uint8Array;
  classBits: Uint16Array;
  /** For each class, the rules for guessing at words. The flags are 1 or 0. */
  guessesAlways: Uint8Array;
  guessesRun: Uint8Array;
  longestGuess: Uint8Array;
  /** The entries of a guessed word, by class. They end where the next class's begin. */
  firstGuessEntry: Uint32Array;
}

// The file is these sections, each after its length in bytes, and padded so that the next can be viewed in place.
const SECTIONS = [
  "firstChild",
  "labels",
  "firstEntry",
  "contexts",
  "costs",
  "connections",
  "mainClass",
  "classBits",
  "guessesAlways",
  "guessesRun",
  "longestGuess",
  "firstGuessEntry",
] as const;
const ALIGNMENT = Uint32Array.BYTES_PER_ELEMENT;

export function encodeDictionary(dictionary: Dictionary): Uint8Array {
  const sections = SECTIONS.map((name) => dictionary[name]);
  const bytes = new Uint8Array(sections.reduce((sum, { byteLength }) => sum + roomFor(byteLength), 0));
  let start = 0;
  for (const { buffer, byteOffset, byteLength } of sections) {
    new Uint32Array(bytes.buffer, start, 1)[0] = byteLength;
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), start + ALIGNMENT);
    start += roomFor(byteLength);
  }
  return bytes;
}

interface ViewType<View> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): View;
  BYTES_PER_ELEMENT: number;
}

/** Copies nothing: the tables are views of `bytes`. */
export function viewDictionary({ buffer, byteOffset, byteLength }: Uint8Array): Dictionary {
  let start = byteOffset;
  function next<View>(Type: ViewType<View>): View {
    const left = byteOffset + byteLength - start;
    const size = left < ALIGNMENT ? left : new Uint32Array(buffer, start, 1)[0];
    if (roomFor(size) > left) throw new Error("The Japanese dictionary is damaged. Install or build Termboard again.");
    const view = new Type(buffer, start + ALIGNMENT, size / Type.BYTES_PER_ELEMENT);
    start += roomFor(size);
    return view;
  }
  return {
    firstChild: next(Uint32Array),
    labels: next(Uint16Array),
    firstEntry: next(Uint32Array),
    contexts: next(Uint16Array),
    costs: next(Int16Array),
    connections: next(Int16Array),
    mainClass: next(Uint8Array),
    classBits: next(Uint16Array),
    guessesAlways: next(Uint8Array),
    guessesRun: next(Uint8Array),
    longestGuess: next(Uint8Array),
    firstGuessEntry: next(Uint32Array),
  };
}

function roomFor(sectionBytes: number): number {
  return ALIGNMENT * (1 + Math.ceil(sectionBytes / ALIGNMENT));
}
