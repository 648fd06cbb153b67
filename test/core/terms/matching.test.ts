import { describe, expect, test } from "vitest";
import { due, outcomesOf } from "../scoring/fixtures.ts";

const tiers = (row, options) => outcomesOf(row, options).map(({ tier }) => tier ?? "missed");
const german = { langs: "en-de" };

describe("tiers", () => {
  test.each([
    ["fr", "vanne", "Ouvrez la VANNE.", "exact"],
    ["fr", "tour d'eau", "un tour d’ eau", "exact"],
    ["fr", "vanne murale", "les vannes murales", "inflected"],
    ["fr", "vanne murale", "la vanne est murale", "missed"],
    ["en", "cat", "a category", "missed"],
    ["en", "pump", "a pumpkin", "missed"],
    ["ru", "насос", "без насоса", "inflected"],
    ["zh", "水泵", "请关闭水泵开关", "exact"],
    ["de", "Ventil", "das Überdruckventil", "compound"],
    ["de", "Pumpe", "die Pumpengehäuse", "compound"],
    ["de", "Gehäuse", "das Pumpengehäuse", "compound"],
    ["de", "Öl", "die Ölpumpe", "compound"],
    ["de", "rotes Ventil", "ein rotes Überdruckventil", "missed"],
    ["fi", "pumppu", "vesipumppu", "compound"],
    ["is", "dæla", "vatnsdæla", "compound"],
    ["de", "Teil", "ein Vorteil", "missed"],
  ])("in %s, %s in “%s” is %s", (language, form, output, tier) => {
    const row = { terms: [due("term", form)], output };
    expect(tiers(row, { langs: `en-${language}` })).toEqual([tier]);
    expect(tiers(row, { langs: `en-${language}`, matching: "exact" })).toEqual([tier === "exact" ? tier : "missed"]);
  });

  test("an inflected match counts as the listed form, and points at the output's own words", () => {
    const [outcome] = outcomesOf({ terms: [due("valve", "clapet|Vanne")], output: "… les ﬁnes VANNES." });
    expect(outcome).toMatchObject({ tier: "inflected", form: "Vanne", found: "VANNES" });
  });

  test("a form tagged in the reference is accepted for that occurrence alone", () => {
    const terms = [due("valve", "vanne", { referenceSpan: [3, 9] }), due("valve", "vanne")];
    const outcomes = outcomesOf({ reference: "le clapet et la vanne", terms, output: "le clapet et le clapet" });
    expect(outcomes.map(({ form }) => form)).toEqual(["clapet", undefined]);
  });

  test("a word that is ruled out never counts, unless it is a listed form", () => {
    const terms = [due("part", "Teil", { ruledOut: ["Ersatzteil", "TEIL"] })];
    const outputs = ["das Ersatzteil", "das Bauteil", "das Teil"];
    expect(outputs.flatMap((output) => tiers({ terms, output }, german))).toEqual(["missed", "compound", "exact"]);
  });

  test("a form with nothing visible in it matches nothing", () => {
    expect(tiers({ terms: [due("valve", "\u200b")], output: "la \u200b vanne" })).toEqual(["missed"]);
  });
});

describe("stretches", () => {
  const pumps = [due("water pump", "pompe à eau"), due("pump", "pompe")];

  test("a term that is due twice must stand there twice", () => {
    const terms = [due("valve", "vanne"), due("Valve", "vanne")];
    expect(tiers({ terms, output: "la vanne" })).toEqual(["exact", "missed"]);
    expect(tiers({ terms, output: "les vannes et la vanne" })).toEqual(["inflected", "exact"]);
  });

  test("terms that overlap in the source may overlap in the output", () => {
    expect(tiers({ source: "the water pumps", terms: pumps, output: "la pompe à eau" })).toEqual(["exact", "exact"]);
  });

  test("terms that stand apart in the source may not, and the longer form wins", () => {
    const row = { source: "the water pump and a pump", terms: pumps, output: "la pompe à eau" };
    expect(tiers(row)).toEqual(["exact", "missed"]);
  });

  test("given source spans decide what overlaps", () => {
    const terms = [
      due("water pump", "pompe à eau", { sourceSpan: [4, 14] }),
      due("pump", "pompe", { sourceSpan: [10, 14] }),
    ];
    expect(tiers({ source: "the water pump and a pump", terms, output: "la pompe à eau" })).toEqual(["exact", "exact"]);
  });

  test("a term that is due both inside another and alone gets both", () => {
    const row = {
      source: "a pump or a water pump",
      terms: [...pumps, pumps[1]],
      output: "une pompe à eau ou une pompe",
    };
    expect(tiers(row)).toEqual(["exact", "exact", "exact"]);
  });

  test("two terms may use different parts of one compound, but not the same part", () => {
    const terms = [due("measure", "Maße"), due("unit", "Einheit"), due("entity", "Einheit")];
    const row = { source: "measure, unit, entity", terms, output: "die Maßeinheit" };
    expect(tiers(row, german)).toEqual(["compound", "compound", "missed"]);
  });

  test("more matches beat a longer form", () => {
    const terms = [...pumps, due("water", "eau")];
    const row = { source: "water pump, pump, water", terms, output: "pompe à eau" };
    expect(tiers(row)).toEqual(["missed", "exact", "exact"]);
  });

  test("more matches beat a better tier", () => {
    const terms = [due("valve", "vanne|clapet"), due("gate", "vanne")];
    expect(outcomesOf({ terms, output: "la vanne, les clapets" }).map(({ found }) => found)).toEqual([
      "clapets",
      "vanne",
    ]);
  });

  test.each([
    ["a better tier beats a longer form", "vannes murales et vanne", [18, 23]],
    ["a longer form beats an earlier place", "vanne et vanne murale", [9, 21]],
    ["an earlier place settles the rest", "vanne et vanne", [0, 5]],
  ])("%s", (_, output, span) => {
    expect(outcomesOf({ terms: [due("valve", "vanne|vanne murale")], output })[0].span).toEqual(span);
  });
});

describe("long segments", () => {
  const document = {
    source: "the water pump feeds a pump. ".repeat(300),
    reference: "la pompe à eau alimente une pompe. ".repeat(300),
    terms: Array.from({ length: 300 }, () => [due("water pump", "pompe à eau"), due("pump", "pompe")]).flat(),
  };
  const matched = (row, options) => tiers(row, options).filter((tier) => tier !== "missed").length;

  test("short matches move aside for long ones throughout a document", () => {
    expect(matched({ ...document, output: "la pompe à eaux alimente une pompe. ".repeat(300) })).toBe(600);
  });

  test("a term repeated 10,000 times satisfies only its own occurrences", () => {
    expect(matched({ ...document, output: "pompe ".repeat(10_000) })).toBe(300);
  });

  test("50,000 letters in a row are no word, and so have no parts", () => {
    const terms = [due("valve", "Ventil"), due("pump", "Pumpe")];
    expect(tiers({ terms, output: `${"x".repeat(49_994)}ventil` }, german)).toEqual(["missed", "missed"]);
    expect(tiers({ terms, output: `${"x".repeat(194)}ventil` }, german)).toEqual(["compound", "missed"]);
  });
});
