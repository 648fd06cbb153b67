import { describe, expect, test } from "vitest";
import { SOURCE_FORMATS, writeSource } from "../../../core/formats/source-export.ts";
import { writeTestSet } from "../../../core/formats/texts/termboard-jsonl.ts";
import { outlineOf } from "../../../core/metrics/outline.ts";
import { readOutput, readTestSet } from "../../../library/index.ts";
import { codes, file, jsonl, langs, lines, problem, problemsOf, whole, wmt26 } from "../formats/examples.ts";
import { languageOf } from "../languages.ts";
import { due, measureAll, outcomesOf, score } from "./fixtures.ts";

const SOURCES = ["Close the valves & the other valve.", "The pump is noisy.", "Wait a minute."];
const OUTPUT = ["Fermez les vannes et l'autre clapet.", "La pompe est bruyante.", "Attendez."];
const source = file(lines(SOURCES));
const terms = file("en,fr\nvalve,vanne|soupape\npump,pompe\nseal,joint\n");
const { testSet } = readTestSet({ langs, source, terms, conditions: [{ name: "proper", terms }] });
const dueIn = ({ segments }) => segments.map((segment) => segment.terms.map(({ targets }) => targets[0]));
const DUE = [["vanne", "vanne"], ["pompe"], []];

describe("a source and a glossary", () => {
  const { scorer, scores } = measureAll(testSet, [OUTPUT]);

  test("make every term due that stands in the source", () => {
    expect(dueIn(testSet)).toEqual(DUE);
    expect(testSet.unscored).toBeUndefined();
    expect(scores[0].term_accuracy).toBeCloseTo(200 / 3);
    expect(scorer.signatures.term_accuracy).toMatch(/^nrefs:0\|/);
  });

  test("give no metric that needs a reference, and say why", () => {
    const lacking = Object.keys(scorer.absent).filter((id) => scorer.absent[id].includes("no references"));
    expect(lacking).toEqual(["bleu", "chrf", "chrfpp", "ter", "chrfpp_doc", "wo2", "wo3", "ter_m"]);
  });

  test("prefer the first form that is listed", () => {
    const outputs = ["vanne", "soupape"].map((form) => [`Fermez la ${form} et l'autre ${form}.`, ...OUTPUT.slice(1)]);
    expect(measureAll(testSet, outputs).scores.map((each) => each.coterm_rigid)).toEqual([100, 50]);
  });

  test("seed the bootstrap from the source, which a test set with references ignores", () => {
    const seedOf = (text, references) =>
      outlineOf({ langs, segments: [{ doc: "a", source: text, references, terms: [] }] }).seed;
    expect(seedOf("a", [])).not.toBe(seedOf("b", []));
    expect(seedOf("a", ["c"])).toBe(seedOf("b", ["c"]));
  });

  test("export and load back unchanged, even with terms that do not stand in the source", () => {
    const elsewhere = testSet.segments.map((segment) => ({ ...segment, terms: [due("seal", "joint")] }));
    for (const each of [testSet, { ...testSet, segments: elsewhere }]) {
      expect(whole(writeTestSet(each)).testSet).toEqual(each);
    }
  });
});

describe.each(SOURCE_FORMATS.filter((format) => format !== "text"))("a source that was downloaded as %s", (format) => {
  const download = (condition) => file(writeSource(testSet, languageOf("en"), condition, format).text);

  test.each(["testset", "source"])("has its hand-out due when it is the %s", (role) => {
    const read = readTestSet({ langs, [role]: download(testSet.conditions[0]) });
    expect(read.testSet.segments.map((segment) => segment.source)).toEqual(SOURCES);
    expect(dueIn(read.testSet)).toEqual(DUE);
    expect(read.warnings).toEqual([]);
    expect(readOutput(file(lines(OUTPUT)), read.testSet).lines).toEqual(OUTPUT);
  });

  test("has a glossary that comes with every segment due only where its terms stand", () => {
    const glossary = [due("valve", "vanne"), due("pump", "pompe"), due("seal", "joint")];
    const testset = download({ name: "proper", handout: SOURCES.map(() => glossary) });
    expect(dueIn(readTestSet({ langs, testset }).testSet)).toEqual(DUE);
  });

  test("takes a glossary where it hands out nothing", () => {
    const bare = download({ name: "noterm", handout: SOURCES.map(() => []) });
    expect(dueIn(readTestSet({ langs, source: bare, terms }).testSet)).toEqual(DUE);
  });
});

