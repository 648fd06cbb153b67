import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runThrough } from "../../../core/base/steps.ts";
import { campaignResults } from "../../../core/human-evaluation/results.ts";
import { METRICS } from "../../../core/metrics/registry.ts";
import { agreementTable, bothScoresTable } from "../../../core/reports/disagreement.ts";
import { gainTable } from "../../../core/reports/effect.ts";
import { chooseFindings, findingsTable } from "../../../core/reports/findings.ts";
import { resultTables } from "../../../core/reports/human-results.ts";
import { metricLabel as labelOf } from "../../../core/reports/labels.ts";
import { toLatex } from "../../../core/reports/latex.ts";
import { escapeLatex } from "../../../core/reports/latex-text.ts";
import { differencesTable } from "../../../core/reports/pair.ts";
import { chooseColumns, placesOn, rankingTable } from "../../../core/reports/ranking.ts";
import { scoresTable } from "../../../core/reports/scores.ts";
import { fields } from "../../../core/reports/table.ts";
import { scores as given, ratingsOf } from "../human-evaluation/ratings.ts";
import { describeWithTex, faultsOf } from "./pdflatex.ts";

const range = (length, make) => Array.from({ length }, (_, index) => make(index));
const IDS = METRICS.map(({ id }) => id);
const byMetric = (make) => Object.fromEntries(IDS.map((id, index) => [id, make(id, index)]));

/** A name has up to 100 characters, and a title up to 200. */
const NAMES = [
  ...["W".repeat(100), "a-long_name with/spaces ".repeat(4), "\\input{x} & 50% $#^~ <|> `a' --", "[a]", "*b"],
  ...["Яндекс Щит", "Μετάφραση", "术语翻译系统".repeat(4), "👩‍🔬 ok", "Łódź Việt ﬁ", "نظام", "CoTERM⁺ τ\u0000\n"],
];
const TITLE = `${"M".repeat(110)} ${NAMES.slice(2).join(" ")}`;
const nameOf = (index) => NAMES[index] ?? `system-${index}`;
const signatures = byMetric((id) => `${id}|nrefs:1|case:mixed|langs:en-de|matching:inflected|testset:0123456789ab|v:1`);
const provenance = { source: `${TITLE}, condition ${NAMES[0]}`, signatures, labelOf };

function board(size, choice, name = nameOf) {
  const entries = range(size, (index) => ({
    ...{ submission: `s${index}`, team: "T", system: name(index), pending: [], warnings: [], intervals: {} },
    ...{ rank: index < size - 2 ? index + 1 : null, rankRange: [index + 1, index + 3] },
    scores: byMetric((_, metric) => 100 - ((index * (metric + 1)) % 97)),
  }));
  const ranking = {
    ...{ testSet: "en-de", version: 2, signatures, condition: "proper", systems: "all", scope: "final", entries },
    ...{ metrics: IDS, metric: "bleu", officialMetric: "bleu", late: entries.slice(0, 1) },
  };
  const columns = chooseColumns(ranking, choice, labelOf, placesOn(ranking, labelOf));
  return rankingTable("board", name === nameOf ? TITLE : "A task, German", ranking, columns, labelOf);
}

/** Has a column for each condition, metric and test set. */
function grouped(size, conditions, metrics, sets) {
  const columns = conditions.flatMap((condition) =>
    metrics.flatMap((metric) =>
      sets.map((title) => ({ title, outerGroup: { title: condition }, group: { title: metric }, decimals: 1 })),
    ),
  );
  return {
    caption: "Means.",
    rows: range(size, (index) => ({ system: nameOf(index) })),
    columns: [...fields({ system: "System" }), ...columns.map((column) => ({ ...column, cell: () => -100 }))],
  };
}

function findings() {
  const sets = ["en-de", "en-es", "en-ru", "a-long-slug-".repeat(5)];
  const testSets = sets.map((testSet) => ({ testSet, version: 1, signatures }));
  const conditions = ["noterm", "proper", NAMES[5]].map((name) => ({ name, testSets }));
  const result = { scores: byMetric(() => 100), pending: [], standings: { bleu: { rank: 1, range: [1, 60] } } };
  const entries = range(60, (index) => ({
    ...{ team: "T", system: nameOf(index) },
    results: conditions.flatMap(({ name: condition }) =>
      [null, ...sets].map((testSet) => ({ ...result, condition, testSet, flags: index ? [] : ["term_stuffing"] })),
    ),
  }));
  const track = { track: { title: TITLE }, officialMetric: "bleu", metrics: IDS, conditions, entries };
  return findingsTable("findings", TITLE, track, chooseFindings(track, {}, labelOf), labelOf);
}

function comparisons() {
  const metrics = { generic: labelOf("chrfpp"), term: labelOf("coterm_flexible") };
  const both = { genericScore: 50, termScore: 100, genericRank: 1, termRank: 2, genericInterval: [40, 60] };
  const move = { before: 100, after: 0, gain: -100, p: 0.001 };
  const systems = NAMES.map((name) => ({ name, ...both, unbeaten: true, moves: [move, move, move] }));
  const gains = { from: NAMES[0], to: NAMES[7], metrics: IDS.slice(3, 6).map(labelOf), rows: systems };
  const pair = {
    ...{ source: TITLE, labelOf },
    systems: NAMES.slice(0, 2).map((name) => ({ name, condition: name, version: 1, signatures })),
    differences: byMetric(() => ({ a: 100, b: 0, difference: 100, p: 0.01, significant: true })),
  };
  const scored = { scores: byMetric(() => 50), intervals: byMetric(() => [-1, 60]), signatures };
  return {
    disagreement: bothScoresTable(systems, metrics, provenance, () => ""),
    agreement: agreementTable({ metrics: IDS, kendallTau: IDS.map(() => IDS.map(() => -0.5)) }, provenance),
    effect: gainTable(gains, provenance),
    differences: differencesTable(pair, false),
    submission: { ...scoresTable(scored, IDS), caption: TITLE, signatures },
  };
}

