/**
 * The table of a ranking, for the board's page, the task's overall ranking, a publication, their downloads and the
 * terminal. The types here name what it reads of the API's `Leaderboard` and `Overall`.
 */
import type { Warning } from "../base/refusal.ts";
import { isFlagged } from "../flags/flags.ts";
import { USUAL_METRICS } from "../metrics/registry.ts";
import { standings } from "../statistics/ranks.ts";
import { intervalDecimals, scoreDecimals } from "./decimals.ts";
import { groupMetrics, inDisplayOrder, type Kind, type LabelOf, systemLabel } from "./labels.ts";
import { formatInterval } from "./numbers.ts";
import { type CaptionedTable, type Cell, type Column, FOR_READERS, type Heading, intervalColumns } from "./table.ts";
import { weightingNote } from "./tracks.ts";
import { listedFormsNote } from "./word-forms.ts";

interface RankedEntry {
  submission: string;
  team: string;
  system: string;
  primary: boolean;
  baseline: boolean;
  rank: number | null;
  rankRange: readonly number[] | null;
  scores: Record<string, number>;
  intervals: Record<string, readonly number[]>;
  pending: readonly string[];
  warnings: Warning[];
}

/** Lists the entries, on time and late, whose scores the reader is shown. A flag can withhold an entry's. */
export function withScores<Entry extends RankedEntry>({ entries, late }: { entries: Entry[]; late: Entry[] }): Entry[] {
  return [...entries, ...late].filter(({ scores }) => Object.keys(scores).length > 0);
}

/** The version of a test set that scores were computed on. */
interface ScoredVersion {
  testSet: string;
  version: number;
  signatures: Record<string, string>;
}

interface RankingMetrics {
  metrics: string[];
  /** The one that ranks. */
  metric: string;
  officialMetric: string;
}

interface RankedEntries<Entry> extends RankingMetrics {
  condition: string;
  systems: "all" | "primary";
  scope: "live" | "final";
  blind: boolean;
  entries: Entry[];
  /** Only an overall ranking has these. */
  track?: string;
  direction?: string;
  weighting?: "test_sets" | "directions";
  /** Only a board has late entries and the references' scores. */
  late?: Entry[];
  references?: Record<string, number>;
}

type AnyRanking<Entry> = RankedEntries<Entry> & (ScoredVersion | { testSets: ScoredVersion[] });

/** A board was scored on one version, and an overall ranking on one of each test set. */
export function versionsOf<Version extends ScoredVersion>(ranking: Version | { testSets: Version[] }): Version[] {
  return "testSets" in ranking ? ranking.testSets : [ranking];
}

/** Gives a note for each of a ranking's target languages in which only the listed forms count. */
export function listedFormsNotes(ranking: ScoredVersion | { testSets: ScoredVersion[] }): string[] {
  return [...new Set(versionsOf(ranking).flatMap(({ signatures }) => listedFormsNote(signatures) ?? []))];
}

/** A metric of each kind, by id. */
export type MetricPair = Record<Kind, string>;

/** Where the systems stand on a generic metric and on a term metric. */
export interface Places {
  pair: MetricPair;
  /** The two ranks of each ranked entry that has both scores, by its submission. */
  ranks: Map<string, Record<Kind, number>>;
}

/** Gives nothing unless two ranked systems have both scores. */
export function placesOn(
  { entries, officialMetric }: RankedEntries<RankedEntry>,
  labelOf: LabelOf,
  { generic, term }: MetricPair = { ...USUAL_METRICS, [labelOf(officialMetric).kind]: officialMetric },
): Places | undefined {
  const placed = entries.filter(({ rank, scores }) => rank !== null && generic in scores && term in scores);
  if (placed.length < 2) return undefined;
  const [byGeneric, byTerm] = [generic, term].map((metric) => {
    const sign = labelOf(metric).higherIsBetter ? 1 : -1;
    const merits = placed.map(({ scores }) => sign * scores[metric]);
    return standings({ merits, differ: () => false }).map(({ rank }) => rank);
  });
  return {
    pair: { generic, term },
    ranks: new Map(placed.map(({ submission }, i) => [submission, { generic: byGeneric[i], term: byTerm[i] }])),
  };
}

/** A first view prefers the metrics that most readers know. */
const FAMILIAR = ["chrfpp", "term_accuracy", "coterm_flexible", "bleu"];
/** A first view has this many columns besides the rank and the system, counting that of the places gained. */
export const FIRST_VIEW = 4;
/** It also has up to this many external metrics, since an organiser took trouble over them. */
const EXTERNAL_IN_FIRST_VIEW = 2;

/** Which metrics a ranking shows. */
export interface Columns {
  shown: string[];
  /** A phone has room for the metric that ranks, and for one of the other kind. */
  essential: string[];
  /** The reader asked for these, so a phone scrolls sideways to show them all. */
  chosen: boolean;
  /** With this, the last column has the places that each system gains. */
  places?: Places;
}

