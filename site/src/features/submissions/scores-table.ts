import { scoreDecimals } from "../../../../core/reports/numbers.ts";
import type { SubmissionView } from "../../../../worker/api-types.ts";
import type { DataTable } from "../../ui/downloads/data-table.ts";
import { inDisplayOrder, type LabelOf } from "../../ui/wording/metrics.ts";

export function scoresTable(
  { system, testSet, condition, scope, ...result }: SubmissionView,
  labelOf: LabelOf,
): DataTable {
  const metrics = inDisplayOrder([...Object.keys(result.scores), ...result.pending]);
  const decimals = Math.max(2, ...metrics.map((metric) => scoreDecimals(metric, [result.scores[metric]])));
  return {
    id: "scores",
    caption: `The ${scope} scores of ${system} on ${testSet} (${condition}), with 95% intervals`,
    columns: [
      { id: "metric" },
      { id: "name", title: "Metric" },
      { id: "score", title: "Score", decimals },
      { id: "low", title: "From", decimals },
      { id: "high", title: "To", decimals },
    ],
    rows: metrics.map((metric) => {
      const [low, high] = result.intervals[metric] ?? [null, null];
      return { metric, name: labelOf(metric).name, score: result.scores[metric] ?? null, low, high };
    }),
    signatures: Object.fromEntries(metrics.map((metric) => [metric, result.signatures[metric] ?? ""])),
  };
}
