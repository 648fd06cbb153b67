import { describe, expect, test } from "vitest";
import { NO_LIMITS } from "../../../core/formats/files/limits.ts";
import { Reading } from "../../../core/formats/files/reading.ts";
import { astrayPairs } from "../../../core/formats/segments/misalignment.ts";
import {
  joinTranslations,
  piecesToTranslate,
  readTaggedSource,
  sentenceKey,
} from "../../../core/term-model/sentences.ts";

const TAGS = ["[", "=", "]"];
const tag = (source, target) => `<term_start> ${source} <term_end> ${target} <trans_end>`;
const read = (text) =>
  readTaggedSource(
    new Reading({ name: "source", bytes: Buffer.from(text) }, { source: "en", target: "fr" }, NO_LIMITS),
  );
const piecesOf = (line, tags = TAGS, code = "en") => piecesToTranslate(read(line)[0], code, tags);

describe("a tagged source", () => {
  test("gets the model's tags, or none", () => {
    const line = `Stop. Open the ${tag("valves", "vanne")}.`;
    expect(piecesOf(line)).toEqual(["Stop. Open the [ valves = vanne ]."]);
    expect(piecesOf(line, null)).toEqual(["Stop. Open the valves."]);
  });

  test("keeps its blank lines, which the model is not asked about", () => {
    const segments = read("\ufeffOne\r\n \r\nTwo\r\n");
    expect(segments.map((segment) => piecesToTranslate(segment, "en", TAGS))).toEqual([["One"], [], ["Two"]]);
  });

  test("has its documents cut into sentences, but never inside a term", () => {
    expect(piecesOf(`Ask ${tag("St. Mary", "Sainte-Marie")} now. `.repeat(40))).toEqual(
      Array(40).fill("Ask [ St. Mary = Sainte-Marie ] now."),
    );
  });

  test("has an endless sentence cut short, and loses nothing", () => {
    const pieces = piecesOf(`打开${tag("阀门", "vanne")}，`.repeat(200), TAGS, "zh");
    expect(pieces.join("")).toBe("打开[ 阀门 = vanne ]，".repeat(200));
    expect(Math.max(...pieces.map((piece) => Buffer.byteLength(piece)))).toBeLessThanOrEqual(600);
  });

  test("is refused in another format", () => {
    expect(() => read('{"id": "1", "source": "One"}\n')).toThrow("--format tagged");
  });
});

test("a translation is one line, without the tags that the model copied", () => {
  expect(joinTranslations(["Une [ vanne ]", "a\n= b"], { text: "a = b" }, "fr", TAGS)).toBe("Une vanne a = b");
  expect(joinTranslations(["一。", "二。"], { text: "" }, "zh", null)).toBe("一。二。");
});

test("a tokenised sentence has the key of its original", () => {
  expect(sentenceKey("don 't go if aged < 19 .")).toBe(sentenceKey("Don’t go if aged &lt; 19."));
  expect(sentenceKey("aged 19")).not.toBe(sentenceKey("aged 18"));
});

test("every stretch of a corpus that is out of step is marked, and little else", () => {
  const sources = Array.from({ length: 1000 }, (_, index) => 20 + ((index * index * 7919) % 211));
  const isShifted = (index) => (index >= 100 && index < 200) || (index >= 700 && index < 750);
  const translations = sources.map((_, index) => Math.round(1.2 * sources[index + Number(isShifted(index))]));
  const wrong = astrayPairs({ sources, translations }).filter((isAstray, index) => isAstray !== isShifted(index));
  expect(wrong.length).toBeLessThan(10);
});
