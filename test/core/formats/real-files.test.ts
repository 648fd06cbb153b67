import { globSync } from "node:fs";
import { expect, test } from "vitest";
import { readOutput } from "../../../core/formats/output.ts";
import { writeTestSet } from "../../../core/formats/termboard-jsonl.ts";
import { readTestSet } from "../../../core/formats/test-set.ts";
import { describeRealData, realFile, realPath } from "../../real-data.ts";
import { codes, file, langs, lines, output, problemsOf } from "./examples.ts";

const reloaded = (testSet) => readTestSet({ langs: testSet.langs, testset: file(writeTestSet(testSet)) }).testSet;

describeRealData("TICO-19", () => {
  const tico = (name) => realFile("data", "tico19", name);
  const { testSet, warnings } = readTestSet({
    langs,
    source: tico("dev.en-fr.en.sgm"),
    references: [tico("dev.en-fr.fr.sgm")],
  });
  const fairseq = readOutput(tico("fairseq.sgm"), testSet);

  test("has 971 segments, 13 documents and 901 occurrences, each with both spans", () => {
    expect(testSet.segments).toHaveLength(971);
    expect(new Set(testSet.segments.map(({ doc }) => doc)).size).toBe(13);
    expect(
      testSet.segments.flatMap(({ terms }) => terms).filter((term) => term.sourceSpan && term.referenceSpan),
    ).toHaveLength(901);
    expect(warnings).toEqual([]);
  });

  test("loads back unchanged", () => {
    expect(reloaded(testSet)).toStrictEqual(testSet);
  });

  test("warns Fairseq of its doubly escaped entity, and not of a tokenization that the source shares", () => {
    expect(codes(fairseq.warnings)).toEqual(["html_entities"]);
  });

  test.each([100, 500, 900])("finds a line skipped at index %i, though a blank line makes up the count", (index) => {
    const [{ message }] = problemsOf(() => output(lines([...fairseq.lines.toSpliced(index, 1), ""]), testSet));
    expect(Math.abs(Number(/near line (\d+)/.exec(message)[1]) - (index + 1))).toBeLessThanOrEqual(3);
  });
});

describeRealData("WMT25 track 1", () => {
  const folder = ["data", "wmt25", "ranking"];
  const testSets = ["de", "es"].map((target) => {
    const testset = realFile(...folder, `references/track1/full_data.en${target}.jsonl`);
    return readTestSet({ langs: { source: "en", target }, testset }).testSet;
  });

  test("has three conditions, and loads back unchanged", () => {
    for (const testSet of testSets) {
      expect(testSet.conditions.map(({ name }) => name)).toEqual(["proper", "random", "noterm"]);
      expect(reloaded(testSet)).toStrictEqual(testSet);
    }
  });

  test("gives the translations of all 113 submissions exactly as they were sent", () => {
    const paths = globSync("submissions/track1/*/*.jsonl", { cwd: realPath(...folder) });
    expect(paths).toHaveLength(113);
    for (const path of paths) {
      const testSet = testSets.find(({ langs: { target } }) => path.includes(`.en${target}.`));
      const submission = realFile(...folder, path);
      const rows = submission.bytes.toString().trim().split("\n");
      expect(readOutput(submission, testSet).lines).toEqual(rows.map((row) => JSON.parse(row)[testSet.langs.target]));
    }
  });

  test("refuses an output for the other language pair", () => {
    const spanish = realFile(...folder, "submissions/track1/tower/tower.enes.proper.jsonl");
    expect(problemsOf(() => readOutput(spanish, testSets[0]))[0].message).toContain("another language");
  });
});
