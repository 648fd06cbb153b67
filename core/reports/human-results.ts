/** The tables of a campaign's results, for the results page, its downloads and `termboard campaign results`. */
import { count } from "../base/wording.ts";
import { QUESTION_LABELS } from "../human-evaluation/answers.ts";
import type { MetricScores } from "../human-evaluation/correlations.ts";
import type { Correlations, Figure } from "../human-evaluation/figure.ts";
import type { QuestionResults } from "../human-evaluation/results.ts";
import { formatFixed } from "./numbers.ts";
import type { CaptionedTable, Cell, Column, Table } from "./table.ts";

/** What the tables need to know of the campaign. */
interface Campaign {
  title: string;
  testSet: string;
  version: number;
  condition: string;
  judgements: number;
  due: number;
  metrics: Omit<MetricScores, "scores">[];
}

export interface ResultTable<Row = unknown> extends CaptionedTable<Row> {
  /** Says why the row's null figures are undefined. It gives "" if the row has none. */
  whyUndefined(row: Row): string;
}

interface ResultTables {
  systems: ResultTable<QuestionResults["systems"][number]>;
  pairs: ResultTable<QuestionResults["pairs"][number]>;
  metrics: ResultTable<QuestionResults["metrics"][number]>;
  terms: ResultTable<QuestionResults["terms"][number]>;
  raters: ResultTable<QuestionResults["agreement"]["pairs"][number]>;
}

function column<Row>(id: string, title: string, cell: Column<Row>["cell"], decimals?: number): Column<Row> {
  return { id, title, terminalTitle: title.toLowerCase(), cell, decimals };
}

function figureColumn<Id extends string>(id: Id, title: string): Column<Record<Id, Figure>> {
  return { id, title, decimals: 2, cell: (row) => row[id].value };
}

const CORRELATIONS: Column<Correlations>[] = [
  figureColumn("kendall", "Kendall’s τ"),
  figureColumn("pearson", "Pearson’s r"),
  figureColumn("spearman", "Spearman’s ρ"),
];

function reasonsOf(...figures: Figure[]): string {
  return [...new Set(figures.flatMap(({ reason }) => reason ?? []))].join(" ");
}

function systemsTable({ systems }: QuestionResults): ResultTables["systems"] {
  return {
    id: "systems",
    forPaper: true,
    caption: "Each system’s human score, with its 95% interval",
    rows: systems,
    columns: [
      { id: "submission", cell: ({ submission }) => submission },
      column("system", "System", ({ system }) => system),
      { id: "team", title: "Team", terminalTitle: "team", class: "wide-only", cell: ({ team }) => team },
      column("score", "Score", ({ score }) => score, 2),
      column("low", "Low", ({ interval }) => interval?.[0] ?? null, 2),
      column("high", "High", ({ interval }) => interval?.[1] ?? null, 2),
      column("segments", "Segments", ({ segments }) => segments),
    ],
    whyUndefined: ({ segments }) => ["It has not been rated.", "A single segment gives no interval."][segments] ?? "",
  };
}

function pairsTable({ question, systems, pairs }: QuestionResults): ResultTables["pairs"] {
  const nameOf = (id: string): string => {
    const { system, team } = systems.find(({ submission }) => submission === id) ?? {};
    return systems.filter((other) => other.system === system).length > 1 ? `${system} (${team})` : `${system}`;
  };
  const pCell = ({ value }: Figure): Cell => (value !== null && value < 0.001 ? { value, text: "< 0.001" } : { value });
  const tallies: ResultTables["pairs"]["columns"] = [
    column("wins", "Wins", ({ tally }) => tally?.wins),
    column("ties", "Ties", ({ tally }) => tally?.ties),
    column("losses", "Losses", ({ tally }) => tally?.losses),
    column("identical", "Unasked ties", ({ tally }) => tally?.identical),
    { id: "sign_test", cell: ({ tally }) => tally?.signTest },
  ];
  return {
    id: "pairs",
    forPaper: true,
    caption: "Each two systems, by the paired bootstrap",
    rows: pairs,
    columns: [
      column("first", "System", ({ first }) => nameOf(first)),
      column("second", "Against", ({ second }) => nameOf(second)),
      ...(question === "preference" ? tallies : []),
      column("p", "p", ({ p }) => pCell(p), 3),
      column("significant", "Significant", ({ significant }) => significant),
    ],
    whyUndefined: ({ p }) => reasonsOf(p),
  };
}

/** A terminal names a metric by its id, and a page and LaTeX by its name. */
function metricColumns({ metrics }: Campaign): Column<{ metric: string }>[] {
  const nameCell = ({ metric }: { metric: string }): Cell => {
    const found = metrics.find(({ id }) => id === metric);
    return { value: found?.name ?? metric, kind: found?.kind };
  };
  return [
    { id: "metric", title: "metric", only: ["terminal", "data"], cell: ({ metric }) => metric },
    { id: "name", title: "Metric", only: ["page", "latex", "data"], cell: nameCell },
  ];
}

