import { describe, expect, test } from "vitest";
import { parseLangs } from "../../../core/language/codes.ts";
import { annotate } from "../../../core/terms/annotate.ts";
import { readTestSet } from "../../../library/index.ts";
import { matchersOf } from "../languages.ts";
import { due, testSetOf } from "../scoring/fixtures.ts";

/** Entries are written as `source = a|b`. */
const entriesOf = (entries) => entries.map((entry) => due(...entry.split(" = ")));

function run(row, entries, { langs = "en-fr", matching = "inflected" } = {}) {
  const glossary = entriesOf(entries);
  const bare = testSetOf([row], langs);
  const { testSet, unannotated } = annotate(bare, () => glossary, { matchers: matchersOf(bare.langs, matching) });
  const { terms } = testSet.segments[0];
  return {
    terms,
    kept: terms.map(({ source }) => source),
    spans: terms.map(({ sourceSpan }) => sourceSpan && row.source.slice(...sourceSpan)),
    dropped: unannotated.dropped.map(({ occurrence }) => occurrence.source),
    neverFound: unannotated.neverFound,
  };
}

describe("in the source", () => {
  test("an entry nested in a longer one is dropped there, and kept where it stands alone", () => {
    const row = {
      source: "Clean the brake drum and the drum.",
      reference: "Nettoyez le tambour de frein et le tambour.",
    };
    const found = run(row, ["drum = tambour", "brake = frein", "brake drum = tambour de frein", "hose = tuyau"]);
    expect(found).toMatchObject({ kept: ["brake drum", "drum"], dropped: [], neverFound: ["hose"] });
  });

  test("entries that overlap in part are both kept", () => {
    const row = { source: "the brake drum cover", reference: "le couvercle de tambour de frein" };
    const found = run(row, ["drum cover = couvercle de tambour", "brake drum = tambour de frein"]);
    expect(found.spans).toEqual(["brake drum", "drum cover"]);
  });

  test("an entry does not overlap itself", () => {
    expect(run({ source: "tap tap tap", reference: "toc toc" }, ["tap tap = toc"]).kept).toHaveLength(1);
  });

  test("a long entry is found whole, and not by its beginning", () => {
    const entries = ["left rear door lock rod = tringle", "left rear door = porte"];
    expect(run({ source: "the left rear door lock rod", reference: "tringle" }, entries).kept).toEqual([
      "left rear door lock rod",
    ]);
    expect(run({ source: "the left rear door lock", reference: "porte" }, entries).kept).toEqual(["left rear door"]);
  });

  test.each([
    ["Ask the WHO.", "WHO", ["WHO"]],
    ["Ask who came.", "WHO", []],
    ["Its fan is off.", "IT", []],
    ["Fit two LEDs.", "LED", ["LEDs"]],
    ["Send first AID.", "AIDS", []],
    ["STOP THE PUMP.", "pump", ["PUMP"]],
  ])("capitals must match in capitals: %s, %s", (source, entry, spans) => {
    expect(run({ source, reference: "cible" }, [`${entry} = cible`]).spans).toEqual(spans);
  });

  test("an entry in capitals is another than the same word in lower case", () => {
    const { terms } = run({ source: "The LED that led us.", reference: "La DEL qui mène." }, [
      "led = mène",
      "LED = DEL",
    ]);
    expect(terms.map(({ targets }) => targets)).toEqual([["DEL"], ["mène"]]);
  });

  test("of two entries with one stem, the one that is spelt as in the source wins", () => {
    const row = { source: "Wear glasses near glass.", reference: "Portez des lunettes près du verre." };
    expect(run(row, ["glass = verre", "glasses = lunettes"]).kept).toEqual(["glasses", "glass"]);
  });

  test("repeated sources pool their forms", () => {
    const { terms } = run({ source: "a valve", reference: "un clapet" }, ["valve = vanne", "Valve = clapet|vanne"]);
    expect(terms).toEqual([{ source: "valve", targets: ["vanne", "clapet"], sourceSpan: [2, 7] }]);
  });

  test("each part of a compound gets its own part of the word", () => {
    const row = { source: "Der Motorblock ist heiß.", reference: "The engine block is hot." };
    expect(run(row, ["Motor = engine", "Block = block"], { langs: "de-en" }).spans).toEqual(["Motor", "block"]);
  });

  test("a script without spaces is searched by characters", () => {
    const row = { source: "请关闭安全阀。", reference: "Close the safety valve." };
    expect(run(row, ["阀 = valve", "安全阀 = safety valve"], { langs: "zh-en" }).spans).toEqual(["安全阀"]);
  });
});

