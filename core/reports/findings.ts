/**
 * A track's table of findings, for its page, a publication, their downloads and the terminal. It has a row for each
 * system, and under each condition and metric a column for the mean and one for each test set. The types here name what
 * it reads of the API's `Findings`.
 */
import { Refusal } from "../base/refusal.ts";
import { quote } from "../base/wording.ts";
import type { Flag } from "../flags/flags.ts";
import { USUAL_METRICS } from "../metrics/registry.ts";
import { intervalDecimals } from "./decimals.ts";
import { type LabelOf, type MetricLabel, systemLabel } from "./labels.ts";
import { formatFixed } from "./numbers.ts";
import { formatRankRange } from "./ranking.ts";
import { type CaptionedTable, type Cell, type Column, FOR_READERS } from "./table.ts";
import { weightingNote } from "./tracks.ts";

interface Standing {
  rank: number;
  range: readonly number[];
}

interface Result {
  condition: string;
  /** This is null for the mean. */
  testSet: string | null;
  scores: Record<string, number>;
  pending: readonly string[];
  flags: readonly Flag[];
  standings?: Record<string, Standing>;
}

interface SystemResults {
  team: string;
  system: string;
  baseline: boolean;
  own: boolean;
  results: Result[];
}

interface Condition {
  name: string;
  testSets: { testSet: string; version: number; signatures: Record<string, string> }[];
}

export interface TrackResults {
  track: { slug: string; title: string } | null;
  weighting: "test_sets" | "directions";
  officialMetric: string;
  metrics: string[];
  systems: "all" | "primary";
  scope: "live" | "final";
  blind: boolean;
  conditions: Condition[];
  entries: SystemResults[];
}

/** What a reader asked for. An item of a list may itself be several, with commas between them, or `all`. */
export interface AskedFindings {
  conditions?: string[];
  metrics?: string[];
  /** The systems are ranked under this condition, by this metric. */
  condition?: string;
  metric?: string;
}

/** The conditions and metrics that the table shows, and the one of each that ranks. */
export type FindingsChoice = Required<AskedFindings>;

function pick(noun: string, asked: readonly string[], known: string[]): string[] {
  const items = asked.flatMap((item) => (known.includes(item) ? item : item.split(",").map((part) => part.trim())));
  const names = items.filter(Boolean).flatMap((name) => (name === "all" && !known.includes(name) ? known : name));
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return [...new Set(names)];
  const message = `There is no ${noun} ${quote(unknown)} here. Choose from ${known.join(", ")}.`;
  throw new Refusal({ code: `unknown_${noun}`, message });
}

/** Gives the official metric, and one of the other kind if there is any. */
export function mainMetrics({ officialMetric, metrics }: TrackResults, labelOf: LabelOf): string[] {
  const other = [...Object.values(USUAL_METRICS), ...metrics].find(
    (id) => metrics.includes(id) && labelOf(id).canRank && labelOf(id).kind !== labelOf(officialMetric).kind,
  );
  return other ? [officialMetric, other] : [officialMetric];
}

/** Lists the columns under one condition and metric by their test sets. The mean is null, and needs them all. */
function testSetsUnder({ testSets }: Condition, metric: string): (string | null)[] {
  const slugs = testSets.filter(({ signatures }) => metric in signatures).map(({ testSet }) => testSet);
  return slugs.length > 1 && slugs.length === testSets.length ? [null, ...slugs] : slugs;
}

/**
 * Fills in what the reader left out, and refuses what the track lacks. Unless conditions are asked for, there are as
 * many as fit in `room` columns of figures, and at least one.
 */
export function chooseFindings(
  findings: TrackResults,
  asked: AskedFindings,
  labelOf: LabelOf,
  room = Number.POSITIVE_INFINITY,
): FindingsChoice {
  const { officialMetric } = findings;
  const askedMetrics = pick("metric", asked.metrics ?? [], findings.metrics);
  const metrics = askedMetrics.length > 0 ? askedMetrics : mainMetrics(findings, labelOf);
  const [metric = metrics.includes(officialMetric) ? officialMetric : metrics[0]] = pick(
    "metric",
    [asked.metric ?? ""],
    findings.metrics,
  );

  const names = findings.conditions.map(({ name }) => name);
  const widths = findings.conditions.map((each) => metrics.flatMap((id) => testSetsUnder(each, id)).length);
  const fitting = names.slice(0, Math.max(1, Math.floor(room / Math.max(...widths))));
  const askedConditions = pick("condition", asked.conditions ?? [], names);
  const conditions = askedConditions.length > 0 ? askedConditions : fitting;
  const [condition = conditions[0]] = pick("condition", [asked.condition ?? ""], names);

  const including = (one: string, all: string[]): string[] => (all.includes(one) ? all : [one, ...all]);
  return { conditions: including(condition, conditions), metrics: including(metric, metrics), condition, metric };
}