const inTableOrder = (ids: string[], labelOf: LabelOf): string[] =>
  groupMetrics(ids, labelOf).flatMap(({ metrics }) => metrics.map(({ id }) => id));

export function mainColumns(ranking: RankingMetrics, labelOf: LabelOf, places?: Places): Columns {
  const { metrics, metric, officialMetric } = ranking;
  const compared = Object.values(places?.pair ?? {});
  const preferred = [...new Set([...compared, officialMetric, ...FAMILIAR, ...metrics])];
  const external = metrics.filter((id) => labelOf(id).external).slice(0, EXTERNAL_IN_FIRST_VIEW);
  const first = preferred
    .filter((id) => metrics.includes(id) && !external.includes(id))
    .slice(0, FIRST_VIEW - (places ? 1 : 0));
  // Ranking by a metric that is shown moves no column. Any other metric replaces the least preferred one.
  const displaces = metrics.includes(metric) && ![...first, ...external].includes(metric);
  const shown = inTableOrder([...(displaces ? first.with(-1, metric) : first), ...external], labelOf);
  const other = [...compared, ...shown].find((id) => shown.includes(id) && labelOf(id).kind !== labelOf(metric).kind);
  return { shown, essential: shown.filter((id) => id === metric || id === other), chosen: false, places };
}

/** `choice` is `all`, or ids with commas between them. The metric that ranks is always shown. */
export function chooseColumns(
  ranking: RankingMetrics,
  choice: string | undefined,
  labelOf: LabelOf,
  places?: Places,
): Columns {
  if (!choice) return mainColumns(ranking, labelOf, places);
  const asked = [ranking.metric, ...choice.split(",")];
  const chosen = ranking.metrics.filter((id) => choice === "all" || asked.includes(id));
  const shown = inTableOrder(inDisplayOrder(chosen), labelOf);
  return { shown, essential: shown, chosen: true, places };
}

interface RankingRow<Entry> {
  status: "ranked" | "references" | "unranked" | "late";
  name: string;
  scores: Record<string, number>;
  /** The references' row has none. */
  entry?: Entry;
}

export type RankingTable<Entry> = CaptionedTable<RankingRow<Entry>>;

type Row = RankingRow<RankedEntry>;

const SECTIONS: Record<Row["status"], Heading | undefined> = {
  ranked: undefined,
  references: { title: "" },
  unranked: { title: "Not ranked" },
  late: { title: "Sent after the close, and never ranked" },
};

function rowsOf<Entry extends RankedEntry>(ranking: RankedEntries<Entry>): RankingRow<Entry>[] {
  const { entries, late = [], references = {} } = ranking;
  const all = [...entries, ...late];
  const rows = (status: Row["status"], listed: Entry[]): RankingRow<Entry>[] =>
    listed.map((entry) => ({ status, name: systemLabel(entry, all), scores: entry.scores, entry }));
  const { ranked = [], unranked = [] } = Object.groupBy(entries, ({ rank }) => (rank === null ? "unranked" : "ranked"));
  const hasReferences = all.length > 0 && Object.keys(references).length > 0;
  return [
    ...rows("ranked", ranked),
    ...(hasReferences ? [{ status: "references" as const, name: "References", scores: references }] : []),
    ...rows("unranked", unranked),
    ...rows("late", late),
  ];
}

/** Such as "3–5", or "3" where no other place is possible. */
export const formatRankRange = (range?: readonly number[] | null): string => [...new Set(range)].join("–");

/** A row that is not ranked says so in its label, since CSV and JSON have no sections. */
const labelCell = ({ name, status, entry }: Row): Cell => ({
  value: entry && status !== "ranked" ? `${name} (${status})` : name,
  text: name,
});

const LEADING_COLUMNS: Column<Row>[] = [
  {
    id: "rank",
    title: "Rank",
    terminalTitle: "rank",
    align: "right",
    class: "rank",
    cell: ({ entry }) => (entry ? entry.rank : { value: null, text: "" }),
  },
  {
    id: "range",
    title: "Range",
    terminalTitle: "range",
    only: ["terminal", "latex"],
    align: "right",
    cell: (row) => formatRankRange(row.entry?.rankRange),
  },
  { id: "rank_best", cell: ({ entry }) => entry?.rankRange?.[0] },
  { id: "rank_worst", cell: ({ entry }) => entry?.rankRange?.[1] },
  {
    id: "label",
    title: "System",
    only: ["page", "latex", "data"],
    isRowHeader: true,
    class: "system",
    cell: labelCell,
  },
  { id: "system", title: "system", only: ["terminal"], cell: ({ entry, name }) => entry?.system ?? name },
  { id: "team", title: "team", only: ["terminal"], cell: ({ entry }) => entry?.team ?? "" },
];

/** The id of the column in which readers see a metric. It cannot be that of another column, as a metric's own can. */
export const scoreColumnId = (metric: string): string => `by-${metric}`;

