import { expect } from "vitest";
import { Refusal } from "../../../core/base/refusal.ts";
import { readOutput } from "../../../core/formats/output.ts";
import { readTestSet } from "../../../library/index.ts";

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

const DOCUMENTS = [...Map.groupBy(NAMES.keys(), (index) => NAMES[index].doc)];

/** A part is its opening tag and its texts, where null leaves a segment out. The first segments are on lines 5 and 6. */
export function wmtXml(...parts) {
  const partOf = ([tag, texts], indices) => [
    `<${tag}><p>`,
    ...indices.flatMap((index) => (texts[index] === null ? [] : `<seg id="${NAMES[index].id}">${texts[index]}</seg>`)),
    `</p></${tag.split(" ")[0]}>`,
  ];
  const documents = DOCUMENTS.flatMap(([doc, indices]) => [
    `<doc id="${doc}">`,
    ...parts.flatMap((part) => partOf(part, indices)),
    "</doc>",
  ]);
  return lines(['<?xml version="1.0" encoding="utf-8"?>', '<dataset id="pumps">', ...documents, "</dataset>"]);
}

export const PAIRS = SOURCES.map((en, index) => ({ en, fr: REFERENCES[index] }));

/** Each unit takes one line, and the first is on line 3. */
export function tmx(units) {
  const variantOf = ([language, text]) => `<tuv xml:lang="${language}"><seg>${text}</seg></tuv>`;
  return lines([
    '<?xml version="1.0" encoding="utf-8"?>',
    '<tmx version="1.4"><header srclang="en"/><body>',
    ...units.map((unit) => `<tu>${Object.entries(unit).map(variantOf).join("")}</tu>`),
    "</body></tmx>",
  ]);
}

export function wmt26(references, fields = {}, terms = [[], [], []]) {
  const paragraphAt = (index) => {
    const texts = { source: SOURCES[index], reference: references[index] };
    return { ...texts, segments: [{ ...texts, terms: terms[index] }] };
  };
  const documents = DOCUMENTS.map(([document_id, indices]) => ({ document_id, paragraphs: indices.map(paragraphAt) }));
  const json = { source_lang: "en", target_lang: "fr", paragraph_delimiter: "\n", documents, ...fields };
  return `${JSON.stringify(json, null, 2)}\n`;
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
  xml: wmtXml(['hyp system="a" lang="fr"', TRANSLATIONS]),
  wmt26: `${JSON.stringify([TRANSLATIONS.slice(0, 2).join("\n"), TRANSLATIONS[2]], null, 2)}\n`,
};

/** The same texts in every format that holds a source and its references in one file. */
export const WHOLE_TEST_SETS = {
  jsonl: jsonl(TEST_SET.segments),
  tsv: lines(["en\tfr", ...PAIRS.map(({ en, fr }) => `${en}\t${fr}`)]),
  tmx: tmx(PAIRS),
  xml: wmtXml(['src lang="en"', SOURCES], ['ref lang="fr" translator="A"', REFERENCES]),
  wmt25: jsonl(PAIRS.map((pair) => ({ ...pair, proper: {} }))),
  wmt26: wmt26(REFERENCES),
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
