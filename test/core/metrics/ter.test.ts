import { describe, expect, test } from "vitest";
import { createScorer } from "../../../library/index.ts";
import { describeRealData, realJson } from "../../real-data.ts";
import { due, measureAll, score, testSetOf } from "../scoring/fixtures.ts";
import { tico19, wmt25 } from "../scoring/real-sets.ts";

const metrics = ["ter", "ter_m"];
const run = (from, to) => Array.from({ length: to - from }, (_, index) => `w${from + index}`).join(" ");
const cycle = (step) => Array.from({ length: 40 }, (_, index) => `w${(index * step) % 7}`).join(" ");
const costOf = (id, row) => score([row], { metrics }).measurement.statistics.get(id)[0];

// The figures are sacreBLEU 2.6.0's.
describe("TER", () => {
  test.each([
    ["letter case is free", "CLOSE the Valve", "close THE valve", 0],
    ["punctuation is part of its word", "close the valve .", "close the valve.", 2],
    ["words lie between Python's white space", "close\u0085the\ufeffvalve", "close the valve", 2],
    ["a moved phrase is one edit", "at dawn the gate opens", "the gate opens at dawn", 1],
    ["an empty output omits every word", "", "close the valve", 3],
    ["a shift moves ten words", `${run(10, 30)} ${run(0, 10)}`, run(0, 30), 1],
    ["eleven words take two shifts", `${run(11, 31)} ${run(0, 11)}`, run(0, 31), 2],
    ["a word shifts by fifty places", `${run(1, 51)} w0`, run(0, 51), 1],
    ["a word does not shift by fifty-one", `${run(1, 52)} w0`, run(0, 52), 2],
    ["24 omitted words stay inside the beam", run(24, 120), run(0, 120), 24],
    ["25 omitted words leave it, and cost more", run(25, 120), run(0, 120), 29],
    ["the beam widens for a very short output", "w40 w119", run(0, 120), 119],
    ["the search ends at a thousand tries, though it could reach 23", cycle(3), cycle(1), 32],
  ])("%s", (_, output, reference, edits) => {
    expect(costOf("ter", { output, reference })).toBe(edits);
  });

  test("each segment takes its nearest reference, over the references' mean length", () => {
    const rows = [
      {
        output: "the gate opens at dawn each day",
        references: ["the gate is opened at dawn every day", "each day the gate opens early"],
      },
      { output: "shut it", references: ["shut it now", "close"] },
    ];
    expect(score(rows, { metrics }).scores.ter).toBeCloseTo(400 / 9, 9);
  });

  test("against empty references, silence scores 0 and anything else 100", () => {
    expect(["", "two words"].map((output) => score([{ output, reference: " " }]).scores.ter)).toEqual([0, 100]);
  });

  test("a line of 25,000 words is scored in full, with pauses", () => {
    // "far" is out of any shift's reach, so the search cannot tell early that it is done.
    const scorer = createScorer(testSetOf([{ reference: `far ${run(0, 20)}` }]), { tokenizer: "13a" }, { metrics });
    const steps = scorer.measure([[`${run(10, 20)} ${run(0, 10)}${" x".repeat(24_979)} far`]]);
    let step = steps.next();
    let pauses = 0;
    for (; !step.done; step = steps.next()) pauses++;
    expect(scorer.scores(step.value[0]).ter).toBeCloseTo((100 * 24_982) / 21, 6);
    expect(pauses).toBeGreaterThan(20);
  });
});

describe("TERm", () => {
  const row = {
    reference: "Fermez la vanne principale avant l'orage.",
    terms: [due("main valve", "vanne principale")],
  };

  test.each([
    ["replacing a word of a term costs 2", "Fermez la soupape principale avant l'orage.", 1, 2],
    ["omitting a term costs 2 a word", "Fermez la avant l'orage.", 2, 4],
    ["replacing another word costs 1", "Fermez cette vanne principale avant l'orage.", 1, 1],
    ["an extra word inside a term costs 1", "Fermez la vanne très principale avant l'orage.", 1, 1],
    ["shifting a term costs 1", "vanne principale Fermez la avant l'orage.", 1, 1],
  ])("%s", (_, output, plain, weighted) => {
    const { scores } = score([{ ...row, output }], { metrics });
    expect(scores).toEqual({ ter: expect.closeTo(plain / 0.06, 9), ter_m: expect.closeTo(weighted / 0.06, 9) });
  });

  test("a word that holds a term, with an article or punctuation, is a word of that term", () => {
    expect(
      costOf("ter_m", { ...row, terms: [due("storm", "orage")], output: "Fermez la vanne principale avant" }),
    ).toBe(2);
  });

  test("only the place that is tagged weighs more", () => {
    const tagged = { reference: "İİİ vanne puis vanne", terms: [due("valve", "vanne", { referenceSpan: [15, 20] })] };
    const costs = ["İİİ porte puis vanne", "İİİ vanne puis porte"].map((output) =>
      costOf("ter_m", { ...tagged, output }),
    );
    expect(costs).toEqual([1, 2]);
  });

  test("each reference has its own terms, and the nearest is chosen after weighting", () => {
    const references = ["ouvrez la vanne", "ouvrez ce robinet", "ouvrez vite la grande porte"];
    const both = { terms: [due("valve", "vanne|robinet")], output: "ouvrez ce tuyau" };
    expect(costOf("ter_m", { ...both, references })).toBe(2);
    expect(costOf("ter_m", { ...both, references: [...references, "ouvrez le tuyau"] })).toBe(1);
  });
});

describe("both are absent, with the reason,", () => {
  const absent = (reference, langs) =>
    score([{ reference, output: "", terms: [due("valve", "w1")] }], { langs, metrics }).scorer.absent;
  const because = (words) => ({ ter: expect.stringContaining(words), ter_m: expect.stringContaining(words) });

  test.each(["zh", "yue", "ja", "th", "lo", "km", "my", "bo"])("into %s, which has no spaces", (target) => {
    expect(absent("w1", `en-${target}`)).toEqual(because("without spaces"));
  });

  test("but not out of such a language, nor into Korean or an unlisted one", () => {
    expect(["zh-en", "en-ko", "en-qaa"].map((langs) => absent("w1", langs))).toEqual([{}, {}, {}]);
  });

  test("once a reference passes 500 words", () => {
    expect([500, 501].map((count) => absent(Array(count).fill("a").join(" ")))).toEqual([{}, because("500 words")]);
  });
});

describeRealData("TER is exactly sacreBLEU's", () => {
  const terOf = (testSet, outputs) => measureAll(testSet, outputs, { metrics: ["ter"] }).scores.map(({ ter }) => ter);

  test.each([
    ["first_reference", 1],
    ["both_references", 2],
  ])("on awkward text, with %s", (name, count) => {
    const { corpus, segments } = realJson("expected/awkward-text.json");
    const rows = segments.map(({ output, references }) => ({ output, references: references.slice(0, count) }));
    expect(score(rows, { metrics }).scores.ter).toBe(corpus[name].ter);
  });

  test("on TICO-19", () => {
    const { testSet, fairseq } = tico19();
    expect(terOf(testSet, [fairseq])).toEqual([realJson("expected/tico19.json").fairseq.ter]);
  });

  test.each(["de", "es"])("on every WMT25 submission into %s", (language) => {
    const { testSet, submissions } = wmt25(language);
    const expected = realJson("expected/wmt25.json");
    const outputs = submissions.map(({ lines }) => lines);
    expect(terOf(testSet, outputs)).toEqual(submissions.map(({ name }) => expected[name].ter));
  });
});
