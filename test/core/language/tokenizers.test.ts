import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runThrough } from "../../../core/base/steps.ts";
import { viewDictionary } from "../../../core/language/ipadic.ts";
import { defaultTokenizer, TOKENIZER_NAMES, TOKENIZERS } from "../../../core/language/tokenizers.ts";
import { splitOnWhiteSpace } from "../../../core/language/white-space.ts";
import { createScorer } from "../../../library/index.ts";
import { compiledDictionary } from "../../../scripts/ipadic.ts";
import { describeRealData, realJson, realPath } from "../../real-data.ts";
import { testSetOf } from "../scoring/fixtures.ts";

const japaneseDictionary = readFileSync(compiledDictionary());
const tokenize = (name, line) => TOKENIZERS[name](() => japaneseDictionary)(line);

function scoresOf(rows, tokenizer, metrics = ["bleu"]) {
  const scorer = createScorer(testSetOf(rows), { tokenizer }, { metrics, japaneseDictionary });
  return scorer.scores(runThrough(scorer.measure([rows.map(({ output }) => output)]))[0]);
}

// The tokens and figures are sacreBLEU 2.6.0's, and for Japanese MeCab 0.996's.
test.each([
  ["intl", "«Oui», dit-elle: 1.500,5 €/m² en 2024.", "« Oui » , dit - elle : 1.500,5 € / m² en 2024."],
  ["intl", "l’eau😀coule…", "l ’ eau 😀 coule …"],
  ["zh", "请关闭3号阀门（DN50）。", "请 关 闭 3 号 阀 门 （ DN50 ） 。"],
  ["zh", "水压—约1.5bar，“正常”", "水 压 — 约 1.5bar ， “ 正 常 ”"],
  ["zh", "𠀀𠀁水 ポンプ", "𠀀𠀁 水 ポンプ"],
  ["zh", " .5 5.", ".5 5."],
  ["char", "水 a😀\u0085e\u0301", "水 a 😀 e \u0301"],
  ["none", "a,b\u001cc\ufeffd  e.", "a,b c\ufeffd e."],
  ["ja-mecab", "水門を開ける前に、圧力を確かめてください。", "水門 を 開ける 前 に 、 圧力 を 確かめ て ください 。"],
  [
    "ja-mecab",
    "ハイドロフラクサーはXR200型で、３５０ｋｇある。",
    "ハイドロフラクサー は XR 200 型 で 、 ３ ５ ０ ｋｇ ある 。",
  ],
  ["ja-mecab", " 二千三百五十円の\u3000バルブ を買った ", "二 千 三 百 五 十 円 の バルブ を 買っ た"],
  ["ja-mecab", "龘龘𠀀😀😀だ", "龘龘 𠀀😀😀 だ"],
  ["ja-mecab", "x".repeat(27), `x x ${"x".repeat(25)}`],
])("%s splits %s", (name, line, tokens) => {
  expect(tokenize(name, line)).toEqual(tokens.split(" "));
});

test.each([
  ["13a", 51.3345048],
  ["intl", 63.15552372],
  ["zh", 68.6589048],
  ["char", 72.74100376],
  ["none", 43.47208719],
])("BLEU counts the tokens of %s", (name, bleu) => {
  const row = { output: "请先关闭 «3号» 阀门, then wait 1.5 h.", reference: "请关闭 «3号» 阀门, then wait 2 h." };
  expect(scoresOf([row], name).bleu).toBeCloseTo(bleu, 6);
});

test("a script without spaces has a default that suits it, and other languages 13a", () => {
  expect(["zh", "yue", "ja", "ko", "xx"].map(defaultTokenizer)).toEqual(["zh", "zh", "ja-mecab", "13a", "13a"]);
  expect(["th", "lo", "km", "my", "bo"].map(defaultTokenizer)).toEqual(Array(5).fill("char"));
});

test.each(TOKENIZER_NAMES.filter((name) => name !== "13a"))("%s drops white space and nothing else", async (name) => {
  const odd = fc.constantFrom(..." \t\n\u3000\0\uffff水のアー一〇.1😀", "\ud800");
  const property = fc.property(
    fc.string({ unit: fc.oneof(odd, fc.string({ unit: "binary", maxLength: 1 })) }),
    (line) => {
      const tokens = tokenize(name, line);
      expect(tokens.join("")).toBe(splitOnWhiteSpace(line).join(""));
      expect(tokens).not.toContain("");
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

describe("the Japanese dictionary", () => {
  test("has the 392,126 entries that sacreBLEU requires, and fits in a static asset", () => {
    expect(viewDictionary(japaneseDictionary).firstEntry.at(-1)).toBe(392_126);
    expect(japaneseDictionary.length).toBeLessThan(25 * 2 ** 20);
  });

  test("is used in place", () => {
    const tables = Object.values(viewDictionary(japaneseDictionary));
    expect(tables.every(({ buffer }) => buffer === japaneseDictionary.buffer)).toBe(true);
  });

  test("is an error when it is cut short, and never another score", () => {
    const open = (bytes) => () => TOKENIZERS["ja-mecab"](() => bytes);
    for (const end of [0, 1000, -4]) expect(open(japaneseDictionary.subarray(0, end))).toThrow("damaged");
  });

  test("splits a line of 50,000 characters as it does each sentence", () => {
    const words = "水門 を 開け て ください 。".split(" ");
    expect(tokenize("ja-mecab", words.join("").repeat(4545))).toEqual(Array(4545).fill(words).flat());
  });
});

describeRealData("tokenizers on awkward text", () => {
  const { corpus, segments } = realJson("expected/awkward-text.json");

  test.each(["intl", "zh", "char", "none"])(
    "%s gives sacreBLEU's tokens, and its BLEU with one reference or two",
    (name) => {
      expect(segments.map(({ output }) => tokenize(name, output))).toEqual(segments.map(({ tokens }) => tokens[name]));
      const firstOnly = segments.map(({ output, references }) => ({ output, reference: references[0] }));
      expect(scoresOf(firstOnly, name).bleu).toBeCloseTo(corpus.first_reference.bleu_by_tokenizer[name], 6);
      expect(scoresOf(segments, name).bleu).toBeCloseTo(corpus.both_references.bleu_by_tokenizer[name], 6);
    },
  );
});

describeRealData("WMT24 English–Japanese", () => {
  const linesOf = (path) => readFileSync(realPath("data/wmt24-en-ja", path), "utf8").split("\n").slice(0, -1);
  const references = linesOf("reference.txt");

  test.each(Object.entries(realJson("expected/wmt24-en-ja.json")))("%s gets sacreBLEU's scores", (system, expected) => {
    const rows = linesOf(`systems/${system}.txt`).map((output, index) => ({ output, reference: references[index] }));
    expect(scoresOf(rows, "ja-mecab").bleu).toBeCloseTo(expected.bleu_ja_mecab, 6);
    expect(scoresOf(rows, "char", ["bleu", "chrf", "chrfpp"])).toEqual({
      bleu: expect.closeTo(expected.bleu_char, 6),
      chrf: expect.closeTo(expected.chrf, 6),
      chrfpp: expect.closeTo(expected.chrfpp, 6),
    });
  });
});