function humanResults() {
  const items = [0, 1].map((segment) => ({ segment, outputs: ["AB"], given: given(5, 4 - segment, 3) }));
  const metrics = [{ ...labelOf("bleu"), signature: signatures.bleu, scores: [30, 20, 10] }];
  const outcomes = Array(3).fill(Array(2).fill([{ kind: "omitted" }]));
  const ratings = ratingsOf({ protocol: "scores", segments: 2, items });
  const [results] = runThrough(campaignResults(ratings, { metrics, outcomes }));
  const campaign = { title: TITLE, testSet: "s", version: 1, condition: "c", judgements: 4, due: 9, metrics };
  const systems = results.systems.map((system, index) => ({ ...system, system: NAMES[index], team: NAMES[0] }));
  return resultTables(TITLE, campaign, { ...results, systems });
}

/** Has a row of each letter and sign that may be printed as itself, as wide as a column can hold. */
function alphabets() {
  const blocks = [range(0x250, (code) => code), range(0x100, (i) => 0x370 + i), range(0x80, (i) => 0x2000 + i)];
  const characters = [...String.fromCodePoint(...blocks.flat()), ..."™−≤≥≠≈→←↑↓"];
  const rows = characters.filter((character) => !escapeLatex(character).includes("U+"));
  const caption = "Letters.";
  return { caption, rows, columns: [{ title: "Text", cell: (row) => row.repeat(12) }] };
}

describeWithTex("with pdfLaTeX", () => {
  test("every kind of table compiles, and fits a page in ACL's style", () => {
    const tables = {
      ...{ sixty: board(60), long: board(200, undefined, String), allMetrics: board(20, "all"), empty: board(0) },
      findings: findings(),
      longGroups: grouped(2, NAMES.slice(0, 2), NAMES.slice(5, 8), NAMES.slice(0, 2)),
      manyParts: grouped(1, range(60, String), ["m"], [NAMES[1], "W".repeat(9), "M".repeat(9), "@".repeat(9)]),
      signed: { ...board(3), signatures: Object.fromEntries(range(90, (index) => [index, signatures.bleu + index])) },
      ...{ ...comparisons(), ...humanResults(), alphabets: alphabets() },
    };
    const files = Object.fromEntries(Object.entries(tables).map(([name, table]) => [name, toLatex(table)]));
    const folder = mkdtempSync(join(tmpdir(), "termboard-latex-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    // The last two show that such faults are found.
    const tooWide = "\\begin{table}\\centering\\rule{78mm}{1pt}\\end{table}";
    const tooLong = "\\begin{table}\\rule{1pt}{25cm}\\end{table}";
    expect(faultsOf({ ...files, tooWide, tooLong }, folder)).toEqual([
      expect.stringContaining("tooWide: Overfull"),
      expect.stringContaining("tooLong: Float too large"),
    ]);
  });
});

test.each([
  ['\\input{x} & 50% "off"', '\\textbackslash{}input\\{x\\} \\& 50\\% "off"'],
  ["[a]_b --\nc", "{[}a]\\_b -{}- c"],
  ["CoTERM⁺, τ ≤ 1", "CoTERM$^+$, $\\tau$ $\\leq$ 1"],
  ["Łódź", "\\L{}\\'{o}d\\'{z}"],
  ["Яндекс", "\\unicodetext{Яндекс}{Yandeks}"],
  ["a 系", "a \\unicodetext{系}{{[}U+7CFB]}"],
])("%j is written so that pdfLaTeX prints it", (text, latex) => {
  expect(escapeLatex(text)).toBe(latex);
});

test("a long table is split, loses no row, and names its task and condition in each part", () => {
  const latex = toLatex(board(200, undefined, (index) => `system-${index}`));
  expect(latex.match(/system-\d+/g)).toEqual([...range(200, (index) => `system-${index}`), "system-0"]);
  expect(latex.match(/\\caption\{A task, German, condition proper \(en-de version 2\).* Part \d of 5/g)).toHaveLength(
    5,
  );
  expect(latex).toContain("\nbleu: bleu\\textbar{}nrefs:1");
});

test("a wide table is split between its outer groups, and each part names its rows", () => {
  const latex = toLatex(grouped(1, ["noterm", "proper"], ["BLEU", "TER"], ["Mean", "en-de", "en-es", "en-ru"]));
  expect(latex.match(/\\multicolumn\{8\}\{c\}\{\w+\}|^System/gm)).toEqual([
    ...["\\multicolumn{8}{c}{noterm}", "System"],
    ...["\\multicolumn{8}{c}{proper}", "System"],
  ]);
  expect(latex.match(/\$-\$100\.0/g)).toHaveLength(16);
});
