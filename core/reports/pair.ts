/** The tables that compare two systems, A and B, for the page of that comparison and its downloads. */
import type { SegmentValue } from "../metrics/external.ts";
import { scoreDecimals } from "./decimals.ts";
import { valueColumns } from "./external-metrics.ts";
import { inDisplayOrder, type LabelOf } from "./labels.ts";
import { formatSigned } from "./numbers.ts";
import type { CaptionedTable, Cell, Column } from "./table.ts";

interface Difference {
  a: number;
  b: number;
  /** This is A's score minus B's. */
  difference: number;
  p: number;
  significant: boolean;
}

interface PairedSystem {
  /** This tells it from the other system. */
  name: string;
  condition: string;
  version: number | null;
  scope: "live" | "final" | null;
  signatures: Record<string, string>;
}

export interface ComparedPair<System extends PairedSystem = PairedSystem> {
  /** This names the task and the test set. */
  source: string;
  systems: System[];
  /** There is one for each metric that both systems have, by its id. */
  differences: Record<string, Difference>;
  labelOf: LabelOf;
}

/** Gives the name of the system that a difference of A minus B favours. */
export function favoured({ systems, labelOf }: ComparedPair, metric: string, difference: number): string {
  return systems[difference > 0 === labelOf(metric).higherIsBetter ? 0 : 1].name;
}

export function pairDecimals({ differences }: ComparedPair, metric: string): number {
  return scoreDecimals(metric, [differences[metric].a, differences[metric].b]);
}

function about(
  { source, systems: [a, b] }: ComparedPair,
  subject: string,
  metrics: string[],
): Pick<CaptionedTable, "caption" | "signatures"> {
  const scope = a.scope === "live" ? ", without the held-out segments" : "";
  const condition = a.condition === b.condition ? a.condition : `${a.condition} against ${b.condition}`;
  return {
    caption: `${subject}: ${a.name} (a) minus ${b.name} (b). ${source} (version ${a.version}), condition ${condition}${scope}.`,
    signatures: Object.fromEntries(metrics.map((id) => [id, a.signatures[id]])),
  };
}

function systemColumns<Row>({ systems }: ComparedPair, cell: (row: Row, side: "a" | "b") => Cell): Column<Row>[] {
  return (["a", "b"] as const).map((id, index) => ({
    id,
    title: systems[index].name,
    class: "paired-system",
    cell: (row) => cell(row, id),
  }));
}

/** A p-value is rounded up, so that it never claims more than the test found. */
function formatP(p: number, isExact: boolean): string {
  return isExact ? (Math.ceil(p * 1000) / 1000).toFixed(3) : `≤ ${p.toFixed(2)}`;
}

/** Has a row for each metric's id. `hasAllDigits` says that the p-values are known not to have been rounded. */
export function differencesTable(pair: ComparedPair, hasAllDigits: boolean): CaptionedTable<string> {
  const { differences, labelOf } = pair;
  const metrics = inDisplayOrder(Object.keys(differences));
  // While a test set is hidden, p-values come rounded up to two decimals.
  const isExact = hasAllDigits || Object.values(differences).some(({ p }) => p !== Number(p.toFixed(2)));
  const differenceCell = (id: string): Cell => {
    const { difference, significant } = differences[id];
    const text = formatSigned(difference, pairDecimals(pair, id));
    return { value: difference, text, class: significant ? "strong" : undefined };
  };
  const verdictCell = (id: string): Cell => {
    const { difference, significant } = differences[id];
    if (significant && difference !== 0) return { value: true, text: favoured(pair, id, difference) };
    return { value: significant, text: significant ? "by under 0.01" : "neither", class: "muted" };
  };
  return {
    id: "differences",
    forPaper: true,
    ...about(pair, "Differences, with p-values from a paired bootstrap", metrics),
    rows: metrics,
    columns: [
      { id: "metric", cell: (id) => id },
      { id: "name", title: "Metric", cell: (id) => labelOf(id).name },
      ...systemColumns(pair, (id: string, side) => ({
        value: differences[id][side],
        decimals: pairDecimals(pair, id),
      })),
      { id: "difference", title: "Difference", cell: differenceCell },
      { id: "p", title: "p", cell: (id) => ({ value: differences[id].p, text: formatP(differences[id].p, isExact) }) },
      { id: "significant", title: "Significantly better", class: "wide-only", cell: verdictCell },
    ],
  };
}

/** A term or a segment contributes the points by which it moves A's score minus B's. */
const CONTRIBUTION: Column<{ contribution: number }> = {
  id: "contribution",
  title: "Contribution",
  class: "narrow",
  cell: ({ contribution }) => ({ value: contribution, text: formatSigned(contribution) }),
};

interface ContributingTerm {
  source: string;
  occurrences: number;
  contribution: number;
}

/** `renderingsOf` says in words what one of the two systems made of a term. */
export function termsBehindTable<Term extends ContributingTerm>(
  pair: ComparedPair,
  metric: string,
  terms: Term[],
  renderingsOf: (term: Term, side: "a" | "b") => string,
): CaptionedTable<Term> {
  return {
    id: "terms",
    forPaper: false,
    ...about(pair, `Terms behind the difference in ${pair.labelOf(metric).name}`, [metric]),
    rows: terms,
    columns: [
      { id: "term", title: "Term", cell: ({ source }) => source },
      { id: "occurrences", title: "Occurrences", class: "narrow wide-only", cell: ({ occurrences }) => occurrences },
      ...systemColumns(pair, (term: Term, side) => ({ value: renderingsOf(term, side) })),
      CONTRIBUTION,
    ],
  };
}

interface Text {
  text: string;
}

interface ContributingSegment {
  contribution: number;
  segment: {
    number: number;
    doc: string;
    source: Text;
    references: Text[];
    outputs: (Text & { values?: Record<string, SegmentValue> })[];
  };
}

export function segmentsBehindTable(
  pair: ComparedPair,
  metric: string,
  segments: ContributingSegment[],
): CaptionedTable<ContributingSegment> {
  return {
    id: "segments",
    forPaper: false,
    ...about(pair, `Segments behind the difference in ${pair.labelOf(metric).name}`, [metric]),
    rows: segments,
    columns: [
      { id: "number", title: "Segment", cell: ({ segment }) => segment.number },
      { id: "doc", cell: ({ segment }) => segment.doc },
      { id: "source", cell: ({ segment }) => segment.source.text },
      { id: "reference", cell: ({ segment }) => segment.references.at(0)?.text },
      ...systemColumns(pair, ({ segment }: ContributingSegment, side) => ({
        value: segment.outputs[side === "a" ? 0 : 1].text,
      })),
      CONTRIBUTION,
      ...["a_", "b_"].flatMap((prefix, side) =>
        valueColumns(segments, ({ segment }) => segment.outputs[side].values, prefix),
      ),
    ],
  };
}