export function resultOf({ results }: SystemResults, condition: string, testSet: string | null): Result | undefined {
  return results.find((result) => result.condition === condition && result.testSet === testSet);
}

const SECTIONS = {
  ranked: undefined,
  flagged: { title: "Flagged, and not ranked" },
  unranked: { title: "Not ranked" },
  incomplete: { title: "Incomplete, and not ranked" },
};

export interface FindingsRow extends SystemResults {
  name: string;
  /** This and the standing hold under the condition that ranks. */
  status: keyof typeof SECTIONS;
  standing?: Standing;
}

/** A row keeps only the results that the table shows, and a system that has none of those has no row. */
function rowsOf({ entries }: TrackResults, { conditions, condition, metric }: FindingsChoice): FindingsRow[] {
  const rows = entries.map((entry): FindingsRow => {
    const mean = resultOf(entry, condition, null);
    const standing = mean?.standings?.[metric];
    const unrankedAs = mean?.flags.length ? "flagged" : "unranked";
    return {
      ...entry,
      results: entry.results.filter((result) => conditions.includes(result.condition)),
      name: systemLabel(entry, entries),
      status: standing ? "ranked" : mean ? unrankedAs : "incomplete",
      standing,
    };
  });
  const section = ({ status }: FindingsRow): number => Object.keys(SECTIONS).indexOf(status);
  return rows
    .filter(({ results }) => results.length > 0)
    .sort((a, b) => section(a) - section(b) || (a.standing?.rank ?? 0) - (b.standing?.rank ?? 0));
}

/** A page has the classes `shade-0` to `shade-7`. */
const STRONGEST_SHADE = 7;
/** This share of the scores all get the faintest shade, so that one broken output does not make the rest look alike. */
const FAINTEST_SHARE = 0.1;

/** Gives a function from a score to its shade. The scale is linear, and ends at the best of `scores`. */
function shadeAmong(scores: number[], { higherIsBetter }: MetricLabel): (score: number) => number {
  const worstFirst = scores.toSorted((a, b) => (higherIsBetter ? a - b : b - a));
  const [low, best] = [worstFirst[Math.floor(scores.length * FAINTEST_SHARE)], worstFirst[scores.length - 1]];
  const share = (score: number): number => (score === best ? 1 : Math.max(0, (score - low) / (best - low)));
  return (score) => Math.round(STRONGEST_SHADE * share(score));
}

/** Marks the score of a flagged output, and a mean that has one in it. */
export const FLAG_MARK = "†";

/** A column of scores knows where it stands, so that a page can link its title. */
export interface ScoreColumn extends Column<FindingsRow> {
  condition: string;
  metric: string;
  /** This is null for the mean. */
  testSet: string | null;
  /** It has the scores that rank the systems under its condition: the means, or those of the only test set. */
  canRank: boolean;
}

function scoreColumns(
  findings: TrackResults,
  choice: FindingsChoice,
  rows: FindingsRow[],
  condition: Condition,
  label: MetricLabel,
): ScoreColumn[] {
  const { id: metric, name, kind, higherIsBetter } = label;
  const hasConditions = findings.conditions.length > 1;
  const results = rows.flatMap((row) => row.results);
  const decimals = intervalDecimals(
    metric,
    results.map(({ scores }) => scores[metric]),
  );
  return testSetsUnder(condition, metric).map((testSet, index) => {
    // Test sets differ in difficulty, so each has its own scale. It spans the conditions, so their effect shows.
    const comparable = results.filter(
      (result) => result.testSet === testSet && result.flags.length === 0 && metric in result.scores,
    );
    const scoresIn = (some: Result[]): number[] => some.map(({ scores }) => scores[metric]);
    const shadeOf = shadeAmong(scoresIn(comparable), label);
    const rivals = scoresIn(comparable.filter((result) => result.condition === condition.name));
    const best = (higherIsBetter ? Math.max : Math.min)(...rivals);

    const cell = (row: FindingsRow): Cell => {
      const result = resultOf(row, condition.name, testSet);
      if (result?.pending.includes(metric)) return { value: null, text: "pending", class: "muted" };
      const value = result?.scores[metric];
      const text = value === undefined ? "" : formatFixed(value, decimals);
      // The mark goes first, so that the figures still line up on the point.
      if (result?.flags.length) return { value, text: FLAG_MARK + text, class: "flagged" };
      if (value === undefined) return { value, class: "muted" };
      // A diagnostic describes a system, and so has no better or worse.
      if (!label.canRank) return { value, text };
      return { value, text, class: `shade-${shadeOf(value)}${value === best ? " strong" : ""}` };
    };

    const title = testSet ?? "Mean";
    const canRank = testSet === null || condition.testSets.length === 1;
    const ranks = canRank && condition.name === choice.condition && metric === choice.metric;
    return {
      // No slug has a slash or starts with a bracket, so a test set named "mean" gets a column of its own.
      id: [condition.name, metric, testSet === "mean" ? "(mean)" : (testSet ?? "mean")].join("/"),
      title,
      terminalTitle: hasConditions ? (testSet ?? "mean") : `${index === 0 ? `${metric} ` : ""}${testSet ?? "mean"}`,
      group: { title: name, kind },
      outerGroup: hasConditions ? { title: condition.name } : undefined,
      decimals,
      sorted: ranks ? (higherIsBetter ? "descending" : "ascending") : undefined,
      class: ["score", kind, index === 0 ? "first" : "later", testSet === null && "mean"].filter(Boolean).join(" "),
      cell,
      condition: condition.name,
      metric,
      testSet,
      canRank,
    };
  });
}

