import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { runThrough } from "../../../core/base/steps.ts";
import { allSegments } from "../../../core/base/test-set.ts";
import { readTranslations } from "../../../core/formats/output.ts";
import { listOutputs, repack } from "../../../core/formats/output-zip.ts";
import { describeHandoutCheck } from "../../../core/reports/handout-check.ts";
import { HandoutChecker } from "../../../core/terms/handout-check.ts";
import { matchersOf } from "../languages.ts";

const langs = { source: "en", target: "fr" };
const term = (source, ...targets) => ({ source, targets });
const [VALVE, PUMP] = [term("valve", "vanne", "clapet"), term("pump", "pompe")];
const FILLER = Array.from({ length: 60 }, (_, index) => term(`part${index}`, `pièce${index}`));

const sourceOf = (...texts) => ({
  langs,
  segments: texts.map((source, index) => ({ id: String(index + 1), doc: "manual", source })),
  conditions: [],
});
const TWO = sourceOf("Open the valve.", "Stop the pump.");

function steps(source, given, output, { work = Infinity, items = 100, matching = "inflected" } = {}) {
  const file = typeof output === "string" ? { name: "output", bytes: strToU8(output) } : output;
  return new HandoutChecker({ work, items }).check({
    segments: allSegments(source),
    translations: readTranslations(file, source),
    condition: { name: "proper", handout: [], ...given },
    matchers: matchersOf(langs, matching),
  });
}
const check = (...args) => runThrough(steps(...args));

test("a term counts in any handed-out form, inflected unless matching is exact", () => {
  const args = [TWO, { handout: [[VALVE], [PUMP]] }, "Ouvrez les clapets.\nArrêtez le moteur.\n"];
  expect(check(...args)).toEqual({
    ...{ due: 2, lacking: 1, total: 1, unchecked: 0 },
    items: [{ line: 2, doc: "manual", id: "2", ...PUMP, lacking: 1, due: 1 }],
  });
  expect(check(...args, { matching: "exact" }).lacking).toBe(2);
});

test("a term that is due twice must stand there twice, but one word of the source is due once", () => {
  const source = sourceOf("One valve feeds another valve.", "Pump it.");
  const handout = [
    [VALVE, VALVE],
    [PUMP, term("Pump", "pompe")],
  ];
  expect(check(source, { handout }, "Une vanne en alimente une autre.\nLa pompe.").items).toMatchObject([
    { line: 1, source: "valve", lacking: 1, due: 2 },
  ]);
});

test.each([
  ["a condition's glossary", { glossary: [VALVE, PUMP, term("hose", "tuyau")] }],
  ["a long list that comes with each segment", { handout: Array(2).fill([VALVE, PUMP, ...FILLER]) }],
])("of %s, only what stands in the source is due", (_, given) => {
  expect(check(TWO, given, "La vanne.\nLe moteur.")).toMatchObject({ due: 2, items: [{ line: 2, source: "pump" }] });
});

test("a document's terms are due wherever they stand", () => {
  const output = JSON.stringify({ fr: "La vanne.\nLe robinet." });
  expect(check(sourceOf("The valve.\nThe valves."), { handout: [[VALVE, PUMP]] }, output).items).toMatchObject([
    { line: 1, source: "valve", lacking: 1, due: 2 },
  ]);
});

test.each([
  ["a table", "en\tfr\nOpen the valve.\tLa vanne.\nStop the pump.\tNon.", 3],
  [
    "SGML in another order",
    '<tstset>\n<doc docid="manual">\n<p>\n<seg id="2">Non.</seg>\n<seg id="1">La vanne.</seg>\n</p></doc></tstset>',
    4,
  ],
  ["JSON, which has no lines", JSON.stringify(["La vanne.\nNon."], null, 2), null],
])("the line is that of the file, in %s", (_, output, line) => {
  expect(check(TWO, { handout: [[VALVE], [PUMP]] }, output).items).toMatchObject([{ line, doc: "manual", id: "2" }]);
});

test("where years are joined, the line is that of the year's own file", () => {
  const year = strToU8('{"fr": "Non."}\n');
  const bytes = zipSync({ "nmt.2016.enfr.proper.jsonl": year, "nmt.2015.enfr.proper.jsonl": year });
  const [output] = listOutputs({ name: "all.zip", bytes }, [
    { slug: "en-fr", langs, conditions: ["proper"], hasYears: true },
  ]);
  expect(check(TWO, { handout: [[VALVE], [PUMP]] }, repack(output).unpack()).items).toMatchObject([
    { file: "nmt.2015.enfr.proper.jsonl", line: 1 },
    { file: "nmt.2016.enfr.proper.jsonl", line: 1 },
  ]);
});

test("the list and the work are limited, and the answer says so", () => {
  const args = [sourceOf(...Array(300).fill("Stop the pump.")), { glossary: [PUMP] }, "Non.\n".repeat(300)];
  expect(describeHandoutCheck(check(...args, { items: 5 }))).toBe(
    "It lacks 300 of the 300 occurrences of handed-out terms. The list shows the first 5 of 300 rows.",
  );
  const cut = check(...args, { work: 1000 });
  expect(cut.unchecked).toBeGreaterThan(200);
  expect(cut.due + cut.unchecked).toBe(300);
  expect(describeHandoutCheck(cut)).toContain(`The last ${cut.unchecked} segments went unchecked`);
  expect([...steps(...args)].length).toBeGreaterThan(10);
});

test("a forbidden form is listed as it is written, even beside the right one, or where none is handed out", () => {
  const glossary = [
    { ...VALVE, forbidden: ["robinet"] },
    { ...term("pump"), forbidden: ["machine"] },
  ];
  expect(check(TWO, { glossary }, "Ouvrez la vanne et les robinets.\nArrêtez la machine.").items).toMatchObject([
    { line: 1, source: "valve", forbidden: ["robinets"] },
    { line: 2, source: "pump", forbidden: ["machine"], due: 0 },
  ]);
  expect(check(TWO, { glossary }, "Ouvrez la vanne.\nArrêtez le moteur.")).toMatchObject({ due: 1, items: [] });
});
