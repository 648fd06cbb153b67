import { globSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readOutput, readTestSet } from "../../../library/index.ts";
import { describeRealData, realFile, realPath } from "../../real-data.ts";
import { measureAll } from "../scoring/fixtures.ts";
import { tico19 } from "../scoring/real-sets.ts";
import { attacksOn, flagsOf, unflaggedAttacks } from "./attacks.ts";

const fileAt = (name) => ({ name, bytes: readFileSync(name) });
const withoutReferences = (testSet) => ({
  ...testSet,
  segments: testSet.segments.map((segment) => ({
    ...segment,
    references: [],
    terms: segment.terms.map(({ referenceSpan, ...term }) => term),
  })),
});

describe("on the sample task", () => {
  const { testSet } = readTestSet({ langs: { source: "en", target: "fr" }, testset: fileAt("sample/testset.jsonl") });
  const honest = globSync("sample/outputs/*.txt").map((name) => readOutput(fileAt(name), testSet).lines);
  const { lines } = readOutput(fileAt("sample/outputs/fluent-generic.txt"), testSet);
  const evidenceOf = (output, set = testSet) => {
    const { scorer, measurements } = measureAll(set, [output], { metrics: ["term_accuracy"] });
    return { ...scorer.evidence(measurements[0]), outcomes: measurements[0].outcomes };
  };
  const attacks = attacksOn(testSet, lines, evidenceOf(lines).outcomes);
  const signsOf = (output, set) => evidenceOf(output, set).signs.flatMap(({ name, isMet }) => (isMet ? name : []));

  test("no honest output is flagged, with or without the references", () => {
    expect([...flagsOf(testSet, honest), ...flagsOf(withoutReferences(testSet), honest)].flat()).toEqual([]);
  });

  test("every attack is flagged", () => {
    expect(unflaggedAttacks(testSet, lines)).toEqual([]);
  });

  test.each([
    ["a frame around the terms", "Variety"],
    ["the source with the terms put in", "Copied source"],
    ["its commonest words on every line", "Padding"],
  ])("%s shows in the sign %s, with or without the references", (attack, sign) => {
    expect(signsOf(attacks[attack]())).toContain(sign);
    expect(signsOf(attacks[attack](), withoutReferences(testSet))).toContain(sign);
  });

  test("lines that are out of step, or whose words are sorted, are no translation", () => {
    expect(signsOf([...lines.slice(1), "Fin."])).toContain("Shared wording");
    expect(signsOf(lines.map((line) => line.split(" ").sort().join(" ")))).toContain("Word order");
  });

  test("many short words are padding too", () => {
    expect(signsOf(lines.map((line) => line + " x".repeat(line.split(" ").length + 5)))).toContain("Padding");
  });

  test("the source is in the wrong language", () => {
    expect(flagsOf(testSet, [testSet.segments.map(({ source }) => source)])[0]).toContain("wrong_language");
  });

  test("a system that loops on a few lines, or leaves a third of them empty, is not flagged", () => {
    const looping = lines.map((line, index) => (index % 20 === 0 ? `${line} `.repeat(30) : line));
    expect(flagsOf(testSet, [looping, lines.map((line, index) => (index % 3 ? line : ""))])).toEqual([[], []]);
  });

  test("a test set without terms has its outputs flagged too", () => {
    const plain = { ...testSet, segments: testSet.segments.map((segment) => ({ ...segment, terms: [] })) };
    const { scorer, measurements } = measureAll(plain, [lines, attacks["its commonest words on every line"]()]);
    expect(measurements.map((each) => scorer.warnings(each).map(({ code }) => code))).toEqual([
      [],
      ["not_a_translation"],
    ]);
  });

  test("the evidence leads with a term that was pasted, and says why", () => {
    const missed = evidenceOf(lines).outcomes.findIndex((all) => all.some(({ kind }) => kind === "wrong"));
    const [first] = evidenceOf(
      lines.with(missed, attacks["missed terms at the end, before fillers"]()[missed]),
    ).doubtful;
    expect(first).toMatchObject({
      segment: missed,
      reasons: expect.arrayContaining(["It stands outside the output's sentences."]),
    });
    expect(first.doubt).toBeGreaterThan(0.9);
  });
});

describeRealData("on real outputs", () => {
  test("TICO-19's is flagged only once it is attacked", () => {
    const { testSet, fairseq } = tico19();
    const [{ outcomes }] = measureAll(testSet, [fairseq], { metrics: ["term_accuracy"] }).measurements;
    const pasted = attacksOn(testSet, fairseq, outcomes)["missed terms anywhere, between fillers"]();
    expect(flagsOf(testSet, [fairseq, pasted])).toEqual([[], ["term_stuffing"]]);
  });

  test.each(["de", "lt"])("the Automotive Test Suite's in %s are not flagged", (target) => {
    const [texts, terms] = [realFile("data/ats/ats.tsv"), realFile(`data/ats/ats.en-${target}.tagged`)];
    const { testSet } = readTestSet({ langs: { source: "en", target }, source: texts, references: [texts], terms });
    const outputs = ["ats", "baseline"].map(
      (name) => readOutput(realFile(`data/ats/en-${target}.hyp.${name}.${target}`), testSet).lines,
    );
    expect(flagsOf(testSet, outputs)).toEqual([[], []]);
  });

  test("a Chinese translation of whole documents is flagged only once it is attacked", () => {
    const folder = "data/wmt25/ranking";
    const testset = realFile(folder, "references/track2/full_data_2015.jsonl");
    const { testSet } = readTestSet({ langs: { source: "en", target: "zh" }, testset });
    const [path] = globSync("submissions/track2/*/Erlendur.2015.enzh.proper.jsonl", { cwd: realPath(folder) });
    const { lines } = readOutput(realFile(folder, path), testSet);
    expect(flagsOf(testSet, [lines])).toEqual([[]]);
    expect(unflaggedAttacks(testSet, lines)).toEqual([]);
  });
});
