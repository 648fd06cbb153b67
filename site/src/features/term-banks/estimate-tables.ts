import type { BankEstimate } from "../../../../worker/api-types.ts";
import type { DataTable } from "../../ui/downloads/data-table.ts";

const percent = (share?: number): number | null => (share === undefined ? null : 100 * share);

export function yieldTable({ thresholds }: BankEstimate, source: string): DataTable {
  return {
    id: "yield",
    caption: `Estimated terms at each Q threshold, with 95% intervals. ${source}`,
    columns: [
      { id: "q", title: "Q at least", decimals: 3 },
      { id: "candidates", title: "To read", decimals: 0 },
      { id: "sampled", title: "In the sample", decimals: 0 },
      { id: "precision", title: "Precision (%)", decimals: 1 },
      { id: "terms", title: "Terms", decimals: 0 },
      { id: "low", title: "Low", decimals: 0 },
      { id: "high", title: "High", decimals: 0 },
      { id: "effort", title: "More effort (%)", decimals: 1 },
      { id: "gain", title: "More terms (%)", decimals: 1 },
      { id: "difference", title: "Difference", decimals: 1 },
    ],
    rows: thresholds.map(({ q, candidates, sampled, yield: expected, step }) => ({
      q,
      candidates,
      sampled,
      precision: percent(expected?.precision),
      terms: expected?.terms ?? null,
      low: expected?.interval[0] ?? null,
      high: expected?.interval[1] ?? null,
      effort: percent(step?.effort),
      gain: percent(step?.gain),
      difference: percent(step?.difference),
    })),
    signatures: {},
  };
}

export function precisionTable({ curves }: BankEstimate, source: string): DataTable {
  return {
    id: "precision",
    caption: `Accumulated precision of three rankings. ${source}`,
    columns: [
      { id: "read", title: "Read", decimals: 0 },
      { id: "q", title: "Q-value", decimals: 3 },
      { id: "dice", title: "Dice", decimals: 3 },
      { id: "frequency", title: "Frequency", decimals: 3 },
    ],
    rows: curves,
    signatures: {},
  };
}
