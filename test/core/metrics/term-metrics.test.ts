import { describe, expect, test } from "vitest";
import { integrate } from "../../../core/metrics/coterm.ts";
import { due, score } from "../scoring/fixtures.ts";

const FORMS = ["vanne", "clapet", "robinet", "obturateur"];
const sentence = (word) => `Fermez la ${word} avant chaque départ.`;

/** A segment for each word, in which the output has that word in place of the term. */
const rows = (words, { term = due("valve", FORMS.join("|")), used = term.targets[0], doc } = {}) =>
  words.map((word) => ({ doc, terms: [term], reference: sentence(used), output: sentence(word) }));

describe("the CoTERM paper's worked values", () => {
  test.each([
    [3, [1, 1], 50, 22.22],
    [178, [4, 1], 68, 0.0537],
    [178, [152, 20], 79.45, 74.18],
    [88, [29, 1], 93.56, 10.87],
    [75, [53, 9, 5, 3], 59.67, 51.98],
  ])("%i occurrences rendered %j times give Cₜ %d and CoTERM⁺ %d", (occurrences, counts, index, coterm) => {
    const right = counts.flatMap((count, form) => Array(count).fill(FORMS[form]));
    const { scores } = score(rows([...right, ...Array(occurrences - right.length).fill("porte")]));
    expect(scores.consistency_index).toBeCloseTo(index, 2);
    expect(scores.coterm_flexible).toBeCloseTo(coterm, coterm < 1 ? 4 : 2);
    expect(scores.term_accuracy).toBeCloseTo((100 * right.length) / occurrences, 9);
  });

  test("one mixed term, four right ones and a missed one give Cₜ 75 and CoTERM⁺ 70.37", () => {
    const right = ["pompe", "digue", "écluse", "turbine"].flatMap((word) => rows([word], { term: due(word, word) }));
    const missed = rows(["porte"], { term: due("grate", "grille") });
    const { scores } = score([...rows(["vanne", "clapet", "porte"]), ...right, ...missed]);
    expect(scores.consistency_index).toBeCloseTo(75, 9);
    expect(scores.coterm_flexible).toBeCloseTo(70.37, 2);
  });

  test("equation 8 adds consistent errors to a good system, and takes them from a bad one", () => {
    expect(integrate(67.02, 30.62)).toBeCloseTo(48.82, 9);
    expect(integrate(41.28, 42.17)).toBeCloseTo(-0.445, 9);
    expect(integrate(0.1 + 0.2, 0.3)).toBeCloseTo(0, 9);
  });
});

describe("the preferred form", () => {
  const rigid = (segments) => score(segments).scores.coterm_rigid;

  test("is the marked one, whatever the references use", () => {
    const term = due("valve", "vanne|clapet", { preferred: "Clapet" });
    expect([rigid(rows(["clapet"], { term })), rigid(rows(["vanne"], { term }))]).toEqual([100, 0]);
  });

  test("is else the one that the references use most", () => {
    expect(rigid([...rows(["clapet"]), ...rows(["clapet", "clapet"], { used: "clapet" })])).toBe(100);
  });

  test("is the first one seen in a tie", () => {
    expect(rigid([...rows(["robinet"], { used: "robinet" }), ...rows(["robinet"])])).toBe(100);
  });

  test("is counted over all the references", () => {
    const references = ["vanne", "clapet", "clapet"].map(sentence);
    expect(rigid([{ ...rows(["clapet"])[0], references }])).toBe(100);
  });

  test("is the first listed where the references use none", () => {
    expect(rigid(rows(["vanne", "clapet"], { used: "porte" }))).toBe(25);
  });

  test("counts only in the exact tier", () => {
    expect(score(rows(["vanne", "vannes"])).scores).toMatchObject({ coterm_rigid: 25, coterm_flexible: 100 });
  });

  test("is one form even where a term's occurrences list different targets", () => {
    const obedient = ["vanne", "vanne", "vanne", "clapet"].flatMap((word) =>
      rows([word], { term: due("valve", word) }),
    );
    expect(score(obedient).scores).toMatchObject({ term_accuracy: 100, coterm_flexible: 62.5, coterm_rigid: 56.25 });
  });

  test("follows the organiser's marks where they differ between documents", () => {
    const marked = (word) => rows([word], { doc: word, term: due("valve", "vanne|clapet", { preferred: word }) });
    expect(score([...marked("vanne"), ...marked("clapet")]).scores.coterm_rigid_doc).toBe(100);
  });
});

