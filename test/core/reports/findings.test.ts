import { expect, test } from "vitest";
import { terminalTable } from "../../../cli/terminal/table.ts";
import { toBibtex } from "../../../core/reports/citation.ts";
import { chooseFindings, findingsTable, type TrackResults } from "../../../core/reports/findings.ts";
import { metricLabel } from "../../../core/reports/labels.ts";
import { layOut } from "../../../core/reports/table.ts";
import { toCsv } from "../../../core/reports/table-files.ts";
import { headlineOf } from "../../../site/src/features/findings/headline.ts";

const signatures = { chrfpp: "c", ter: "t", term_accuracy: "a" };
const testSets = ["de", "es"].map((testSet) => ({ testSet, version: 1, signatures }));

/** `scores` are the mean's, de's and es's. `ranks` are on terms and on chrF++. */
function system(name, scores, ranks = [], flags = []) {
  const [term_accuracy, chrfpp] = ranks.map((rank) => ({ rank, range: [1, 2] }));
  const results = [null, "de", "es"].flatMap((testSet, index) => {
    const score = scores[index];
    if (score === undefined) return [];
    const result = { condition: "proper", testSet, pending: [], flags: testSet === "es" ? [] : flags };
    const standings = ranks.length > 0 ? { term_accuracy, chrfpp } : {};
    return { ...result, scores: { term_accuracy: score, chrfpp: 100 - score, ter: score }, standings };
  });
  return { team: name, system: name, baseline: false, own: false, results };
}

const findings: TrackResults = {
  track: { slug: "one", title: "Track 1" },
  weighting: "test_sets",
  officialMetric: "term_accuracy",
  metrics: ["chrfpp", "ter", "term_accuracy"],
  systems: "all",
  scope: "final",
  blind: false,
  conditions: ["proper", "noterm"].map((name) => ({ name, testSets })),
  entries: [
    system("fluent", [50, 40, 60], [2, 1]),
    system("half", [undefined, 95]),
    system("strict", [80.25, 70.5, 90], [1, 2]),
    system("stuffer", [99, 100, 98], [], ["term_stuffing"]),
  ],
};

const choose = (asked, room?: number) => chooseFindings(findings, asked, metricLabel, room);
const tableOf = (asked) => findingsTable("findings", "Task", findings, choose(asked), metricLabel);

test("flagged and incomplete systems stand below the ranked ones, with the cells that they have", () => {
  expect(terminalTable(tableOf({ conditions: ["proper"], metrics: ["term_accuracy"] })).split("\n")).toEqual([
    "                             proper",
    "                      Term accuracy",
    "rank  range  system            mean      de    es",
    "   1    1–2  strict            80.3    70.5  90.0",
    "   2    1–2  fluent            50.0    40.0  60.0",
    "",
    "Flagged, and not ranked:",
    "   –         stuffer          †99.0  †100.0  98.0",
    "",
    "Incomplete, and not ranked:",
    "   –         half                 –    95.0     –",
  ]);
});

test("CSV has a column for each condition, metric and test set, and says what is flagged", () => {
  const [head, first, , flagged] = toCsv(tableOf({ metrics: ["term_accuracy"] })).split("\r\n");
  expect(head).toMatch(
    /status,proper\/term_accuracy\/mean,proper\/term_accuracy\/de,.*noterm\/term_accuracy\/es,flagged/,
  );
  expect(first).toBe("1,1,2,strict,strict,ranked,80.25,70.5,90,,,,,final,a,a");
  expect(flagged).toBe(",,,stuffer,stuffer,flagged,99,100,98,,,,proper/de,final,a,a");
});

test("the caption names a track's only condition, since no heading does", () => {
  const single = { ...findings, conditions: findings.conditions.slice(0, 1) };
  const { caption } = findingsTable("findings", "Task", single, chooseFindings(single, {}, metricLabel), metricLabel);
  expect(caption).toMatch(/^Task, Track 1, condition proper \(de version 1, es version 1\)\./);
});

test("the best score has the strongest shade, also where lower is better, and a flagged one has none", () => {
  const shades = (metric) =>
    layOut(tableOf({ metrics: [metric], metric: "term_accuracy" }), "page").sections.flatMap(({ items }) =>
      items.map(({ cells }) => cells[metric === "ter" ? 6 : 3].class),
    );
  expect(shades("term_accuracy")).toEqual(["shade-4", "shade-0", "flagged", "shade-7 strong"]);
  expect(shades("ter")).toEqual(["shade-3", "shade-7 strong", "flagged", "shade-0"]);
});

test("a first view has a metric of each kind, and as many conditions as there is room for", () => {
  const metrics = ["term_accuracy", "chrfpp"];
  expect(choose({})).toEqual({ conditions: ["proper", "noterm"], metrics, condition: "proper", metric: metrics[0] });
  expect(choose({}, 11).conditions).toEqual(["proper"]);
  expect(choose({ metrics: ["ter,chrfpp"], conditions: ["noterm"] })).toMatchObject({
    condition: "noterm",
    metric: "ter",
  });
  expect(() => choose({ metrics: ["blue"] })).toThrow('There is no metric "blue" here. Choose from chrfpp, ter,');
});

test("the headline names the leader's two places, and who else could be first", () => {
  expect(headlineOf({ findings, choice: choose({}), table: tableOf({}) }, metricLabel)).toMatchObject({
    leader: { name: "strict", places: [{ place: "1st" }, { place: "2nd" }] },
    otherLeaders: ["fluent"],
    contenders: ["fluent"],
    isClear: false,
  });
});

test("a BibTeX entry keeps users' text as text, with its braces balanced", () => {
  const cited = {
    task: { slug: "med", title: "R&D} 100%" },
    number: 2,
    label: "\\input{x",
    publishedAt: "2027-03-01T00:00:00Z",
  };
  expect(toBibtex(cited, "https://example.org/results/med/2").split("\n")).toEqual([
    "@misc{med-results-2,",
    "  title = {{R\\&D\\textbraceright{} 100\\%: \\textbackslash{}input\\textbraceleft{}x}},",
    "  author = {{Organisers of R\\&D\\textbraceright{} 100\\%}},",
    "  year = {2027},",
    "  month = mar,",
    "  howpublished = {Termboard, publication 2},",
    "  url = {https://example.org/results/med/2},",
    "}",
    "",
  ]);
});
