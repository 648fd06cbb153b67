import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../../../core/base/refusal.ts";
import { runThrough } from "../../../../core/base/steps.ts";
import { describeTestSet } from "../../../../core/formats/import-report.ts";
import { parseLangs } from "../../../../core/language/codes.ts";
import { annotate } from "../../../../core/terms/annotate.ts";
import { matchersOf } from "../../languages.ts";
import { due, testSetOf } from "../../scoring/fixtures.ts";
import { GLOSSARIES, LISTS, ROWS, upload, withTermsFile } from "./examples.ts";

const check = (property) => fc.assert(property, { seed: 5, numRuns: 300 });
const phrase = (words, maxLength) =>
  fc.array(fc.constantFrom(...words), { minLength: 1, maxLength }).map((chosen) => chosen.join(" "));

const GERMAN = ["Motor", "Motoren", "Block", "Motorblock", "ABS", "abs", "Öl", "-"];
const ENGLISH = ["engine", "engines", "block", "oil", "brake", ","];
const row = fc.record({ source: phrase(GERMAN, 10), reference: phrase(ENGLISH, 10) });
const entries = fc.array(
  fc.tuple(phrase(GERMAN, 3), phrase(ENGLISH, 2)).map((pair) => due(...pair)),
  { maxLength: 10 },
);
const matchings = fc.constantFrom("exact", "inflected");
const annotated = (segment, glossary, matching) =>
  annotate(testSetOf([segment], "de-en"), () => glossary, { matchers: matchersOf(parseLangs("de-en"), matching) });

test("the reference has every occurrence that a glossary keeps", async () => {
  await check(
    fc.property(row, entries, matchings, (segment, glossary, matching) => {
      const { testSet, unannotated } = annotated(segment, glossary, matching);
      const read = { testSet, findings: unannotated, format: "text", warnings: [] };
      expect(runThrough(describeTestSet(read, matchersOf(read.testSet.langs, matching))).unattestedTerms.items).toEqual(
        [],
      );
    }),
  );
});

test("no occurrence lies inside another, and the order of the entries plays no part", async () => {
  const spansOf = ({ testSet }) => testSet.segments[0].terms.map(({ sourceSpan }) => sourceSpan);
  await check(
    fc.property(row, entries, matchings, (segment, glossary, matching) => {
      const spans = spansOf(annotated(segment, glossary, matching));
      expect(spans.slice(1).every(([start, end], index) => start > spans[index][0] && end > spans[index][1])).toBe(
        true,
      );
      expect(spansOf(annotated(segment, glossary.toReversed(), matching))).toEqual(spans);
    }),
  );
});

const withoutLines = (read) => ({
  ...read,
  warnings: read.warnings.map(({ message }) => message.replace(/line \d+/g, "line")),
});

test("any glossary reads the same in every format", async () => {
  const term = phrase(["valve", "vanne", "oil", "seal", '"', ",", ";", "<a>", "&amp;", "{", "\\", "阀", "😀"], 3);
  await check(
    fc.property(fc.array(fc.tuple(term, term), { minLength: 1, maxLength: 4 }), (rows) => {
      const [first, ...others] = Object.values(GLOSSARIES).map((write) => withoutLines(withTermsFile(write(rows))));
      for (const other of others) expect(other).toEqual(first);
    }),
  );
});

const SAMPLES = [...Object.entries(GLOSSARIES).map(([name, write]) => [name, write(ROWS)]), ...Object.entries(LISTS)];

test.each(SAMPLES)("a damaged %s file gives a result or a refusal", async (_, content) => {
  const { bytes } = upload(content);
  const inserted = fc.array(fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('<>/"\\[]{},;|\t\n'))), {
    maxLength: 4,
  });
  await check(
    fc.property(fc.nat(bytes.length), fc.nat(12), inserted, (at, removed, added) => {
      const damaged = Uint8Array.from([...bytes].toSpliced(at, removed, ...added));
      try {
        expect(withTermsFile(damaged).testSet.segments).toHaveLength(3);
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
      }
    }),
  );
});
