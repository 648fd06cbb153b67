import { globSync } from "node:fs";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { runThrough } from "../../../core/base/steps.ts";
import { readOutput } from "../../../core/formats/output.ts";
import { listOutputs } from "../../../core/formats/output-zip.ts";
import { writeTestSet } from "../../../core/formats/texts/termboard-jsonl.ts";
import { joinYears } from "../../../core/formats/years.ts";
import { createScorer, readTestSet } from "../../../library/index.ts";
import { describeRealData, realFile, realJson, realPath } from "../../real-data.ts";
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

  test("gives the translations of all 113 submissions as they were sent, and tells those in Russian", () => {
    const paths = globSync("submissions/track1/*/*.jsonl", { cwd: realPath(...folder) });
    expect(paths).toHaveLength(113);
    for (const path of paths) {
      const testSet = testSets.find(({ langs: { target } }) => path.includes(`.en${target}.`));
      const submission = realFile(...folder, path);
      const rows = submission.bytes.toString().trim().split("\n");
      const read = readOutput(submission, testSet);
      expect(read.lines).toEqual(rows.map((row) => JSON.parse(row)[testSet.langs.target]));
      const grave = codes(read.warnings).filter((code) => ["wrong_language", "misaligned"].includes(code));
      expect(grave, path).toEqual(path.includes("TranssionMT") ? ["wrong_language"] : []);
    }
  });

  test("refuses an output for the other language pair", () => {
    const spanish = realFile(...folder, "submissions/track1/tower/tower.enes.proper.jsonl");
    expect(problemsOf(() => readOutput(spanish, testSets[0]))[0].message).toContain("another language");
  });
});

describeRealData("WMT25 track 2", () => {
  const folder = "data/wmt25/ranking";
  const enzh = { source: "en", target: "zh" };
  const year = (number) => realFile(folder, `references/track2/full_data_${number}.jsonl`);
  const paths = globSync("submissions/track2/*/*.jsonl", { cwd: realPath(folder) });

  test("gives sacreBLEU's scores for 2015, and the official order of the first three on terms", () => {
    const { testSet } = readTestSet({ langs: enzh, testset: year(2015) });
    const files = paths.filter((path) => path.includes(".2015.")).map((path) => realFile(folder, path));
    const metrics = ["bleu", "chrf", "chrfpp", "term_accuracy"];
    const scorer = createScorer(testSet, { matching: "inflected", tokenizer: "zh" }, { metrics });
    const measured = runThrough(scorer.measure(files.map((each) => readOutput(each, testSet).lines)));
    const results = files.map(({ name }, index) => ({ name, ...scorer.scores(measured[index]) }));
    const expected = realJson("expected/wmt25.json");
    expect(results).toHaveLength(12);
    for (const result of results) {
      for (const id of metrics.slice(0, 3)) expect(result[id]).toBeCloseTo(expected[result.name][id], 6);
    }
    const order = results
      .filter(({ name }) => name.includes(".proper."))
      .sort((a, b) => b.term_accuracy - a.term_accuracy);
    expect(order.slice(0, 3).map(({ name }) => name.split(".")[0])).toEqual(["MeGuMa", "Erlendur", "CommandA_MT"]);
  });

  test("tells Chinese documents that are out of step, or shuffled", () => {
    const { testSet } = readTestSet({ langs: enzh, testset: joinYears([year(2015), year(2017)]) });
    const texts = testSet.segments.map(({ references }) => references[0].replaceAll("\n", " "));
    const orders = [texts, [...texts.slice(1), texts[0]], texts.map((_, index) => texts[(7 * index) % texts.length])];
    const warned = orders.map((order) => codes(output(lines(order), testSet).warnings).includes("misaligned"));
    expect(warned).toEqual([false, true, true]);
  });

  test("joins its years, loads back unchanged, and takes all 24 submissions from one zip", () => {
    const { testSet } = readTestSet({ langs: enzh, testset: joinYears([year(2017), year(2015)]) });
    expect(JSON.stringify(reloaded(testSet))).toBe(JSON.stringify(testSet));
    const bytes = zipSync(Object.fromEntries(paths.map((path) => [path, realFile(folder, path).bytes])), { level: 1 });
    const targets = [
      { slug: "en-zh", langs: enzh, conditions: testSet.conditions.map(({ name }) => name), hasYears: true },
    ];
    const entries = listOutputs({ name: "all.zip", bytes }, targets);
    expect(entries.map((entry) => readOutput(entry.unpack(), testSet).lines.length)).toEqual(Array(12).fill(19));
  });
});

describeRealData("parallel text", () => {
  const read = (target, source, reference = source, langs = { source: "en", target }) =>
    readTestSet({ langs, source: realFile("data", source), references: [realFile("data", reference)] });

  test("TICO-19's translation memory has 3,071 segments", () => {
    const { testSet } = read("fr", "tico19/all.en-fr.tmx");
    expect(testSet.segments).toHaveLength(3071);
    expect(reloaded(testSet)).toStrictEqual(testSet);
  });

  test.each([
    ["de", 1],
    ["lt", 3],
  ])("the Automotive Test Suite into %s keeps its quotes, and takes both outputs", (target, column) => {
    const { testSet } = read(target, "ats/ats.tsv");
    const rows = realFile("data/ats/ats.tsv").bytes.toString().trimEnd().split(/\r?\n/).slice(1);
    expect(testSet.segments.map(({ references }) => references[0])).toEqual(rows.map((row) => row.split("\t")[column]));
    for (const system of ["ats", "baseline"]) {
      expect(readOutput(realFile(`data/ats/en-${target}.hyp.${system}.${target}`), testSet).lines).toHaveLength(766);
    }
  });

  test("WMT23 has 2,963 segments, of which the last has no newline", () => {
    const { testSet } = read("en", "wmt23/deen.de", "wmt23/deen.en", { source: "de", target: "en" });
    expect(testSet.segments).toHaveLength(2963);
  });

  test("WMT24's documents group its paragraphs", () => {
    const [reference, docs] = ["reference.txt", "documents.tsv"].map((name) => realFile("data/wmt24-en-ja", name));
    const { testSet } = readTestSet({ langs: { source: "en", target: "ja" }, references: [reference], docs });
    const rows = docs.bytes.toString().trimEnd().split("\n");
    expect(testSet.segments.map(({ doc }) => doc)).toEqual(rows.map((row) => row.split("\t")[1]));
  });

  test.each(["GPT-4", "IKUN-C", "NTTSU"])("WMT24 takes the 998 paragraphs of %s", (system) => {
    const { testSet } = read("ja", "wmt24-en-ja/source.txt", "wmt24-en-ja/reference.txt");
    expect(readOutput(realFile(`data/wmt24-en-ja/systems/${system}.txt`), testSet).lines).toHaveLength(998);
  });
});

describeRealData("WMT XML", () => {
  const sample = (name) => realFile("data/wmt-xml", name);
  const { testSet } = readTestSet({ langs: { source: "en", target: "ha" }, testset: sample("sample-src-ref.xml") });

  test("scores 1,000 segments, and hands out the five of its test suite too", () => {
    expect([testSet.segments.length, testSet.unscored.length]).toEqual([1000, 5]);
    expect(reloaded(testSet)).toStrictEqual(testSet);
  });

  test("gives the same translations wrapped and unwrapped", () => {
    expect(readOutput(sample("sample-hyp.xml"), testSet).lines).toEqual(
      readOutput(sample("sample-hyp.ha"), testSet).lines,
    );
  });
});
