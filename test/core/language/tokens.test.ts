import * as fc from "fast-check";
import { expect, test } from "vitest";
import { normalize } from "../../../core/language/folding.ts";
import { foldedKey } from "../../../core/language/language.ts";
import { snowballOf } from "../../../core/language/snowball.ts";
import { languageOf, tokenizerOf } from "../languages.ts";

test.each([
  ["apostrophes of any shape", "fr", "L’eau l´eau l' eau", "l ' eau l ' eau l ' eau"],
  ["hyphens of any shape", "fr", "a\u2011b a–b a－b", "a - b a - b a - b"],
  ["compatibility forms", "en", "ﬁlter ＡＢ１", "filter ab1"],
  ["decomposed accents", "fr", "e\u0301cluse", "écluse"],
  ["invisible characters", "de", "Ven\u00adtil Pum\u200bpe\ufeff", "ventil pumpe"],
  ["symbols", "en", "C++ 5%😀", "c + + 5 % 😀"],
  ["Chinese", "zh", "打开USB端口。", "打 开 usb 端 口 。"],
  ["half-width katakana", "ja", "ﾃﾞｰﾀ", "デ ー タ"],
  ["Thai, whose marks stay on their letter", "th", "ปั๊ม", "ปั๊ ม"],
  ["Hindi, whose marks stay in their word", "hi", "पानी पंप", "पानी पंप"],
  ["decomposed Hangul", "ko", "펌프".normalize("NFD"), "펌프"],
  ["the Turkish capital I and İ", "tr", "IŞIK İlaç", "ışık ilaç"],
  ["a Greek final sigma", "el", "ΟΔΟΣ.Α", "οδοσ . α"],
])("folds and splits %s", (_, language, text, expected) => {
  expect(tokenizerOf(language)(text).map((token) => token.text)).toEqual(expected.split(" "));
  expect(foldedKey(text, language)).toBe(expected);
});

test("tokens point into the original text, however folding changed its length", () => {
  const text = "ﬁn…  e\u0301clu\u00adse 😀 vanne";
  const originals = tokenizerOf("fr")(text).map(({ start, end }) => text.slice(start, end));
  expect(originals).toEqual(["ﬁn", "…", "…", "…", "e\u0301clu\u00adse", "😀", "vanne"]);
});

test("any text gives tokens in order, inside the text, that spell its key", async () => {
  const tokenize = tokenizerOf("de");
  const property = fc.property(fc.string({ unit: fc.oneof(fc.string({ unit: "grapheme" }), fc.string()) }), (text) => {
    const tokens = tokenize(text);
    expect(tokens.map((token) => token.text).join(" ")).toBe(foldedKey(text, "de"));
    for (const [index, { start, end }] of tokens.entries()) {
      expect(start).toBeGreaterThanOrEqual(tokens[index - 1]?.start ?? 0);
      expect(start < end && end <= text.length).toBe(true);
    }
  });
  await fc.assert(property, { seed: 1 });
});

test("a text is folded alike whether or not it could skip the work", () => {
  for (let code = 0; code < 0x2100; code++) {
    const text = `a${String.fromCharCode(code)}`;
    expect(`${normalize(text).text}\n`).toBe(normalize(`${text}\n`).text);
  }
});

test("runs of ASCII are folded and placed as their characters would be one by one", async () => {
  const unit = fc.constantFrom(..."ab e-\n\xad\xa0\u0301\u0327ﬁ½é😀", "\u0301".repeat(16), "\xad".repeat(31));
  const property = fc.property(fc.string({ unit, maxLength: 12, size: "max" }), (rest) => {
    const text = `ﬁ${rest}`;
    const units = [...text.matchAll(/.[\p{M}\xad]{0,30}/gsu)].flatMap(({ 0: cluster, index }) =>
      cluster
        .replaceAll("\xad", "")
        .normalize("NFKC")
        .split("")
        .map((each) => [each, index, index + cluster.length]),
    );
    const [folded, starts, ends] = [0, 1, 2].map((field) => units.map((each) => each[field]));
    expect(normalize(text)).toEqual({ text: folded.join(""), origins: { starts, ends } });
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a token's place is that of its own match, even where the same text stands before it", async () => {
  const texts = fc.string({ unit: fc.constantFrom(..."ab1é ,-\n\0😀"), maxLength: 20, size: "max" });
  const tokenize = tokenizerOf("xx");
  const property = fc.property(texts, (text) => {
    const plain = [...text.matchAll(/([ab1é]+)|[,\-😀]/gu)];
    expect(tokenize(text).map(({ start, end, isWord }) => [start, end, isWord])).toEqual(
      plain.map(({ 0: token, 1: word, index }) => [index, index + token.length, word !== undefined]),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a language that Snowball lacks keeps its words whole", () => {
  const hasStemmer = (code) => snowballOf(code) !== undefined;
  expect([hasStemmer("fr"), hasStemmer("nb"), hasStemmer("is"), hasStemmer("constructor")]).toEqual([
    true,
    true,
    false,
    false,
  ]);
  expect([tokenizerOf("fr")("vannes")[0].stem, tokenizerOf("sw")("vitabu")[0].stem]).toEqual(["vann", "vitabu"]);
});

test.each([
  ["fr", "les"],
  ["de", "der"],
  ["no", "og"],
  ["ja", "の"],
])("the function words of %s include %s", (language, word) => {
  expect(languageOf(language).functionWords).toContain(word);
});

test("an unlisted language has no function words", () => {
  expect(languageOf("xx").functionWords.size).toBe(0);
});
