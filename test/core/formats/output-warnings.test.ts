import { expect, test } from "vitest";
import { codes, lines, numbered, output, SOURCES, TRANSLATIONS } from "./examples.ts";

const warningsFor = (texts, sources = SOURCES) => codes(output(lines(texts), numbered(sources)).warnings);
const tokenize = (text) => text.replace(".", " .");
const lower = (text) => text.toLowerCase();

test.each([
  ["tokenized", TRANSLATIONS.map(tokenize)],
  ["lowercased", TRANSLATIONS.map(lower)],
  ["html_entities", TRANSLATIONS.with(1, "L&apos;eau coule.")],
  ["subword_markers", TRANSLATIONS.with(1, "La pom@@ pe fuit.")],
  ["subword_markers", TRANSLATIONS.with(1, "▁La ▁pompe")],
  ["think_blocks", TRANSLATIONS.with(1, "<think>A pump.</think> La pompe.")],
  ["decomposed_accents", TRANSLATIONS.map((text) => text.normalize("NFD"))],
  ["decomposed_accents", TRANSLATIONS.with(1, "펌프".normalize("NFD"))],
  ["terminal_codes", TRANSLATIONS.with(1, "\u001b[32mLa pompe.")],
  ["empty_segments", TRANSLATIONS.with(1, " ")],
  ["source_copy", SOURCES],
])("an output gets the warning %s, and is still read as it was sent", (code, texts) => {
  const read = output(lines(texts));
  expect(codes(read.warnings)).toEqual([code]);
  expect(read.lines).toEqual(texts);
});

test("a warning says how many segments show the flaw, and which", () => {
  const [{ message }] = output(lines(["Un &amp; deux", "Trois", "Quatre &lt;"])).warnings;
  expect(message).toContain("2 segments (1, 3)");
});

test("what the source has too gets no warning", () => {
  const prepare = (text) => `${lower(tokenize(text))} &amp;`;
  expect(warningsFor(TRANSLATIONS.map(prepare), SOURCES.map(prepare))).toEqual([]);
});

test.each([
  ["French spacing", ["Vraiment ?", "Oui : non !", "Un ; deux"]],
  ["a script without capitals", ["关闭阀门。", "泵很吵。", "检查阀门。"]],
  ["Georgian", ["დახურეთ სარქველი.", "ტუმბო ხმაურობს.", "შეამოწმეთ სარქველი."]],
  ["marks that have no composed form", ["पंप तेज़ है।", "Ẹ\u0301 pa á.", "ปิดวาล์ว"]],
  ["one line that is left in English", TRANSLATIONS.with(0, SOURCES[0])],
])("%s gets no warning", (_, texts) => {
  expect(warningsFor(texts)).toEqual([]);
});
