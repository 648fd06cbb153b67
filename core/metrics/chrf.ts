import type { Comparison, Item, Metric } from "./metric.ts";
import { countNgrams, NgramIndex } from "./ngrams/ngram-index.ts";
import { spacedChrf } from "./ngrams/spaced-chrf.ts";
import { Vocabulary } from "./ngrams/vocabulary.ts";
import { once } from "./once.ts";

const CHARACTER_ORDER = 6;
const WORD_ORDER = 2;
const BETA = 2;

/** For each order: the output's n-grams, the reference's, and the matches. */
type Row = number[];

interface Reference {
  vocabulary: Vocabulary;
  characters: Sequence;
  words: Sequence;
}

interface Sequence {
  length: number;
  index: NgramIndex;
}

const referencesOf = once(({ segment }: Item): Reference[] =>
  segment.references.map((text) => {
    const { characters, words } = spacedChrf(text);
    const vocabulary = new Vocabulary(words.length);
    return {
      vocabulary,
      characters: sequenceOf(characters, CHARACTER_ORDER),
      words: sequenceOf(vocabulary.number(words, true), WORD_ORDER),
    };
  }),
);

/** chrF++'s row for each reference. That of chrF is its beginning. */
const rowsOf = once(({ item, output }: Comparison): Row[] => {
  const references = referencesOf(item);
  const { characters, words } = spacedChrf(output);
  const rows: Row[] = [];
  for (const reference of references) {
    const row: Row = [];
    addOrders(row, characters, reference.characters);
    addOrders(row, reference.vocabulary.number(words), reference.words);
    rows.push(row);
  }
  return rows;
});

export const chrf: Metric = {
  ...variant(0),
  id: "chrf",
  name: "chrF",
  summary: "How well the output's runs of one to six characters cover the reference's.",
};

export const chrfpp: Metric = {
  ...variant(WORD_ORDER),
  id: "chrfpp",
  name: "chrF++",
  summary: "How well the output's runs of characters, its words and its word pairs cover the reference's.",
};

function variant(wordOrder: number): Omit<Metric, "id" | "name" | "summary"> {
  const width = 3 * (CHARACTER_ORDER + wordOrder);
  return {
    kind: "generic",
    higherIsBetter: true,
    canRank: true,
    version: 1,
    settings: ({ testSet }) => ({
      nrefs: testSet.segments[0].references.length,
      case: "mixed",
      eff: "yes",
      nc: CHARACTER_ORDER,
      nw: wordOrder,
      space: "no",
    }),
    units: {
      width,
      measure: (comparison) => bestOf(rowsOf(comparison), width),
    },
    formula: (sums) => fScore(sums, width),
  };
}

/** Each segment is scored against the reference that suits it best. */
function bestOf(rows: Row[], width: number): Row {
  let best = rows[0];
  for (let index = 1; index < rows.length; index++) {
    if (fScore(rows[index], width) > fScore(best, width)) best = rows[index];
  }
  return best.length === width ? best : best.slice(0, width);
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

function sequenceOf(symbols: Int32Array, order: number): Sequence {
  return { length: symbols.length, index: new NgramIndex([symbols], order) };
}

function addOrders(row: Row, output: Int32Array, { length, index }: Sequence): void {
  const matches = index.matches(output);
  for (let n = 1; n <= matches.length; n++) {
    // As in sacreBLEU, an output's n-grams do not count where the reference is too short to have any.
    row.push(length < n ? 0 : countNgrams(output.length, n), countNgrams(length, n), matches[n - 1]);
  }
}
