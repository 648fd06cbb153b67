/** The effect of terminology: what systems gain between two conditions, as sentences and a chart. */
import type { Contrast, Summary } from "../../../../core/reports/contrasts.ts";
import { gainDecimals, gainsId } from "../../../../core/reports/effect.ts";
import { formatFixed } from "../../../../core/reports/numbers.ts";
import { BREAK_KEY } from "../../ui/charts/axis.ts";
import type { Chart } from "../../ui/charts/chart.ts";
import { drawGains } from "../../ui/charts/gain-drawing.ts";
import { count } from "../../ui/wording/format.ts";

interface Standouts {
  names: string[];
  /** Such as "95.59", or for several systems "90.10 or more". */
  score: string;
  /** Such as "52.94 or less". */
  others: string;
}

export function describeStandouts(contrast: Contrast): Standouts | undefined {
  const { rows, metrics } = contrast;
  const [{ higherIsBetter }] = metrics;
  const decimals = gainDecimals(contrast, 0);
  const scores = (featured: boolean): number[] =>
    rows.filter((row) => row.featured === featured).flatMap(({ moves }) => moves[0].before ?? []);
  const names = rows.filter(({ featured }) => featured).map(({ name }) => name);
  if (names.length === 0) return undefined;
  const [best, worst] = higherIsBetter ? [Math.max, Math.min] : [Math.min, Math.max];
  const [better, worse] = higherIsBetter ? ["more", "less"] : ["less", "more"];
  return {
    names,
    score: `${formatFixed(worst(...scores(true)), decimals)}${names.length > 1 ? ` or ${better}` : ""}`,
    others: `${formatFixed(best(...scores(false)), decimals)} or ${worse}`,
  };
}

/** Such as "gains 4.20". */
export const describeGain = ({ medianGain }: Summary, decimals?: number): string =>
  `${medianGain < 0 ? "loses" : "gains"} ${formatFixed(Math.abs(medianGain), decimals)}`;

export function describeSignificance({ metrics, summaries }: Contrast): string {
  const parts = summaries.flatMap(({ systems, significantGains }, index) =>
    systems > 0 ? `on ${metrics[index].name} for ${significantGains} of ${count(systems, "system")}` : [],
  );
  return `The gain is significant ${parts.join(", and ")}.`;
}

export function gainChart(contrast: Contrast): Chart {
  const { from, to, metrics, rows } = contrast;
  const key = [
    "A line joins a system’s two scores, and better is to the right.",
    "A star marks a significant difference (paired bootstrap, p < 0.05).",
    rows.some(({ moves }) => moves.some(({ gain }) => gain === undefined)) &&
      "A dash marks a system that lacks one of the two scores.",
    rows.some(({ featured }) => featured) &&
      `A highlighted system leads the others under ${from} by more than half of the median gain.`,
    BREAK_KEY,
  ];
  return {
    id: gainsId(contrast),
    title: `Each system’s gain from ${from} to ${to}`,
    description: describeSignificance(contrast),
    key: key.filter(Boolean).join(" "),
    metrics: metrics.map(({ id }) => id),
    draw: (size) => drawGains(contrast, size),
  };
}
