import { splitOnWhiteSpace } from "../tokenizers/white-space.ts";
import type { Comparison, Item, Metric } from "./metric.ts";
import { countNgrams, NgramIndex, WordNgramIndex } from "./ngram-index.ts";
import { once } from "./once.ts";

const CHARACTER_ORDER = 6;
const WORD_ORDER = 2;
const BETA = 2;
const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/;

/** For each order: the output's n-grams, the reference's, and the matches. */
type Row = number[];

export const chrf: Metric = {
  ...variant(0, (comparison) => characterRows(comparison)),
  id: "chrf",
  name: "chrF",
  summary: "How well the output's runs of one to six characters cover the reference's.",
};

export const chrfpp: Metric = {
  ...variant(WORD_ORDER, (comparison) =>
    wordRows(comparison).map((row, reference) => characterRows(comparison)[reference].concat(row)),
  ),
  id: "chrfpp",
  name: "chrF++",
  summary: "How well the output's runs of characters, its words and its word pairs cover the reference's.",
};

function variant(
  wordOrder: number,
  rowsOf: (comparison: Comparison) => Row[],
): Omit<Metric, "id" | "name" | "summary"> {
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
      width: 3 * (CHARACTER_ORDER + wordOrder),
      // Each segment is scored against the reference that suits it best.
      measure: (comparison) => rowsOf(comparison).reduce((best, row) => (fScore(row) > fScore(best) ? row : best)),
    },
    formula: fScore,
  };
}

/** Precision and recall are averaged over the orders that both sides have. */
function fScore(sums: ArrayLike<number>): number {
  let [precision, recall, orders] = [0, 0, 0];
  for (let column = 0; column < sums.length; column += 3) {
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

const characterIndexes = once(({ segment }: Item): { length: number; index: NgramIndex }[] =>
  segment.references
    .map(charactersOf)
    .map((symbols) => ({ length: symbols.length, index: new NgramIndex([symbols], CHARACTER_ORDER) })),
);

const wordIndexes = once(({ segment }: Item): { length: number; index: WordNgramIndex }[] =>
  segment.references
    .map(wordsOf)
    .map((words) => ({ length: words.length, index: new WordNgramIndex([words], WORD_ORDER) })),
);

const characterRows = once(({ item, output }: Comparison): Row[] => {
  const symbols = charactersOf(output);
  return characterIndexes(item).map(({ length, index }) => toRow(index.matches(symbols), symbols.length, length));
});

function wordRows({ item, output }: Comparison): Row[] {
  const words = wordsOf(output);
  return wordIndexes(item).map(({ length, index }) => toRow(index.matches(words), words.length, length));
}

function toRow(matches: number[], outputLength: number, referenceLength: number): Row {
  const row: Row = [];
  for (let n = 1; n <= matches.length; n++) {
    // As in sacreBLEU, an output's n-grams do not count where the reference is too short to have any.
    const inOutput = referenceLength < n ? 0 : countNgrams(outputLength, n);
    row.push(inOutput, countNgrams(referenceLength, n), matches[n - 1]);
  }
  return row;
}

/** Code points, without white space. */
function charactersOf(text: string): number[] {
  const codePoints: number[] = [];
  for (const word of splitOnWhiteSpace(text)) {
    for (let offset = 0; offset < word.length; offset++) {
      const codePoint = word.codePointAt(offset) ?? 0;
      codePoints.push(codePoint);
      if (codePoint > 0xffff) offset++;
    }
  }
  return codePoints;
}

/** chrF++ splits one punctuation mark off a word: the last character, or else the first. */
function wordsOf(text: string): string[] {
  const words: string[] = [];
  for (const word of splitOnWhiteSpace(text)) {
    if (word.length === 1) words.push(word);
    else if (ASCII_PUNCTUATION.test(word.slice(-1))) words.push(word.slice(0, -1), word.slice(-1));
    else if (ASCII_PUNCTUATION.test(word[0])) words.push(word[0], word.slice(1));
    else words.push(word);
  }
  return words;
}
