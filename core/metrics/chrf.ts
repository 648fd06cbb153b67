import { once } from "../base/once.ts";
import type { Metric, SegmentContext, SegmentUnits } from "./metric.ts";
import { countNgrams, NgramIndex } from "./tuned/ngram-index.ts";
import { type Vocabulary, vocabularyOf } from "./tuned/vocabulary.ts";

const CHARACTER_ORDER = 6;
const WORD_ORDER = 2;
const BETA = 2;

/** For each order: the output's n-grams, the reference's, and the matches. */
type Row = number[];

/** A reference, and its row for the last output. That is chrF++'s row, and chrF's is the beginning of it. */
class Reference {
  readonly row: Row = [];
  readonly #vocabulary: Vocabulary;
  readonly #characters: NgramIndex;
  readonly #words: NgramIndex;
  #output?: string;

  constructor(text: string, vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
    const { characters, byChrf: tokens } = this.#vocabulary.read(text, true);
    this.#characters = new NgramIndex([characters], CHARACTER_ORDER);
    this.#words = new NgramIndex([tokens], WORD_ORDER);
    for (let n = 1; n <= CHARACTER_ORDER; n++) this.row.push(0, countNgrams(characters.length, n), 0);
    for (let n = 1; n <= WORD_ORDER; n++) this.row.push(0, countNgrams(tokens.length, n), 0);
  }

  rowFor(output: string): Row {
    if (output === this.#output) return this.row;
    this.#output = output;
    const { characters, byChrf: tokens } = this.#vocabulary.read(output);
    this.#fill(0, CHARACTER_ORDER, characters.length, this.#characters.matches(characters));
    this.#fill(3 * CHARACTER_ORDER, WORD_ORDER, tokens.length, this.#words.matches(tokens));
    return this.row;
  }

  #fill(start: number, order: number, length: number, matches: readonly number[]): void {
    const row = this.row;
    for (let n = 1, column = start; n <= order; n++, column += 3) {
      // As in sacreBLEU, an output's n-grams do not count where the reference is too short to have any.
      row[column] = Math.min(row[column + 1], 1) * countNgrams(length, n);
      row[column + 2] = matches[n];
    }
  }
}

const referencesOf = once((item: SegmentContext): Reference[] =>
  item.segment.references.map((text) => new Reference(text, vocabularyOf(item))),
);

export const chrf: Metric = {
  ...variant(0),
  id: "chrf",
  name: "chrF",
  summary: "How well the output's runs of one to six characters cover the reference's.",
};

export const chrfpp: Metric & { units: SegmentUnits } = {
  ...variant(WORD_ORDER),
  id: "chrfpp",
  name: "chrF++",
  summary: "How well the output's runs of characters, its words and its word pairs cover the reference's.",
};

function variant(wordOrder: number): Omit<Metric, "id" | "name" | "summary"> & { units: SegmentUnits } {
  const width = 3 * (CHARACTER_ORDER + wordOrder);
  return {
    kind: "generic",
    higherIsBetter: true,
    canRank: true,
    needsReferences: true,
    version: 1,
    settings: ({ outline }) => ({
      nrefs: outline.references,
      case: "mixed",
      eff: "yes",
      nc: CHARACTER_ORDER,
      nw: wordOrder,
      space: "no",
    }),
    units: {
      width,
      areCounts: true,
      /** Each segment is scored against the reference that suits it best. */
      measure({ item, output }) {
        const references = referencesOf(item);
        let best = references[0].row;
        for (let index = 0; index < references.length; index++) {
          const row = references[index].rowFor(output);
          if (index > 0 && fScore(row, width) > fScore(best, width)) best = row;
        }
        return best;
      },
    },
    formula: (sums) => fScore(sums, width),
  };
}

/** Precision and recall are averaged over the orders that both sides have. */
function fScore(sums: ArrayLike<number>, width: number): number {
  let precision = 0;
  let recall = 0;
  let orders = 0;
  for (let column = 0; column < width; column += 3) {
    if (sums[column] === 0 || sums[column + 1] === 0) continue;
    precision += sums[column + 2] / sums[column];
    recall += sums[column + 2] / sums[column + 1];
    orders++;
  }
  if (precision === 0) return 0;
  precision /= orders;
  recall /= orders;
  return 100 * (((1 + BETA ** 2) * precision * recall) / (BETA ** 2 * precision + recall));
}