describe("in the references", () => {
  test("an occurrence is kept only with a stretch of its own", () => {
    const found = run(
      { source: "Open the valve, then shut the valve.", reference: "Ouvrez la vanne, puis fermez-la." },
      ["valve = vanne"],
    );
    expect(found).toMatchObject({ terms: [{ sourceSpan: [9, 14] }], dropped: ["valve"] });
  });

  test("two terms cannot share one word", () => {
    const found = run({ source: "a tap or a cock", reference: "un robinet" }, ["tap = robinet", "cock = robinet"]);
    expect([found.kept.length, found.dropped.length]).toEqual([1, 1]);
  });

  test("any one reference will do", () => {
    expect(run({ source: "a valve", references: ["un truc", "une vanne"] }, ["valve = vanne"]).kept).toEqual(["valve"]);
  });
});

test.each([
  ["inflected", { kept: ["valve", "pump"], dropped: [], neverFound: [] }],
  ["exact", { kept: [], dropped: ["pump"], neverFound: ["valve"] }],
])("both sides are searched under %s matching", (matching, expected) => {
  const row = { source: "valves and a pump", reference: "vanne et pompes" };
  expect(run(row, ["valve = vanne", "pump = pompe"], { matching })).toMatchObject(expected);
});

test("the organiser's annotations stay, and a glossary adds nothing inside them", () => {
  const row = {
    source: "the oil seal and the pump",
    reference: "le joint et la pompe",
    terms: [due("oil seal", "bague")],
  };
  expect(run(row, ["seal = joint", "pump = pompe"]).kept).toEqual(["oil seal", "pump"]);
});

test("each segment may have a glossary of its own", () => {
  const rows = [1, 2].map(() => ({ source: "a valve", reference: "une vanne, un clapet" }));
  const glossaries = [entriesOf(["valve = vanne", "pump = pompe"]), entriesOf(["valve = clapet", "pump = pompe"])];
  const { testSet, unannotated } = annotate(testSetOf(rows), (index) => glossaries[index], {
    matchers: matchersOf(parseLangs("en-fr")),
  });
  expect(testSet.segments.map(({ terms }) => terms[0].targets)).toEqual([["vanne"], ["clapet"]]);
  expect(unannotated.neverFound).toEqual(["pump"]);
});

test.each([
  [
    "two spellings of one word are due once, with the forms of both",
    "Select a group.",
    ["Group", "group"],
    ["Gruppe|Verbund"],
  ],
  ["so are its singular and plural", "Select the groups.", ["group", "groups"], ["Gruppe|Verbund"]],
  ["two words are due twice", "Group: select a group.", ["Group", "group"], ["Gruppe", "Verbund"]],
  ["a word inside a longer term stays due", "Select a group name.", ["group", "group name"], ["Gruppe", "Verbund"]],
  ["terms that the source lacks stay as they are", "Select one.", ["Group", "group"], ["Gruppe", "Verbund"]],
])("in a list, %s", (_, source, [first, second], expected) => {
  const terms = [
    { source: first, targets: ["Gruppe"] },
    { source: second, targets: ["Verbund"] },
  ];
  const bytes = Buffer.from(JSON.stringify({ source, references: ["Wählen Sie eine Gruppe."], terms }));
  const { testSet } = readTestSet({ langs: parseLangs("en-de"), testset: { name: "test.jsonl", bytes } });
  expect(testSet.segments[0].terms.map(({ targets }) => targets.join("|"))).toEqual(expected);
});
