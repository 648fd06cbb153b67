import { expect, test } from "vitest";
import { readOutput } from "../../../../core/formats/output.ts";
import { readTestSet } from "../../../../library/index.ts";
import {
  codes,
  file,
  langs,
  lines,
  numbered,
  output,
  problem,
  problemsOf,
  REFERENCES,
  SOURCES,
  TRANSLATIONS,
  whole,
} from "../examples.ts";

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

const ONE = numbered(["A sentence."]);
const garble = (text) => new TextDecoder("windows-1252").decode(file(text).bytes);

test.each([
  ["windows-1252", "Die Tür ist größer."],
  ["windows-1252", "Il n’y a rien."],
  ["latin1", "关闭阀门。"],
  ["iso-8859-15", "Voilà."],
  ["windows-1250", "Zamknij zawór, proszę."],
  ["windows-1251", "Закройте клапан."],
])("UTF-8 that is read as %s is refused: %s", (encoding, text) => {
  expect(problemsOf(() => output(text, ONE, { encoding }))).toEqual([problem("wrong_encoding", 1, "is UTF-8")]);
});

test.each([
  ["windows-1252", [0x53, 0x70, 0x61, 0xdf, 0x85], "Spaß…"],
  ["windows-1252", [0x43, 0x41, 0x46, 0xc9, 0xae], "CAFÉ®"],
  ["windows-1252", [0xab, 0xa0, 0x54, 0x68, 0xe9, 0xa0, 0xbb], "«\u00a0Thé\u00a0»"],
  ["windows-1251", [0xc2, 0xb8, 0xe4, 0xf0, 0xe0], "Вёдра"],
  ["shift_jis", [0x95, 0xd9], "弁"],
  ["gbk", [0xc4, 0xa3], "模"],
  ["windows-1252", [0x4f, 0x6b], "Ok"],
])("a file that is in %s is read, and gets no warning (%j)", (encoding, bytes, text) => {
  const read = readOutput({ name: "upload", bytes: Uint8Array.from(bytes) }, ONE, { encoding });
  expect(read).toMatchObject({ lines: [text], warnings: [] });
});

test("a test set and a glossary are refused in the same way", () => {
  const options = { encoding: "windows-1252" };
  const texts = { langs, source: file(lines(SOURCES)), references: [file(lines(REFERENCES))] };
  expect(problemsOf(() => readTestSet(texts, options))).toEqual([problem("wrong_encoding", 3)]);
  const terms = file("en,fr\nvalve,vanne\nseal,étanchéité\n");
  expect(problemsOf(() => readTestSet({ ...texts, terms }, options))).toEqual([problem("wrong_encoding", 3)]);
});

test("text that was garbled before it was saved gets a warning, in an output and in a reference", () => {
  expect(codes(output(garble("Vérifiez l’eau."), ONE).warnings)).toEqual(["garbled_text"]);
  const segment = { source: "Check.", references: [garble("Vérifiez.")] };
  expect(codes(whole(JSON.stringify(segment)).warnings)).toEqual(["garbled_references"]);
});
