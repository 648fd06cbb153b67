import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../../core/base/refusal.ts";
import { readOutput } from "../../../core/formats/output.ts";
import { writeSource } from "../../../core/formats/source-export.ts";
import { writeTestSet } from "../../../core/formats/texts/termboard-jsonl.ts";
import { parseLangs } from "../../../core/language/codes.ts";
import { readTestSet } from "../../../library/index.ts";
import { languageOf } from "../languages.ts";
import { file, jsonl, langs, OUTPUTS, output, REFERENCES, sgml, TEST_SET, WHOLE_TEST_SETS, whole } from "./examples.ts";

const check = (numRuns, ...parts) => fc.assert(fc.property(...parts), { seed: 2026, numRuns });

const AWKWARD = [
  ..."<>&|\"'\\{}[],:=/ \t\n\r\u2028\uFEFF",
  "😀",
  "é",
  "e\u0301",
  "__proto__",
  "&amp;",
  "</seg>",
  "valve",
];
const text = fc.string({ unit: fc.oneof(fc.constantFrom(...AWKWARD), fc.stringMatching(/^[a-z]$/)), maxLength: 12 });
const name = text.map((value) => value.trim()).filter(Boolean);
const few = (item, minLength = 0) => fc.array(item, { minLength, maxLength: 3 });
const exactly = (length, item) => fc.array(item, { minLength: length, maxLength: length });
const plain = (model, requiredKeys = Object.keys(model)) => fc.record(model, { requiredKeys, noNullPrototype: true });

const handoutTerm = plain({ source: name, targets: few(name, 1) });
const spanIn = ({ length }) =>
  fc.nat(length - 1).chain((start) => fc.tuple(fc.constant(start), fc.integer({ min: start + 1, max: length })));
const occurrenceIn = (source, reference) =>
  handoutTerm.chain((term) =>
    plain(
      {
        preferred: fc.constantFrom(...term.targets),
        ...(source && { sourceSpan: spanIn(source) }),
        ...(reference && { referenceSpan: spanIn(reference) }),
      },
      [],
    ).map((extras) => ({ ...term, ...extras })),
  );
const segmentWith = (referenceCount) =>
  plain({
    id: name,
    doc: fc.oneof(name, fc.constant("all")),
    source: text,
    references: exactly(referenceCount, text),
  }).chain((segment) =>
    few(occurrenceIn(segment.source, segment.references[0])).map((terms) => ({ ...segment, terms })),
  );
const testSets = fc
  .integer({ min: 1, max: 2 })
  .chain((count) =>
    fc.uniqueArray(segmentWith(count), { minLength: 1, maxLength: 4, selector: ({ doc, id }) => `${doc}\0${id}` }),
  )
  .chain((segments) => {
    const condition = plain({
      name: fc.oneof(name, fc.constant("default")),
      handout: exactly(segments.length, few(handoutTerm)),
    });
    const conditions = fc.uniqueArray(condition, { minLength: 1, maxLength: 3, selector: (each) => each.name });
    return plain({ langs: fc.constant(langs), segments: fc.constant(segments), conditions });
  });

test("any test set loads back unchanged from Termboard JSONL", async () => {
  await check(300, testSets, (testSet) => {
    expect(whole(writeTestSet(testSet)).testSet).toStrictEqual(testSet);
  });
});

test("a source in SGML is an output once it is renamed", async () => {
  const squeeze = (value) => value.replace(/\s/g, "");
  await check(300, testSets, (testSet) => {
    const answer = writeSource(
      testSet,
      languageOf(testSet.langs.source),
      testSet.conditions[0],
      "sgml",
    ).text.replaceAll("srcset", "tstset");
    expect(output(answer, testSet).lines.map(squeeze)).toEqual(testSet.segments.map(({ source }) => squeeze(source)));
  });
});

test.each([
  ["jsonl", "translation"],
  ["wmt25", "fr"],
])("a source in %s is an output once each line has %s", async (format, key) => {
  await check(150, testSets, (testSet) => {
    const translations = testSet.segments.map(({ references }) => references[0]);
    const rows = writeSource(testSet, languageOf(testSet.langs.source), testSet.conditions[0], format)
      .text.trimEnd()
      .split("\n");
    const answer = jsonl(rows.map((row, index) => ({ ...JSON.parse(row), [key]: translations[index] })));
    expect(output(answer, testSet)).toMatchObject({ lines: translations, format });
  });
});

const SAMPLES = [
  ...Object.values(OUTPUTS),
  ...Object.values(WHOLE_TEST_SETS),
  sgml("refset", REFERENCES).replaceAll("vanne", '<term src="valve" tgt="vanne|clapet"> vanne </term>'),
  jsonl(REFERENCES.map((fr) => ({ en: "valve", fr, proper: { valve: "vanne" }, noterm: {} }))),
  jsonl(
    TEST_SET.segments.map((segment) => ({
      ...segment,
      terms: [{ source: "valve", targets: ["vanne"], preferred: "vanne", referenceSpan: [1, 4] }],
      conditions: [{ name: "a", terms: [] }],
    })),
  ),
];
const insertion = fc.constantFrom(
  "",
  ...AWKWARD,
  "null",
  "[]",
  "{}",
  "<term>",
  "</term>",
  "<seg>",
  "<seg/>",
  "<!--",
  "&#0;",
  "\\ud800",
);
const damaged = fc
  .tuple(fc.constantFrom(...SAMPLES), few(fc.tuple(fc.noBias(fc.nat(1000)), fc.nat(12), insertion)))
  .map(([sample, edits]) =>
    edits.reduce(
      (now, [at, cut, added]) => now.slice(0, at % now.length) + added + now.slice((at % now.length) + cut),
      sample,
    ),
  );
const anyField = fc.dictionary(
  fc.constantFrom("id", "source", "references", "terms", "conditions", "en", "fr", "proper"),
  fc.jsonValue(),
);
const anyFile = fc.oneof(
  { weight: 6, arbitrary: damaged.map((value) => file(value)) },
  few(anyField).map((rows) => file(jsonl(rows))),
  fc.uint8Array().map((bytes) => ({ name: "upload", bytes })),
);

function resultOrNothing(read) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    expect(error.problems.length).toBeGreaterThan(0);
    return undefined;
  }
}

test("any bytes give a translation for each segment, or a refusal", async () => {
  await check(3000, anyFile, (upload) => {
    const read = resultOrNothing(() => readOutput(upload, TEST_SET));
    if (read) expect(read.lines).toEqual(Array(3).fill(expect.any(String)));
  });
});

test("any bytes give a test set that loads back unchanged, or a refusal", async () => {
  const files = fc.oneof(
    plain({ testset: anyFile }),
    plain({ source: anyFile, references: few(anyFile, 1), docs: anyFile }, ["references"]),
  );
  await check(3000, files, (given) => {
    const read = resultOrNothing(() => readTestSet({ langs, ...given }));
    if (read) expect(whole(writeTestSet(read.testSet)).testSet).toStrictEqual(read.testSet);
  });
});

test("any text gives two language codes, or a refusal", async () => {
  await check(1000, fc.oneof(fc.string(), fc.stringMatching(/^[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{2,4}){1,3}$/)), (value) => {
    const pair = resultOrNothing(() => parseLangs(value));
    if (pair) expect(`${pair.source} ${pair.target}`).toMatch(/^[a-z]{2,3} [a-z]{2,3}$/);
  });
});
