import { formatFixed } from "../../../../../core/reports/numbers.ts";
import { gainDecimals } from "../../../ui/charts/gain-drawing.ts";
import { count } from "../../../ui/wording/numbers.ts";
import type { Contrast, Summary } from "./contrasts.ts";

export interface Standouts {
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
