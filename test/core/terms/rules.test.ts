import { describe, expect, test } from "vitest";
import { forbiddenInReferences } from "../../../core/formats/terms/forbidden-in-references.ts";
import { annotate } from "../../../core/terms/annotate.ts";
import { matchersOf } from "../languages.ts";
import { due, measureAll, outcomesOf, testSetOf } from "../scoring/fixtures.ts";

const matchers = matchersOf({ source: "en", target: "de" }, "inflected");
const kinds = (row, langs = "en-de") => outcomesOf(row, { langs }).map(({ kind }) => kind);
const annotated = (rows, entries) => annotate(testSetOf(rows, "en-de"), () => entries, { matchers }).testSet;
const forbids = (source, form) => ({ source, targets: [], forbidden: [form] });
const VALVE = due("valve", "Ventil", { forbidden: ["Hahn"] });

describe("forbidden forms", () => {
  test.each([
    ["Ventil", "Hahn", "die Hähne", "forbidden"],
    ["Ventil", "Hahn", "der Absperrhahn", "forbidden"],
    ["Ventil", "Hahn", "das Ventil (der Hahn)", "forbidden"],
    ["Ventil", "Hahn", "die Ventile", "matched"],
    ["Ventil", "rotes Ventil", "ein rotes Ventil", "forbidden"],
    ["Ventil", "Ventile", "den Ventilen", "forbidden"],
    ["Ventil", "Ventile", "das Ventil", "matched"],
    ["Ventil", "Ventile", "des Ventils", "matched"],
    ["Verzeichnis", "Dateiverzeichnis", "die Dateiverzeichnisse", "forbidden"],
    ["Verzeichnis", "Dateiverzeichnis", "das Stammverzeichnis", "matched"],
    ["Dateiverzeichnis", "Verzeichnis", "die Dateiverzeichnisse", "matched"],
    ["rotes Ventil", "Ventil", "die roten Ventile", "matched"],
    ["E-Mail", "Email", "eine Email", "forbidden"],
    ["Email", "E-Mail", "eine Email", "matched"],
    ["WiFi", "Wifi", "das Wifi", "forbidden"],
    ["WiFi", "Wifi", "das WiFi", "matched"],
  ])("with %s accepted and %s forbidden, “%s” is %s", (form, forbidden, output, kind) => {
    expect(kinds({ terms: [due("term", form, { forbidden: [forbidden] })], output })).toEqual([kind]);
  });

  test("another term's match is no use, and one use costs one occurrence", () => {
    const terms = [VALVE, due("tap", "Hahn")];
    expect(kinds({ terms, output: "Ventil und Hahn" })).toEqual(["matched", "matched"]);
    expect(kinds({ terms, output: "Hahn und Hahn" })).toEqual(["forbidden", "matched"]);
    expect(kinds({ terms: [VALVE, VALVE], output: "Ventil und Hahn" })).toEqual(["matched", "forbidden"]);
  });

  test("a reference's forbidden form gains nobody anything, and the organiser is told", () => {
    const rows = [
      { source: "the valve", reference: "der Hahn" },
      { source: "the valve and the tap", reference: "das Ventil und der Hahn" },
    ];
    const testSet = annotated(rows, [due("valve", "Ventil"), forbids("valve", "Hahn")]);
    const { scores } = measureAll(testSet, [
      ["das Ventil", "das Ventil und der Hahn"],
      ["der Hahn", "das Ventil, der Hahn und der Hahn"],
    ]);
    expect(scores).toMatchObject([
      { term_accuracy: 100, forbidden_rate: 0 },
      { term_accuracy: 0, forbidden_rate: 100 },
    ]);
    expect(forbiddenInReferences(testSet, matchers).map(({ message }) => message)).toEqual([
      expect.stringMatching(/for its term.*"valve" in segment 1/),
      expect.stringMatching(/beside the accepted one.*"valve" in segment 2/),
    ]);
  });

  test("a term that only forbids counts in the rate alone, and hides no term inside it", () => {
    const rows = [{ source: "the master valve", reference: "das oberste Ventil" }];
    const testSet = annotated(rows, [due("valve", "Ventil"), forbids("master valve", "Meister")]);
    const { scorer, measurements, scores } = measureAll(testSet, [["das erste Ventil"], ["das Meister-Ventil"], [""]]);
    expect(scores).toMatchObject([
      { term_accuracy: 100, coterm_flexible: 100, forbidden_rate: 0 },
      { term_accuracy: 100, coterm_flexible: 100, forbidden_rate: 100 },
      { term_accuracy: 0, coterm_flexible: 0, forbidden_rate: 0 },
    ]);
    expect(measurements.map((each) => scorer.explain(each).misses)).toEqual([0, 1, 1]);
  });

  test("the rate is absent where nothing is forbidden", () => {
    const { scorer } = measureAll(testSetOf([{ reference: "vanne", terms: [due("valve", "vanne")] }]), [["vanne"]]);
    expect(scorer.absent.forbidden_rate).toBe("The test set has no forbidden forms.");
  });
});

describe("names and capitals", () => {
  test.each([
    ["fi", "Brightdesk", "Avaa se Brightdeskissä.", true],
    ["ko", "Brightdesk", "Brightdesk를 여세요.", true],
    ["ja", "Brightdesk", "Brightdeskを開く", true],
    ["tr", "Brightdesk", "Brightdesk'i açın.", true],
    ["de", "Brightdesk", "Ihr Brightdesk-Konto", true],
    ["de", "Bright Desk", "Ihr Brightdesk", false],
    ["de", "Teams", "Ihr Team", false],
    ["de", "Maus", "die Mäuse", false],
  ])("in %s, the untranslated %s in “%s” counts: %s", (language, name, output, counts) => {
    const [kind] = kinds({ terms: [due(name, name, { doNotTranslate: true })], output }, `en-${language}`);
    expect(kind === "matched").toBe(counts);
  });

  test.each([
    ["iPhone", "zwei iPhones", true],
    ["iPhone", "Iphone", false],
    ["iPhone", "das IPHONE", false],
    ["Ventil", "das ventil", false],
    ["online", "Gut. Online ist es.", true],
    ["online", "Es ist Online.", false],
  ])("the case-sensitive %s in “%s” counts: %s", (form, output, counts) => {
    expect(kinds({ terms: [due("term", form, { caseSensitive: true })], output })[0] === "matched").toBe(counts);
  });

  test.each(["caseSensitive", "doNotTranslate"])("with %s, a name and a word that fold alike stay apart", (rule) => {
    const rows = [{ source: "an apple from Apple", reference: "ein Apfel von Apple" }];
    const [{ terms }] = annotated(rows, [due("Apple", "Apple", { [rule]: true }), due("apple", "Apfel")]).segments;
    expect(terms).toEqual([
      due("apple", "Apfel", { sourceSpan: [3, 8] }),
      due("Apple", "Apple", { sourceSpan: [14, 19], [rule]: true }),
    ]);
  });
});
