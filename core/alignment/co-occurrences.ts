/**
 * Numbers the pairs of words that share a sentence pair. Only those can translate each other, so the model has a
 * parameter for each of them and for no other. They are numbered once, so that training reads arrays and looks nothing
 * up.
 */
import type { Steps } from "../base/steps.ts";

/** The sentences of a corpus in one language, with each word replaced by its number in the vocabulary. */
export interface NumberedText {
  sentences: Int32Array[];
  vocabularySize: number;
}

export interface CoOccurrences {
  /** The pairs of source word `s` are numbered from `rowStarts[s]` up to `rowStarts[s + 1]`. */
  rowStarts: Int32Array;
  /** This holds each pair's target word. They ascend within the row of a source word. */
  targets: Int32Array;
}

/**
 * A grid holds the number of each pair of words in a sentence pair, at `source position × target length + target
 * position`.
 */
export type Grid = Int32Array;

export function* numberPairs(
  source: NumberedText,
  target: NumberedText,
): Steps<{ table: CoOccurrences; grids: Grid[] }> {
  const grids = source.sentences.map(({ length }, index) => new Int32Array(length * target.sentences[index].length));
  const rowStarts = new Int32Array(source.vocabularySize + 1);
  const rows: Int32Array[] = [];
  const numberOf = new Int32Array(target.vocabularySize).fill(-1);
  const met = new Int32Array(target.vocabularySize);

  for (const [word, places] of placesOf(source).entries()) {
    const first = rowStarts[word];
    let size = 0;
    for (let place = 0; place < places.length; place += 2) {
      for (const other of target.sentences[places[place]]) {
        if (numberOf[other] >= first) continue;
        numberOf[other] = first;
        met[size++] = other;
      }
    }
    const row = met.slice(0, size).sort();
    for (let index = 0; index < size; index++) numberOf[row[index]] = first + index;
    for (let place = 0; place < places.length; place += 2) {
      const others = target.sentences[places[place]];
      const grid = grids[places[place]];
      const offset = places[place + 1] * others.length;
      for (let index = 0; index < others.length; index++) grid[offset + index] = numberOf[others[index]];
    }
    rows.push(row);
    rowStarts[word + 1] = first + size;
    yield;
  }

  const targets = new Int32Array(rowStarts[source.vocabularySize]);
  for (const [word, row] of rows.entries()) targets.set(row, rowStarts[word]);
  return { table: { rowStarts, targets }, grids };
}

/** Lists where each word stands, as a flat array: a sentence, a position, a sentence, a position, and so on. */
function placesOf({ sentences, vocabularySize }: NumberedText): number[][] {
  const places = Array.from({ length: vocabularySize }, (): number[] => []);
  for (const [index, words] of sentences.entries()) {
    for (let position = 0; position < words.length; position++) places[words[position]].push(index, position);
  }
  return places;
}

/** Builds the grid of any sentence pair. It has -1 where two words never met in training, or one is unknown. */
export function gridOf({ rowStarts, targets }: CoOccurrences, source: Int32Array, target: Int32Array): Grid {
  const grid = new Int32Array(source.length * target.length).fill(-1);
  for (let i = 0; i < source.length; i++) {
    if (source[i] < 0) continue;
    const end = rowStarts[source[i] + 1];
    for (let j = 0; j < target.length; j++) {
      let low = rowStarts[source[i]];
      for (let high = end; low < high; ) {
        const middle = (low + high) >>> 1;
        if (targets[middle] < target[j]) low = middle + 1;
        else high = middle;
      }
      if (low < end && targets[low] === target[j]) grid[i * target.length + j] = low;
    }
  }
  return grid;
}