function signaturesOf({ metrics }: Campaign, rows: readonly { metric: string }[]): Record<string, string> {
  const used = metrics.filter(({ id }) => rows.some(({ metric }) => metric === id));
  return Object.fromEntries(used.map(({ id, signature }) => [id, signature]));
}

function metricsTable(campaign: Campaign, { metrics }: QuestionResults): ResultTables["metrics"] {
  return {
    id: "metrics",
    forPaper: true,
    caption: "Each metric’s correlation with the raters over systems",
    signatures: signaturesOf(campaign, metrics),
    rows: metrics,
    columns: [
      ...metricColumns(campaign),
      ...CORRELATIONS,
      column("agreed", "Pairs agreed", ({ agreed }) => agreed),
      column("separated", "Pairs told apart", ({ separated }) => separated),
      column("systems", "Systems", ({ systems }) => systems),
    ],
    whyUndefined: ({ kendall, pearson, spearman }) => reasonsOf(kendall, pearson, spearman),
  };
}

function termsTable(campaign: Campaign, { terms }: QuestionResults): ResultTables["terms"] {
  return {
    id: "terms",
    forPaper: true,
    caption: "The correlation of CoTERM⁺ with the raters over terms",
    signatures: signaturesOf(campaign, terms),
    rows: terms,
    columns: [
      ...metricColumns(campaign),
      column("rater", "Rater", ({ rater }) => rater ?? "Mean of all"),
      ...CORRELATIONS,
      column("terms", "Terms", (row) => row.terms),
      column("points", "Points", ({ points }) => points),
    ],
    whyUndefined: ({ kendall, pearson, spearman }) => reasonsOf(kendall, pearson, spearman),
  };
}

function ratersTable({ agreement }: QuestionResults): ResultTables["raters"] {
  return {
    id: "raters",
    forPaper: true,
    caption: `Agreement between raters; Fleiss’s κ is ${agreement.fleiss.value?.toFixed(3) ?? "undefined"}`,
    rows: agreement.pairs,
    columns: [
      column("first", "Rater", ({ first }) => first),
      column("second", "With", ({ second }) => second),
      figureColumn("cohen", "Cohen’s κ"),
      figureColumn("mcc", "MCC"),
      ...CORRELATIONS,
      column("shared", "In common", ({ shared }) => shared),
    ],
    whyUndefined: ({ cohen, mcc, kendall, pearson, spearman }) => reasonsOf(cohen, mcc, kendall, pearson, spearman),
  };
}

/** Names a campaign, the texts that it was drawn from, and how far it is. */
export function describeCampaign({ title, testSet, version, condition, judgements, due }: Campaign): string {
  return `${title}: ${testSet} version ${version}, condition ${condition}, ${judgements} of ${due} judgements.`;
}

/** The tables for one of a campaign's questions. `task` is what their captions call the task. */
export function resultTables(task: string, campaign: Campaign, results: QuestionResults): ResultTables {
  const { question } = results;
  const forDownload = <Row>(table: ResultTable<Row>): ResultTable<Row> => ({
    ...table,
    id: `${question}-${table.id}`,
    caption: `${table.caption}. ${task}. ${QUESTION_LABELS[question].name} in ${describeCampaign(campaign)}`,
    columns: [...table.columns, { id: "why_undefined", cell: table.whyUndefined }],
  });
  return {
    systems: forDownload(systemsTable(results)),
    pairs: forDownload(pairsTable(results)),
    metrics: forDownload(metricsTable(campaign, results)),
    terms: forDownload(termsTable(campaign, results)),
    raters: forDownload(ratersTable(results)),
  };
}

const superscript = (number: number): string => String(number).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);

/** On a page or in a terminal, a null figure reads "undefined", with the number of a footnote that says why. */
export function withFootnotes<Row>(table: ResultTable<Row>): { table: Table<Row>; footnotes: string[] } {
  const reasons = [...new Set(table.rows.map(table.whyUndefined))].filter(Boolean);
  const columns = table.columns.map(({ cell, ...column }) => ({
    ...column,
    cell(row: Row) {
      const content = cell?.(row);
      const value = content && typeof content === "object" ? content.value : content;
      if (value !== null) return content;
      return { value, text: `undefined${superscript(reasons.indexOf(table.whyUndefined(row)) + 1)}`, class: "muted" };
    },
  }));
  const footnotes = reasons.map((reason, index) => `${superscript(index + 1)} ${reason}`);
  return { table: { ...table, columns }, footnotes };
}

/** One sentence on how far all the raters agree. */
export function describeAgreement({ question, agreement: { fleiss, shared } }: QuestionResults): string {
  if (fleiss.value === null) return `Fleiss’s κ is undefined. ${fleiss.reason}`;
  const subjects = count(shared, question === "correct" ? "term occurrence" : "item");
  return `Fleiss’s κ is ${formatFixed(fleiss.value)} over ${subjects}, where 0 is chance and 1 is full agreement.`;
}
