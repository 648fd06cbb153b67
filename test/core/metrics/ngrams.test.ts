import * as fc from "fast-check";
import { expect, test } from "vitest";
import { NgramIndex } from "../../../core/metrics/ngrams/ngram-index.ts";
import { spaced } from "../../../core/metrics/ngrams/spaced.ts";
import { spaced13a } from "../../../core/metrics/ngrams/spaced-13a.ts";
import { spacedChrf } from "../../../core/metrics/ngrams/spaced-chrf.ts";
import { Vocabulary } from "../../../core/metrics/ngrams/vocabulary.ts";
import { tokenize13a } from "../../../core/tokenizers/13a.ts";
import { splitOnWhiteSpace } from "../../../core/tokenizers/white-space.ts";

const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
const AWKWARD = ["é", "😀", "\ud83d", "\u0085", "\u3000", "\ufeff", "٣", "&amp;", "&quot;", "&lt;", "<skipped>", "-\n"];
const pieces = fc.oneof(
  { arbitrary: fc.constantFrom(..."a09 .,-"), weight: 6 },
  { arbitrary: fc.constantFrom(...ASCII), weight: 2 },
  { arbitrary: fc.constantFrom(...AWKWARD), weight: 1 },
);
const texts = fc.noBias(fc.string({ unit: pieces, maxLength: 16, size: "max" }));
const tokensOf = (codes) => String.fromCodePoint(...codes).match(/[^ ]+(?= )/g) ?? [];

test("the one pass of 13a gives the tokens of its rules", async () => {
  const property = fc.property(texts, (text) => {
    expect(tokensOf(spaced13a(text))).toEqual(tokenize13a(text));
  });
  await fc.assert(property, { seed: 1, numRuns: 10_000 });
});

test("every character divides words exactly where it is white space", () => {
  const text = Array.from({ length: 0x10000 }, (_, code) => `a${String.fromCharCode(code)}`).join("");
  const codes = Array.from(spaced(text), (code) => String.fromCodePoint(code));
  expect(codes.join("").match(/[^ ]+/g)).toEqual(splitOnWhiteSpace(text));
});

function plainChrfWords(word) {
  const isMark = (character) => /^[!-~]$/.test(character) && !/[a-z\d]/i.test(character);
  if (word.length === 1) return [word];
  if (isMark(word.at(-1))) return [word.slice(0, -1), word.at(-1)];
  return isMark(word[0]) ? [word[0], word.slice(1)] : [word];
}

test("the one pass of chrF gives the characters and words that splitting strings gives", async () => {
  const property = fc.property(texts, (text) => {
    const { characters, words } = spacedChrf(text);
    expect(String.fromCodePoint(...characters)).toBe(splitOnWhiteSpace(text).join(""));
    expect(tokensOf(words)).toEqual(splitOnWhiteSpace(text).flatMap(plainChrfWords));
  });
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("a vocabulary gives equal ids to equal words alone, and one id to all that it lacks", async () => {
  const words = fc.array(fc.string({ unit: fc.constantFrom(..."ab\0😀"), minLength: 1, maxLength: 3 }), { size: "+1" });
  const property = fc.property(words, words, (known, others) => {
    const vocabulary = new Vocabulary(spaced(known.join(" ")).length);
    const ids = [...vocabulary.number(spaced(known.join(" ")), true)];
    const all = [...known, ...others];
    const found = [...vocabulary.number(spaced(all.join("  ")))];
    expect(found.map((id) => ids.indexOf(id))).toEqual(all.map((word) => known.indexOf(word)));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

function plainMatches(references, output, n) {
  const ngrams = (symbols) => symbols.slice(n - 1).map((_, start) => symbols.slice(start, start + n).join());
  const count = (symbols, ngram) => ngrams(symbols).filter((other) => other === ngram).length;
  const clipped = (ngram) => Math.min(count(output, ngram), Math.max(...references.map((each) => count(each, ngram))));
  return [...new Set(ngrams(output))].reduce((sum, ngram) => sum + clipped(ngram), 0);
}

test("the n-gram index counts what comparing strings counts, for one output after another", async () => {
  const symbols = fc.array(fc.constantFrom(0, 1, 2, 0x1f600), { maxLength: 30, size: "max" });
  const several = fc.array(symbols, { minLength: 1, maxLength: 3 });
  const property = fc.property(several, several, (references, outputs) => {
    const index = new NgramIndex(
      references.map((each) => Int32Array.from(each)),
      4,
    );
    for (const output of [...outputs, ...references]) {
      expect([...index.matches(Int32Array.from(output))]).toEqual(
        [1, 2, 3, 4].map((n) => plainMatches(references, output, n)),
      );
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
