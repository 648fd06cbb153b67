import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { NO_LIMITS } from "../../../../core/formats/files/limits.ts";
import { DEFAULT_TAGS, withTags } from "../../../../core/formats/texts/tagged-text.ts";
import { codes, lines, numbered, OUTPUTS, output, problem, problemsOf, TRANSLATIONS, whole } from "../examples.ts";

const inSample = (path) => new URL(`../../../../sample/${path}`, import.meta.url);
const linesIn = (path) => readFileSync(inSample(path), "utf8").trimEnd().split("\n");
const { testSet } = whole(lines(linesIn("testset.jsonl")));
const SOURCES = testSet.segments.map(({ source }) => source);
const FRENCH = linesIn("outputs/balanced.txt");
const read = (texts, source = testSet, options = {}) => output(lines(texts), source, options);

test.each(readdirSync(inSample("outputs")))("the sample's %s gets no warning", (name) => {
  expect(read(linesIn(`outputs/${name}`)).warnings).toEqual([]);
});

describe("length", () => {
  const padded = FRENCH.map((text) => text.repeat(5));

  test.each([
    ["every line five times", padded],
    ["ligatures on every line", FRENCH.map(() => "\uFDFA".repeat(20))],
    ["ligatures on one line", FRENCH.with(0, "\uFDFA".repeat(2000))],
    ["one endless line", FRENCH.with(0, "mot ".repeat(20_000))],
  ])("an output with %s is refused", (_, texts) => {
    expect(problemsOf(() => read(texts))).toEqual([problem("output_too_long", undefined, "times as long")]);
  });

  test.each(Object.entries(OUTPUTS))("it is refused in the format %s", (_, text) => {
    const long = TRANSLATIONS.reduce((all, each) => all.replace(each, each.repeat(100)), text);
    expect(codes(problemsOf(() => output(long)))).toEqual(["output_too_long"]);
  });

  test("offline, it only gets a warning", () => {
    expect(codes(read(padded, testSet, { limits: NO_LIMITS }).warnings)).toEqual(["output_too_long"]);
  });

  test("a system may loop on a few segments", () => {
    const looping = FRENCH.map((text, index) => (index % 25 ? text : text + " et le".repeat(2000)));
    expect(read(looping).warnings).toEqual([]);
  });

  test.each([
    ["Chinese", "关闭阀门。", "Please close the valve now.", 500],
    ["English into Tamil", "Close the valve.", "தயவுசெய்து அடைப்பிதழை இப்போது மூடவும்.", 500],
    ["a tiny test set", "OK", "Oui, je suis tout à fait d'accord.", 3],
    ["no source", "", "Fermez la vanne.", 500],
  ])("a wordy translation of %s is taken", (_, source, text, size) => {
    expect(read(Array(size).fill(text), numbered(Array(size).fill(source))).lines).toHaveLength(size);
  });
});

describe("term tags", () => {
  const tagged = (tags) =>
    SOURCES.map((source) => {
      const spans = Array.from(source.matchAll(/panel|roof/g), ({ 0: term, index }) => [index, index + term.length]);
      const constraints = spans.map((span) => ({ span, target: "le toit" }));
      return withTags(source, constraints, tags);
    });

  test.each([[DEFAULT_TAGS], [["ᚠ", "ᚢ", "ᚦ"]], [["<t>", "<as>", "</t>"]]])(
    "a source that is tagged with %j is refused, as a whole or in part",
    (tags) => {
      for (const texts of [tagged(tags), [...tagged(tags).slice(0, 10), ...FRENCH.slice(10)]]) {
        expect(problemsOf(() => read(texts))).toEqual([problem("leftover_tags", 1, tags[0])]);
      }
    },
  );

  test.each(["<trans_end>", "< term _ end >", "&lt;term_start&gt;", '<term src="roof" tgt="toit">'])(
    "one %s in a translation is refused",
    (tag) => {
      expect(problemsOf(() => read(FRENCH.with(6, `Le ${tag} toit.`)))).toEqual([problem("leftover_tags", 7)]);
    },
  );

  test("a tag that the source holds is text, and the other tags are not", () => {
    const source = numbered(["Write <term_start> first."]);
    expect(read(["Écrivez <term_start> d'abord."], source).warnings).toEqual([]);
    expect(codes(problemsOf(() => read(["Écrivez <term_end>."], source)))).toEqual(["leftover_tags"]);
  });

  test("words around a source that is kept are no tags", () => {
    expect(read(["« Start » ou non !"], numbered(["Start"])).warnings).toEqual([]);
  });
});

describe("order", () => {
  const warningOf = (texts, source) => read(texts, source).warnings.find(({ code }) => code === "misaligned")?.message;
  const startOf = (message) => Number(/From about line (\d+)/.exec(message)[1]);

  test.each([
    ["a skipped first line", [...FRENCH.slice(1), "Fin."], 1, "1 line too early"],
    ["an added heading", ["Voici la traduction :", ...FRENCH.slice(0, -1)], 1, "1 line too late"],
    ["two lines skipped in the middle", [...FRENCH.toSpliced(50, 2), "Fin.", "Fin."], 51, "2 lines too early"],
    ["a shifted stretch", FRENCH.toSpliced(30, 1).toSpliced(60, 0, FRENCH[30]), 31, "to line 6"],
    ["shuffled lines", FRENCH.map((_, index) => FRENCH[(37 * index + 11) % 100]), 1, "another order"],
    ["reversed lines", FRENCH.toReversed(), 1, "another order"],
    ["sorted lines", FRENCH.toSorted(), 1, "another order"],
    ["swapped documents", [...FRENCH.slice(0, 40), ...FRENCH.slice(70), ...FRENCH.slice(40, 70)], 41, "seem"],
  ])("an output with %s is warned of, from where it starts", (_, texts, start, words) => {
    const message = warningOf(texts);
    expect(message).toContain(words);
    expect(Math.abs(startOf(message) - start)).toBeLessThanOrEqual(3);
  });

  test("numbers tell the order of lines that are all as long", () => {
    const source = numbered(SOURCES.map((_, index) => `Order part ${1000 + index} today.`));
    const texts = SOURCES.map((_, index) => `Commandez la pièce ${1000 + index}.`);
    expect(warningOf(texts, source)).toBeUndefined();
    expect(warningOf([...texts.slice(1), texts[0]], source)).toContain("1 line too early");
  });

  test.each([
    ["cut short", (text) => text.slice(0, 12)],
    ["empty", () => ""],
    ["doubled", (text) => `${text} ${text}`],
  ])("a stretch of translations that are %s is not out of step", (_, spoil) => {
    expect(warningOf(FRENCH.map((text, index) => (index > 30 && index < 60 ? spoil(text) : text)))).toBeUndefined();
  });
});

test("an output that is half in the source's language is warned of", () => {
  const { warnings } = read(FRENCH.map((text, index) => (index % 2 ? text : SOURCES[index])));
  expect(warnings.find(({ code }) => code === "wrong_language").message).toMatch(
    /About [456]0% .* English, and not in French/,
  );
});