function metricColumns(id: string, rows: Row[], ranks: boolean, columns: Columns, labelOf: LabelOf): Column<Row>[] {
  const { name, kind, canRank, higherIsBetter } = labelOf(id);
  const [{ title: groupTitle }] = groupMetrics([id], labelOf);
  const scores = rows.map(({ entry }) => entry?.scores[id]);
  const decimals = intervalDecimals(id, scores);
  const competing = rows.flatMap((row) => (row.status === "ranked" ? (row.scores[id] ?? []) : []));
  // A diagnostic describes a system, and so has no best score.
  const best = canRank ? (higherIsBetter ? Math.max : Math.min)(...competing) : undefined;
  const intervalOf = ({ entry }: Row): readonly number[] | undefined => entry?.intervals[id];
  const scoreCell = (row: Row): Cell => {
    if (row.entry?.pending.includes(id)) return { value: null, text: "pending", class: "small muted" };
    const [value, interval] = [row.scores[id], intervalOf(row)];
    const isBest = row.status === "ranked" && value !== undefined && value === best;
    return { value, note: interval && formatInterval(interval, decimals), class: isBest ? "strong" : undefined };
  };
  return [
    {
      id: scoreColumnId(id),
      title: name,
      terminalTitle: id,
      only: FOR_READERS,
      decimals: scoreDecimals(id, scores),
      group: { title: groupTitle, kind },
      sorted: ranks ? (higherIsBetter ? "descending" : "ascending") : undefined,
      class: columns.essential.includes(id) ? `score ${kind}` : `score ${kind} wide-only`,
      cell: scoreCell,
    },
    { id, cell: (row) => row.scores[id] },
    // A page has each interval beside its score, and a terminal has room for that of the metric that ranks.
    ...intervalColumns(`${id}_`, intervalOf, { decimals, only: ranks ? ["terminal"] : [] }),
  ];
}

function placesColumn({ ranks }: Places): Column<Row> {
  const cell = ({ entry }: Row): Cell => {
    const places = entry && ranks.get(entry.submission);
    if (!places) return { value: null };
    const { generic, term } = places;
    return { value: generic - term, note: generic === term ? undefined : `${generic} to ${term}` };
  };
  return { id: "places_gained", title: "Places gained", align: "right", class: "score places", cell };
}

function marksOf({ entry }: Row): string {
  if (!entry) return "";
  const marks = [entry.primary && "primary", entry.baseline && "baseline", isFlagged(entry) && "flagged"];
  return marks.filter(Boolean).join(", ");
}

function captionOf(source: string, ranking: AnyRanking<RankedEntry>, { places }: Columns, labelOf: LabelOf): string {
  const { metric, systems, scope, condition } = ranking;
  const name = (id: string): string => labelOf(id).name;
  const versions = versionsOf(ranking).map(({ testSet, version }) => `${testSet} version ${version}`);
  return [
    `${source}, condition ${condition} (${versions.join(", ")}).`,
    `${systems === "primary" ? "Primary" : "All"} systems, ranked by ${name(metric)}.`,
    weightingNote(ranking),
    scope === "live" && "Live scores, without the held-out segments.",
    places && `Places are gained from ${name(places.pair.generic)} to ${name(places.pair.term)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** A mean over test sets has a signature for each of them. */
function signaturesOf(versions: ScoredVersion[], shown: string[]): Record<string, string> {
  return Object.fromEntries(
    versions.flatMap(({ testSet, signatures }) =>
      shown.map((id) => [versions.length > 1 ? `${id}_${testSet}` : id, signatures[id]]),
    ),
  );
}

/** `source` names the task and the test set, so that a download can stand alone. */
export function rankingTable<Entry extends RankedEntry>(
  id: string,
  source: string,
  ranking: AnyRanking<Entry>,
  columns: Columns,
  labelOf: LabelOf,
): RankingTable<Entry> {
  const rows = rowsOf(ranking);
  return {
    id,
    forPaper: true,
    caption: captionOf(source, ranking, columns, labelOf),
    signatures: signaturesOf(versionsOf(ranking), columns.shown),
    rows,
    // On a blind board no entry has a rank, so a heading would set none apart.
    sectionOf: ({ status }) => (ranking.blind && status === "unranked" ? undefined : SECTIONS[status]),
    empty: "No system is ranked yet.",
    columns: [
      ...LEADING_COLUMNS,
      ...columns.shown.flatMap((metric) => metricColumns(metric, rows, metric === ranking.metric, columns, labelOf)),
      ...(columns.places ? [placesColumn(columns.places)] : []),
      { id: "marks", title: "", only: ["terminal"], cell: marksOf },
      { id: "status", cell: ({ status }) => status },
      { id: "team", cell: ({ entry }) => entry?.team },
      { id: "system", cell: ({ entry }) => entry?.system },
      { id: "submission", cell: ({ entry }) => entry?.submission },
      { id: "condition", cell: () => ranking.condition },
      { id: "scope", cell: () => ranking.scope },
      ...(["track", "direction"] as const).flatMap((id) => (ranking[id] ? { id, cell: () => ranking[id] } : [])),
    ],
  };
}