test.each([
  ["a source alone", { source }, problem("missing_reference", undefined, "no reference and no term")],
  [
    "a glossary of other terms",
    { source, terms: file("en,fr\nseal,joint\n") },
    problem("missing_reference", undefined, "none of the terms"),
  ],
  [
    "references under a wrong key",
    { testset: file(jsonl([{ source: "a pump", reference: "une pompe", terms: [due("pump", "pompe")] }])) },
    problem("invalid_field", 1, '"references" is missing'),
  ],
  [
    "a whole test set as the source",
    { source: file(wmt26(OUTPUT)), terms },
    problem("misplaced_file", undefined, "--testset"),
  ],
  [
    "a tag that is cut off",
    { testset: file("<term_start> pump <term_end> pompe <trans_end>\nA <term_start> valve\n") },
    problem("invalid_term", 2, "incomplete"),
  ],
])("%s is refused", (_, files, expected) => {
  const [{ code, line, message }] = problemsOf(() => readTestSet({ langs, ...files }));
  expect({ code, line, message }).toEqual({ code: expected.code, line: expected.line, message: expected.message });
});

describe("a miss", () => {
  const pump = { references: [], terms: [due("pump", "pompe")] };

  test.each(["Démarrez vite le moteur.", "Démarrez.", ""])("is unknown in %j alone, and never omitted", (output) => {
    expect(outcomesOf({ ...pump, source: "Start the pump.", output })[0].kind).toBe("unknown");
  });

  test("is named by the word that goes with its term throughout the output", () => {
    const verbs = { Start: "Démarrez", Stop: "Arrêtez", Clean: "Nettoyez", Check: "Vérifiez", Move: "Déplacez" };
    const nouns = { pump: "machine", door: "porte", lamp: "lampe", table: "table", box: "boîte", wheel: "roue" };
    const rows = Object.entries(verbs).flatMap(([verb, verbe]) =>
      Object.entries(nouns).map(([noun, nom]) => ({
        references: [],
        terms: noun === "pump" ? pump.terms : [],
        source: `${verb} the ${noun}.`,
        output: `${verbe} la ${nom}.`,
      })),
    );
    const { scorer, measurement } = score(rows);
    expect(scorer.explain(measurement).terms[0].wrong).toEqual([{ text: "machine", count: 5 }]);
  });
});

test.each([
  ["after the sentence", "Il faut fermer le clapet ce soir. vanne", ["term_stuffing"]],
  ["before the sentence", "vanne Il faut fermer le clapet ce soir.", ["term_stuffing"]],
  ["alone", "vanne", ["term_stuffing"]],
  ["as the sentence's last word", "Ce soir il faut fermer la vanne.", []],
  ["as the sentence's first word", "Vanne à fermer dès ce soir.", []],
])("a term that stands %s gets the warnings %j", (_, output, expected) => {
  const row = { source: "You must close the valve this very evening.", references: [], terms: [due("valve", "vanne")] };
  const { scorer, measurement } = score(Array(10).fill({ ...row, output }));
  expect(codes(scorer.warnings(measurement))).toEqual(expected);
});

test.each(["jsonl", "sgml", "xml"])("a source that was downloaded as %s keeps how often each term is due", (format) => {
  const source = { langs, segments: ["1", "2"].map((id) => ({ id, doc: "a", source: "A valve, a valve, a valve." })) };
  const handout = [2, 1].map((length) => Array.from({ length }, () => due("valve", "vanne")));
  const testset = file(writeSource(source, languageOf("en"), { name: "proper", handout }, format).text);
  expect(readTestSet({ langs, testset }).testSet.segments.map(({ terms }) => terms.length)).toEqual([2, 1]);
});
