import { expect, test } from "vitest";
import { readOutput } from "../../../core/formats/output.ts";
import { readTestSet } from "../../../core/index.ts";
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
  whole,
} from "./examples.ts";

const ONE = numbered(["A sentence."]);
const garble = (text) => new TextDecoder("windows-1252").decode(file(text).bytes);

test.each([
  ["windows-1252", "Die Tür ist größer."],
  ["windows-1252", "Il n’y a rien."],
  ["windows-1252", "\uFEFFPlain."],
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