export function flaggedResults({ results }: SystemResults): Result[] {
  return results.filter(({ testSet, flags }) => testSet !== null && flags.length > 0);
}

const LEADING_COLUMNS: Column<FindingsRow>[] = [
  {
    id: "rank",
    title: "Rank",
    terminalTitle: "rank",
    align: "right",
    class: "rank",
    cell: ({ standing }) => standing?.rank,
  },
  {
    id: "range",
    title: "Range",
    terminalTitle: "range",
    only: ["terminal", "latex"],
    align: "right",
    cell: ({ standing }) => formatRankRange(standing?.range),
  },
  { id: "rank_best", cell: ({ standing }) => standing?.range[0] },
  { id: "rank_worst", cell: ({ standing }) => standing?.range[1] },
  {
    id: "label",
    title: "System",
    terminalTitle: "system",
    only: FOR_READERS,
    isRowHeader: true,
    class: "system",
    cell: (row) => ({
      value: row.name,
      tags: [row.own && "yours", row.baseline && "baseline", flaggedResults(row).length > 0 && "flagged"],
    }),
  },
  { id: "system", cell: ({ system }) => system },
  { id: "team", cell: ({ team }) => team },
  { id: "status", cell: ({ status }) => status },
];

/** Says what the means are and how the systems are ranked, for a caption or a page. */
export function describeRanking(findings: TrackResults, choice: FindingsChoice, labelOf: LabelOf): string {
  const { conditions, systems } = findings;
  const hasMean = conditions.some(({ name, testSets }) => name === choice.condition && testSets.length > 1);
  const under = conditions.length > 1 ? ` under ${choice.condition}` : "";
  const by = `${hasMean ? "their mean " : ""}${labelOf(choice.metric).name}${under}`;
  const ranking = `${systems === "primary" ? "Primary" : "All"} systems, ranked by ${by}.`;
  return [ranking, hasMean && weightingNote(findings)].filter(Boolean).join(" ");
}

export interface FindingsTable extends CaptionedTable<FindingsRow> {
  scoreColumns: ScoreColumn[];
}

/** `source` names the task, so that a download can stand alone. */
export function findingsTable(
  id: string,
  source: string,
  findings: TrackResults,
  choice: FindingsChoice,
  labelOf: LabelOf,
): FindingsTable {
  const rows = rowsOf(findings, choice);
  const conditions = choice.conditions.flatMap((chosen) => findings.conditions.filter(({ name }) => name === chosen));
  const scores = conditions.flatMap((condition) =>
    choice.metrics.flatMap((metric) => scoreColumns(findings, choice, rows, condition, labelOf(metric))),
  );
  const editions = conditions.flatMap(({ testSets }) => testSets);
  const versions = new Set(editions.map(({ testSet, version }) => `${testSet} version ${version}`));
  // Where the track has several conditions, they stand over the columns.
  const onlyCondition = findings.conditions.length === 1 && `condition ${choice.condition}`;
  const caption = [
    `${[source, findings.track?.title, onlyCondition].filter(Boolean).join(", ")} (${[...versions].join(", ")}).`,
    describeRanking(findings, choice, labelOf),
    "A range has the places that a system could hold, given which others differ from it significantly.",
    findings.scope === "live" && "Live scores, without the held-out segments.",
    rows.some((row) => flaggedResults(row).length > 0) && `${FLAG_MARK} marks a flagged output.`,
  ];
  const signatures = choice.metrics.flatMap((metric) =>
    editions.flatMap(({ testSet, signatures }) =>
      metric in signatures ? [[versions.size > 1 ? `${metric}_${testSet}` : metric, signatures[metric]]] : [],
    ),
  );
  const flaggedIn = (row: FindingsRow): string =>
    flaggedResults(row)
      .map(({ condition, testSet }) => `${condition}/${testSet}`)
      .join(" ");
  return {
    id,
    forPaper: true,
    caption: caption.filter(Boolean).join(" "),
    signatures: Object.fromEntries(signatures),
    rows,
    sectionOf: ({ status }) => SECTIONS[status],
    empty: "No system has been scored here yet.",
    columns: [
      ...LEADING_COLUMNS,
      ...scores,
      { id: "flagged", cell: flaggedIn },
      { id: "scope", cell: () => findings.scope },
    ],
    scoreColumns: scores,
  };
}