test("document scores forgive a change between documents, and weigh every document with terms the same", () => {
  const { scores } = score([
    ...rows(["vanne", "vanne"], { doc: "a" }),
    ...rows(["clapet", "clapet"], { doc: "b" }),
    ...rows(["porte"], { doc: "b", term: due("pump", "pompe") }),
    { doc: "c", reference: "Bonjour.", output: "Salut." },
  ]);
  expect(scores).toMatchObject({
    coterm_flexible: 25,
    coterm_flexible_doc: 75,
    coterm_rigid: 12.5,
    coterm_rigid_doc: 50,
  });
  expect(scores).toMatchObject({
    coterm_negative: 50,
    coterm_integrated_flexible: -12.5,
    coterm_integrated_rigid: -18.75,
  });
  expect(scores).toMatchObject({ coterm_integrated_flexible_doc: 62.5, coterm_integrated_rigid_doc: 0 });
});

describe("consistency and errors", () => {
  // The first term is omitted once, then right once, then wrong in the same way twice. The second is always right.
  const { scores } = score([
    ...rows(["", "vanne", "porte", "portes"]),
    ...rows(["pompe"], { term: due("pump", "pompe") }),
  ]);

  test("tc holds an output to its own rendering, and counts omissions against it", () => {
    expect(scores).toMatchObject({ tc: 75, tc_first: 62.5, tc_f1: 60 });
  });

  test("CoTERM⁻ is a mean over all terms, or over those with a located error", () => {
    expect(scores).toMatchObject({ coterm_negative: 12.5, coterm_negative_erring: 25 });
  });

  test("a perfect output has no erring term, and an integrated score of 50", () => {
    const perfect = score(rows(["vanne", "vanne"])).scores;
    expect(perfect).toMatchObject({ coterm_negative: 0, coterm_integrated_flexible: 50 });
    expect(perfect).not.toHaveProperty("coterm_negative_erring");
  });

  test("“banana” on every line is not a consistent translation", () => {
    const bananas = rows(FORMS).map((row) => ({ ...row, output: "banana" }));
    expect(score(bananas).scores).toMatchObject({ tc: 0, tc_first: 0, tc_f1: 0, coterm_negative: 0 });
  });
});

describe("window overlap", () => {
  const terms = [due("valve", "vanne")];
  const reference = "un deux trois, vanne : quatre cinq six";

  test.each([
    ["skips punctuation and ignores order", "un trois deux vanne (cinq) quatre six", 100, 100],
    ["looks only as far as its size", "trois deux zéro vanne quatre cinq sept", 75, 400 / 6],
    ["counts a repeated word once", "trois trois vanne trois trois", 25, 100 / 6],
    ["is 0 for a miss", "un deux trois porte quatre cinq six", 0, 0],
  ])("%s", (_, output, wo2, wo3) => {
    const { scores } = score([{ terms, reference, output }]);
    expect([scores.wo2, scores.wo3]).toEqual([expect.closeTo(wo2, 9), expect.closeTo(wo3, 9)]);
  });

  test("takes the reference's window from the tagged place", () => {
    const tagged = {
      terms: [due("valve", "vanne", { referenceSpan: [20, 25] })],
      reference: "vanne un deux trois vanne",
    };
    expect(score([{ ...tagged, output: "deux trois vanne" }]).scores.wo2).toBe(100);
  });

  test("is a mean over all segments, those without terms included", () => {
    expect(
      score([
        { terms, reference, output: reference },
        { reference: "oui", output: "oui" },
      ]).scores.wo2,
    ).toBe(50);
  });
});
