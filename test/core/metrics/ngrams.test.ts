import * as fc from "fast-check";
import { expect, test } from "vitest";
import { tokenize13a } from "../../../core/language/tokenizers.ts";
import { splitOnWhiteSpace } from "../../../core/language/white-space.ts";
import { NgramIndex } from "../../../core/metrics/tuned/ngram-index.ts";
import { BEYOND_RULE_13A, Vocabulary } from "../../../core/metrics/tuned/vocabulary.ts";

const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
const AWKWARD = ["é", "😀", "\ud83d", "\u0085", "\u3000", "\ufeff", "٣", "&amp;", "&quot;", "&lt;", "<skipped>", "-\n"];
const pieces = fc.oneof(
  { arbitrary: fc.constantFrom(..."a09 .,-"), weight: 6 },
  { arbitrary: fc.constantFrom(...ASCII), weight: 2 },
  { arbitrary: fc.constantFrom(...AWKWARD), weight: 1 },
);
const texts = fc.noBias(fc.string({ unit: pieces, maxLength: 16, size: "max" }));
const listOf = ({ cells, length }) => cells.slice(0, length);

/** Reads the text with a vocabulary of the expected tokens, which so must get their own ids back. */
function expectTokens(text, view, tokens) {
  const vocabulary = new Vocabulary(text.length);
  const ids = listOf(vocabulary.readWords(tokens.join(" "), true));
  expect(listOf(vocabulary.read(text)[view])).toEqual(ids);
}

test("the one pass gives the tokens of 13a's rules", async () => {
  const property = fc.property(texts, (text) => {
    fc.pre(!BEYOND_RULE_13A.test(text));
    expectTokens(text, "by13a", tokenize13a(text));
  });
  await fc.assert(property, { seed: 1, numRuns: 10_000 });
});

test("every character divides words exactly where it is white space", () => {
  const text = Array.from({ length: 0x10000 }, (_, code) => `a${String.fromCharCode(code)}`).join("");
  const words = splitOnWhiteSpace(text);
  const vocabulary = new Vocabulary(text.length);
  expect(listOf(vocabulary.readWords(text, true))).toEqual(words.map((word) => [...new Set(words)].indexOf(word) + 1));
  expect(vocabulary.read(text).characters.length).toBe(words.join("").length);
});

function plainChrfWords(word) {
  const isMark = (character) => /^[!-~]$/.test(character) && !/[a-z\d]/i.test(character);
  if (word.length === 1) return [word];
  if (isMark(word.at(-1))) return [word.slice(0, -1), word.at(-1)];
  return isMark(word[0]) ? [word[0], word.slice(1)] : [word];
}

test("the one pass gives chrF the characters and words that splitting strings gives", async () => {
  const property = fc.property(texts, (text) => {
    const words = splitOnWhiteSpace(text);
    expect(String.fromCodePoint(...listOf(new Vocabulary(0).read(text).characters))).toBe(words.join(""));
    expectTokens(text, "byChrf", words.flatMap(plainChrfWords));
  });
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("a vocabulary gives equal ids to equal words alone, and one id to all that it lacks", async () => {
  const words = fc.array(fc.string({ unit: fc.constantFrom(..."ab.\0😀"), minLength: 1, maxLength: 3 }), {
    size: "+1",
  });
  const property = fc.property(words, words, fc.nat(50), (known, others, room) => {
    const vocabulary = new Vocabulary(room);
    vocabulary.readWords(known.join(" "), true);
    const all = [...known, ...others];
    const distinct = [...new Set(known)];
    expect(listOf(vocabulary.readWords(all.join("  ")))).toEqual(all.map((word) => distinct.indexOf(word) + 1));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a text is read anew once another has been read, or more has been learned", () => {
  const [one, other] = [new Vocabulary(9), new Vocabulary(9)];
  const ids = () => listOf(one.read("a b.").by13a);
  one.read("a", true);
  expect(ids()).toEqual([1, 0, 0]);
  other.read("a b.");
  expect(ids()).toEqual([1, 0, 0]);
  one.readWords("a b.");
  expect(ids()).toEqual([1, 0, 0]);
  one.read("a b.", true);
  expect(ids()).toEqual([1, 2, 3]);
});

function plainMatches(references, output, n) {
  const ngrams = (symbols) => symbols.slice(n - 1).map((_, start) => symbols.slice(start, start + n).join());
  const count = (symbols, ngram) => ngrams(symbols).filter((other) => other === ngram).length;
  const clipped = (ngram) => Math.min(count(output, ngram), Math.max(...references.map((each) => count(each, ngram))));
  return [...new Set(ngrams(output))].reduce((sum, ngram) => sum + clipped(ngram), 0);
}

test("the n-gram index counts what comparing strings counts, for one output after another", async () => {
  const symbolsOf = (cells) => ({ cells, length: cells.length });
  const cases = fc.noBias(fc.constantFrom(1, 3, 12)).chain((highest) => {
    const symbols = fc.array(
      fc.noBias(fc.nat(highest)).map((id) => id * 0x4000),
      { maxLength: 30, size: "max" },
    );
    const several = fc.array(symbols, { minLength: 1, maxLength: 3 });
    return fc.tuple(several, several, fc.integer({ min: 1, max: 6 }), fc.nat(30));
  });
  const property = fc.property(fc.noBias(cases), ([references, outputs, order, cut]) => {
    const index = new NgramIndex(references.map(symbolsOf), order);
    const spliced = references.map((each) => [...each.slice(cut), ...references[0], ...each.slice(0, cut)]);
    for (const output of [...outputs, ...references, ...spliced]) {
      const expected = Array.from({ length: order }, (_, less) => plainMatches(references, output, less + 1));
      expect(index.matches(symbolsOf(output)).slice(1, order + 1)).toEqual(expected);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 120 });
});
