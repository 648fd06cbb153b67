/** The table of what each system gains from one condition to another, for the page on that effect and its downloads. */
import { scoreDecimals } from "./decimals.ts";
import { type MetricLabel, type Provenance, signaturesOf } from "./labels.ts";
import { type CaptionedTable, type Column, fields } from "./table.ts";

/** One system's scores on one metric under two conditions. It may lack either. */
export interface Move {
  before?: number;
  after?: number;
  gain?: number;
  p?: number | null;
  significant: boolean;
}

export interface SystemGains {
  name: string;
  team: string;
  /** These are its submissions under the two conditions. */
  before?: string;
  after?: string;
  /** There is one for each metric. */
  moves: Move[];
  /** It does well on the first metric even under the first condition, so a chart highlights it. */
  featured: boolean;
}

/** `from` and `to` are the names of the two conditions. */
export interface Gains {
  from: string;
  to: string;
  metrics: MetricLabel[];
  rows: SystemGains[];
}

/** Gives the decimals for the scores and the gains on the metric at this index. */
export function gainDecimals({ metrics, rows }: Gains, index: number): number {
  const scores = rows.flatMap(({ moves }) => [moves[index].before, moves[index].after]);
  return scoreDecimals(metrics[index].id, scores);
}

/** Names the downloads. A condition's name is the organiser's text, so it is encoded to be safe in a file's name. */
export const gainsId = ({ from }: Gains): string =>
  `from-${from.replace(/[^a-z\d-]/gi, (character) => `_${character.charCodeAt(0).toString(16)}_`)}`;

/** On a page, a system that has both submissions links to their comparison. */
export function gainTable(
  gains: Gains,
  provenance: Provenance,
  compareLink?: (a: string, b: string) => string,
): CaptionedTable<SystemGains> {
  const { from, to, metrics, rows } = gains;
  // While a test set is hidden, p-values come rounded up to two decimals.
  const isRounded = rows.every(({ moves }) => moves.every(({ p }) => !p || p === Number(p.toFixed(2))));
  const columnsOf = ({ id, name, kind }: MetricLabel, index: number): Column<SystemGains>[] => {
    const shared = { group: { title: name, kind }, decimals: gainDecimals(gains, index) };
    return [
      {
        ...shared,
        id: `${id}_from`,
        title: from,
        terminalTitle: `${id} ${from}`,
        cell: ({ moves }) => moves[index].before,
      },
      { ...shared, id: `${id}_to`, title: to, cell: ({ moves }) => moves[index].after },
      { ...shared, id: `${id}_gain`, title: "Gain", cell: ({ moves }) => moves[index].gain },
      { ...shared, id: `${id}_p`, title: "p", decimals: isRounded ? 2 : 3, cell: ({ moves }) => moves[index].p },
      {
        id: `${id}_significant`,
        cell: ({ moves }) => (moves[index].gain === undefined ? null : moves[index].significant),
      },
    ];
  };
  const ids = metrics.map(({ id }) => id);
  return {
    id: gainsId(gains),
    forPaper: true,
    caption: `Each system’s gain from ${from} to ${to}, with its p-value by paired bootstrap${isRounded ? ", rounded up" : ""}. ${provenance.source}.`,
    signatures: signaturesOf(provenance, ids),
    rows,
    columns: [
      {
        id: "system",
        title: "System",
        cell: ({ name, before, after }) => ({ value: name, href: before && after && compareLink?.(after, before) }),
      },
      ...fields({ team: undefined }),
      { id: "from", cell: () => from },
      { id: "to", cell: () => to },
      { id: "from_submission", cell: ({ before }) => before },
      { id: "to_submission", cell: ({ after }) => after },
      ...metrics.flatMap(columnsOf),
    ],
  };
}
