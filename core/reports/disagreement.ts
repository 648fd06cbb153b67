/** The tables that set a generic metric against a term metric, for the page on disagreement and its downloads. */
import { scoreDecimals } from "./decimals.ts";
import { KINDS, type Kind, type MetricLabel, ofKind, type Provenance, signaturesOf } from "./labels.ts";
import { type CaptionedTable, type Column, fields } from "./table.ts";

type Metrics = Record<Kind, MetricLabel>;
type BothScores = Record<`${Kind}Score`, number>;

interface ComparedSystem
  extends BothScores,
    Record<`${Kind}Rank`, number>,
    Record<`${Kind}Interval`, readonly number[] | null> {
  name: string;
  team: string;
  submission: string;
  /** No other system beats it on both metrics. */
  unbeaten: boolean;
}

/** Two systems that the two metrics put in opposite order. */
export interface Reversal extends Record<Kind, { winner: ComparedSystem; lead: number }> {
  significant: boolean;
}

/** Gives the decimals for the scores of these systems on each of the two metrics, and for the leads between them. */
export function decimalsByKind(systems: BothScores[], metrics: Metrics): Record<Kind, number> {
  const scores = (kind: Kind): number[] => systems.map((system) => system[`${kind}Score`]);
  const of = (kind: Kind): number => scoreDecimals(metrics[kind].id, scores(kind));
  return { generic: of("generic"), term: of("term") };
}

export function bothScoresTable(
  systems: ComparedSystem[],
  metrics: Metrics,
  provenance: Provenance,
  linkTo?: (submission: string) => string,
): CaptionedTable<ComparedSystem> {
  const { generic, term } = metrics;
  const columnsOf = (kind: Kind): Column<ComparedSystem>[] => {
    const { id, name } = metrics[kind];
    const decimals = decimalsByKind(systems, metrics)[kind];
    return [
      { id, title: name, kind, decimals, cell: (system) => system[`${kind}Score`] },
      { id: `${id}_low`, title: "Low", decimals, cell: (system) => system[`${kind}Interval`]?.[0] },
      { id: `${id}_high`, title: "High", decimals, cell: (system) => system[`${kind}Interval`]?.[1] },
      { id: `${id}_rank`, title: "Rank", cell: (system) => system[`${kind}Rank`] },
    ];
  };
  return {
    id: "scores",
    forPaper: true,
    caption: `${generic.name} and ${term.name}, with 95% intervals and ranks. ${provenance.source}.`,
    signatures: signaturesOf(provenance, [generic.id, term.id]),
    rows: systems,
    columns: [
      { id: "system", title: "System", cell: ({ name, submission }) => ({ value: name, href: linkTo?.(submission) }) },
      ...fields({ team: undefined, submission: undefined }),
      ...KINDS.flatMap(columnsOf),
      { id: "unbeaten", title: "Unbeaten", align: "right", cell: ({ unbeaten }) => unbeaten },
    ],
  };
}

export function reversalsTable(
  reversals: Reversal[],
  metrics: Metrics,
  provenance: Provenance,
): CaptionedTable<Reversal> {
  const { generic, term } = metrics;
  const winners = reversals.flatMap((reversal) => KINDS.map((kind) => reversal[kind].winner));
  const decimals = decimalsByKind(winners, metrics);
  const columnsOf = (kind: Kind): Column<Reversal>[] => [
    {
      id: `${kind}_winner`,
      title: `Better on ${metrics[kind].name}`,
      kind,
      class: "winner",
      cell: (reversal) => reversal[kind].winner.name,
    },
    {
      id: `${kind}_lead`,
      title: "By",
      decimals: decimals[kind],
      cell: (reversal) => ({ value: reversal[kind].lead, class: "muted" }),
    },
  ];
  return {
    id: "reversals",
    forPaper: false,
    caption: `Pairs of systems that ${generic.name} and ${term.name} put in opposite order. ${provenance.source}.`,
    signatures: signaturesOf(provenance, [generic.id, term.id]),
    rows: reversals,
    columns: [
      ...KINDS.flatMap(columnsOf),
      { id: "significant", title: "Significant", class: "verdict", cell: ({ significant }) => significant },
    ],
  };
}

/** `kendallTau` has a row and a column for each of `metrics`. The table numbers them, to keep its headings short. */
export function agreementTable(
  { metrics, kendallTau }: { metrics: string[]; kendallTau: (number | null)[][] },
  provenance: Provenance,
): CaptionedTable<string> {
  const { labelOf, source } = provenance;
  const order = KINDS.flatMap((kind) => ofKind(kind, metrics, labelOf));
  return {
    id: "agreement",
    forPaper: true,
    caption: `Kendall’s τ-b between the rankings of each two metrics. ${source}.`,
    signatures: signaturesOf(provenance, metrics),
    rows: order,
    columns: [
      { id: "metric", cell: (id) => id },
      { id: "name", title: "Metric", cell: (id) => `${order.indexOf(id) + 1}. ${labelOf(id).name}` },
      ...order.map((other, index) => ({
        id: other,
        title: String(index + 1),
        decimals: 2,
        cell: (id: string) => kendallTau[metrics.indexOf(id)][metrics.indexOf(other)],
      })),
    ],
  };
}
