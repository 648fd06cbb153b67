import { expect, test } from "vitest";
import { runThrough } from "../../../../core/base/steps.ts";
import { describeTestSet } from "../../../../core/formats/import-report.ts";
import { readOutput } from "../../../../core/formats/output.ts";
import { readTestSet } from "../../../../library/index.ts";
import { describeRealData, realFile } from "../../../real-data.ts";
import { matchersOf } from "../../languages.ts";
import { measureAll } from "../../scoring/fixtures.ts";

const data = (path) => realFile("data", path);
const reportOf = (read) => runThrough(describeTestSet(read, matchersOf(read.testSet.langs)));

describeRealData("published glossaries and term lists", () => {
  test.each(["f_en-fr_XX.csv", "g_en_fr-FR.csv"])("TICO-19's %s annotates its translation memory", (name) => {
    const memory = data("tico19/all.en-fr.tmx");
    const langs = { source: "en", target: "fr" };
    const report = reportOf(
      readTestSet({ langs, source: memory, references: [memory], terms: data(`tico19/${name}`) }),
    );
    expect(report.occurrences).toBeGreaterThan(report.droppedTerms.occurrences);
    expect(report.unattestedTerms.total).toBe(0);
    const warnings = report.warnings.filter(({ message }) => message.startsWith(name));
    expect(warnings.map(({ code }) => code)).not.toContain("incomplete_entries");
    expect(warnings).toContainEqual({ code: "columns_ignored", message: expect.stringMatching(/"(id|stringID)"/) });
  });

  test("WMT23's list gives every pair, and one occurrence where it lists one source word twice", () => {
    const [source, reference, terms] = ["de", "en", "term.proper"].map((ending) => data(`wmt23/deen.${ending}`));
    const read = readTestSet({ langs: { source: "de", target: "en" }, source, references: [reference], terms });
    expect(reportOf(read)).toMatchObject({ segments: 2963, occurrences: 11_364 - 77 });
    expect(
      read.testSet.segments.flatMap(({ terms }) => terms.flatMap(({ targets }) => targets)).length,
    ).toBeGreaterThan(11_350);
  });

  test.each([
    ["de", 94.0],
    ["lt", 90.3],
  ])("the Automotive Test Suite's term-aware output in %s is within 1.5 of %d", (target, published) => {
    const texts = data("ats/ats.tsv");
    const terms = data(`ats/ats.en-${target}.tagged`);
    const { testSet } = readTestSet({ langs: { source: "en", target }, source: texts, references: [texts], terms });
    const { lines } = readOutput(data(`ats/en-${target}.hyp.ats.${target}`), testSet);
    const [{ term_accuracy }] = measureAll(testSet, [lines], { metrics: ["term_accuracy"] }).scores;
    expect(Math.abs(term_accuracy - published)).toBeLessThanOrEqual(1.5);
  });
});
