/** The tables of a system's scores, for a submission's page, its downloads, and commands such as `termboard score`. */
import { ALPHA } from "../statistics/significance.ts";
import { intervalDecimals, scoreDecimals } from "./decimals.ts";
import { type LabelOf, type MetricLabel, metricLabel } from "./labels.ts";
import { formatInterval } from "./numbers.ts";
import type { Cell, Column, Table } from "./table.ts";

/** These matter most, in this order. Only a test set with forbidden forms has `forbidden_rate`. */
const MAIN_METRICS = ["chrfpp", "coterm_flexible", "term_accuracy", "bleu", "forbidden_rate", "coterm_rigid", "ter"];
const MOST_MAIN_METRICS = 6;

/** Gives those of `metrics` that a command prints unless it is asked for others, in the order given. */
export function printedByDefault(metrics: string[], official?: string): string[] {
  const preferred = new Set([official, ...MAIN_METRICS, ...metrics]);
  const main = [...preferred].filter((id) => metrics.some((metric) => metric === id)).slice(0, MOST_MAIN_METRICS);
  return metrics.filter((id) => main.includes(id));
}

export interface SystemScores {
  scores: Record<string, number>;
  signatures: Record<string, string>;
  intervals?: Record<string, [low: number, high: number]>;
  /** The external metrics whose values are yet to come. */
  pending?: string[];
}

/** A terminal has the bounds in brackets, with all the decimals of their score. */
function bracketedInterval({ scores, intervals }: SystemScores, id: string): string | undefined {
  const interval = intervals?.[id];
  if (!interval) return undefined;
  // On a scale from 0 to 1, the rounded bounds of a hidden test set can be equal although the interval is not empty.
  if (interval[0] === interval[1] && intervalDecimals(id, [scores[id]]) === 2) return formatInterval(interval, 2);
  return `[${interval.map((bound) => bound.toFixed(scoreDecimals(id, [scores[id]]))).join(", ")}]`;
}

/** Has a row for each of `metrics`. A page fills the column `note` with each metric's meaning and signature. */
export function scoresTable(
  system: SystemScores,
  metrics: string[],
  labelOf: LabelOf = metricLabel,
): Table<MetricLabel> {
  const { scores, signatures, intervals, pending = [] } = system;
  const scoreCell = ({ id }: MetricLabel): Cell =>
    pending.includes(id)
      ? { value: null, text: "pending", class: "small muted" }
      : { value: scores[id], decimals: scoreDecimals(id, [scores[id]]), class: "score" };
  const intervalCell = ({ id }: MetricLabel): Cell => ({
    value: intervals?.[id] && formatInterval(intervals[id], intervalDecimals(id, [scores[id]])),
    class: "muted",
  });
  return {
    rows: metrics.map(labelOf),
    columns: [
      { id: "metric", title: "metric", only: ["terminal", "data"], cell: ({ id }) => id },
      { id: "name", title: "Metric", only: ["page", "latex", "data"], cell: ({ name }) => name },
      { id: "score", title: "Score", terminalTitle: "score", align: "right", cell: scoreCell },
      { id: "interval", title: "95% interval", only: ["page", "latex"], align: "right", cell: intervalCell },
      {
        id: "bounds",
        title: "95% interval",
        only: intervals ? ["terminal"] : [],
        align: "right",
        cell: ({ id }) => bracketedInterval(system, id),
      },
      { id: "low", cell: ({ id }) => intervals?.[id]?.[0] },
      { id: "high", cell: ({ id }) => intervals?.[id]?.[1] },
      { id: "signature", title: "signature", only: ["terminal"], cell: ({ id }) => signatures[id] },
      { id: "note", title: "Meaning and signature", class: "note" },
    ],
  };
}

export interface ComparedSystem extends SystemScores {
  system: string;
  /** These come from the paired test against the first system. */
  pValues?: Record<string, number>;
}

/** A space stands where there is no star, so that the digits line up. */
function pCell(p: number | undefined): Cell {
  return { value: p, text: p === undefined ? "– " : `${p.toFixed(4)}${p < ALPHA ? "*" : " "}` };
}

/** Has a row for each system, and for each of `metrics` its score, with its interval and p-value if there are any. */
export function systemsTable(systems: ComparedSystem[], metrics: string[]): Table<ComparedSystem> {
  const significance = (id: string): Column<ComparedSystem>[] => [
    { id: `${id}_interval`, title: "95% interval", align: "right", cell: (row) => bracketedInterval(row, id) },
    { id: `${id}_p`, title: "p ", align: "right", cell: ({ pValues }) => pCell(pValues?.[id]) },
  ];
  return {
    rows: systems,
    columns: [
      { id: "system", title: "system", cell: ({ system }) => system },
      ...metrics.flatMap((id): Column<ComparedSystem>[] => [
        { id, title: id, decimals: 2, cell: ({ scores }) => scores[id] },
        ...(systems[0].intervals ? significance(id) : []),
      ]),
    ],
  };
}
