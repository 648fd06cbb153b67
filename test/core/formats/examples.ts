import { expect } from "vitest";
import { readOutput } from "../../../core/formats/output.ts";
import { readTestSet } from "../../../core/formats/test-set.ts";
import { Refusal } from "../../../core/refusal.ts";

export const langs = { source: "en", target: "fr" };

export const SOURCES = ["Close the valve.", "The pump is noisy.", "Check the valve and the seal."];
export const REFERENCES = ["Fermez la vanne.", "La pompe est bruyante.", "Vérifiez la vanne et le joint."];
export const TRANSLATIONS = ["Fermez le clapet.", "La pompe fait du bruit.", "Contrôlez la vanne et le joint."];

export const file = (text, name = "upload") => ({ name, bytes: new TextEncoder().encode(text) });
export const lines = (items) => `${items.join("\n")}\n`;
export const jsonl = (objects) => lines(objects.map((object) => JSON.stringify(object)));

const NAMES = [
  { doc: "manual", id: "1" },
  { doc: "manual", id: "2" },
  { doc: "leaflet", id: "1" },
];

/** Each text gets a `<doc>` of its own, so the segments are on lines 3, 6 and 9. */
export function sgml(set, texts, names = NAMES) {
  const documents = texts.flatMap((text, index) => [
    `<doc docid="${names[index].doc}">`,
    `<seg id="${names[index].id}">${text}</seg>`,
    "</doc>",
  ]);
  return lines([`<${set} srclang="any">`, ...documents, `</${set}>`]);
}

export const TEST_SET = {
  langs,
  segments: NAMES.map((name, index) => ({
    ...name,
    source: SOURCES[index],
    references: [REFERENCES[index]],
    terms: [],
  })),
  conditions: [{ name: "default", handout: [[], [], []] }],
};

/** The same translations in every format of output. */
export const OUTPUTS = {
  text: lines(TRANSLATIONS),
  sgml: sgml("tstset", TRANSLATIONS),
  wmt25: jsonl(TRANSLATIONS.map((fr, index) => ({ en: SOURCES[index], fr }))),
  jsonl: jsonl(TRANSLATIONS.map((translation, index) => ({ ...NAMES[index], source: SOURCES[index], translation }))),
};

/** A source whose segments are only numbered, as plain text gives. */
export const numbered = (sources) => ({
  langs,
  segments: sources.map((source, index) => ({ id: String(index + 1), doc: "all", source })),
  conditions: [{ name: "default", handout: sources.map(() => []) }],
});

export const output = (text, source = TEST_SET, options = {}) => readOutput(file(text), source, options);
export const whole = (text, options = {}) => readTestSet({ langs, testset: file(text) }, options);
export const codes = (items) => items.map(({ code }) => code);

export function problemsOf(read) {
  try {
    read();
  } catch (error) {
    if (error instanceof Refusal) return error.problems;
    throw error;
  }
  return expect.unreachable("The input was accepted.");
}

export const problem = (code, line, words = "") => ({
  code,
  file: "upload",
  line,
  message: expect.stringContaining(words),
});
