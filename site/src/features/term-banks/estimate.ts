import { scaleLinear } from "d3-scale";
import { RANKINGS, type RankingName } from "../../../../core/term-banks/estimate.ts";
import type { BankEstimate } from "../../../../worker/api-types.ts";
import { grid } from "../../ui/charts/axis.ts";
import {
  type Attributes,
  BOLD,
  CENTRED,
  type Chart,
  type Drawing,
  FLUSH_RIGHT,
  line,
  path,
  SIZES,
  type Size,
  text,
} from "../../ui/charts/chart.ts";
import type { DataTable } from "../../ui/downloads/data-table.ts";
import { count, formatShare } from "../../ui/wording/numbers.ts";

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

type Curves = BankEstimate["curves"];

/** The site's two colours stand for kinds of metric, so the rankings differ in their strokes. */
const LINES: Record<RankingName, { name: string; look: Attributes }> = {
  q: { name: "Q-value", look: { stroke: "ink", "stroke-width": 2.5 } },
  dice: { name: "Dice", look: { stroke: "muted", "stroke-width": 1.6, "stroke-dasharray": "7 4" } },
  frequency: { name: "Frequency", look: { stroke: "muted", "stroke-width": 1.8, "stroke-dasharray": "1.5 3" } },
};
const HEIGHTS = { wide: 400, narrow: 290 };

function draw(curves: Curves, size: Size): Drawing {
  const { width, fontSize } = SIZES[size];
  const height = HEIGHTS[size];
  const [left, right, top, bottom] = [fontSize * 3.5, width - fontSize, fontSize * 3, height - fontSize * 3.5];
  const lowest = Math.min(0.8, ...curves.flatMap((point) => RANKINGS.map((ranking) => point[ranking])));
  const x = scaleLinear([0, curves[curves.length - 1].read], [left, right]);
  const y = scaleLinear([Math.floor(lowest * 10) / 10, 1], [bottom, top]);
  const ticks = y.ticks(5).map((share) => ({ at: y(share), label: formatShare(share) }));
  const across = x.ticks(size === "wide" ? 10 : 4).filter(Number.isInteger);
  // The three lines end in one point and often start in one, so their names stand above the plot.
  const lines = RANKINGS.flatMap((ranking, index) => {
    const { name, look } = LINES[ranking];
    const start = left + index * fontSize * 8;
    return [
      path(
        curves.map((point) => ({ x: x(point.read), y: y(point[ranking]) })),
        { fill: "none", ...look },
      ),
      line(start, fontSize, start + fontSize * 2, fontSize, look),
      text(name, start + fontSize * 2.5, fontSize, BOLD),
    ];
  });
  return {
    height,
    shapes: [
      ...grid({ at: y, ticks, breaks: [] }, "y", left, right),
      ...ticks.map(({ at, label }) => text(label, left - 6, at, { ...FLUSH_RIGHT, fill: "muted" })),
      ...across.map((read) => text(String(read), x(read), bottom + fontSize, { ...CENTRED, fill: "muted" })),
      text("Candidates of the sample read, best first", (left + right) / 2, bottom + fontSize * 2.7, CENTRED),
      ...lines,
    ],
  };
}

export function precisionChart({ curves, sampled }: BankEstimate): Chart {
  const middle = curves[Math.floor((curves.length - 1) / 2)];
  const shares = RANKINGS.map((ranking) => `${formatShare(middle[ranking])} by ${LINES[ranking].name}`);
  return {
    id: "precision",
    title: "Accumulated precision of three rankings",
    description: `Among the best ${middle.read} of the sample, the share of terms is ${shares.join(", ")}.`,
    key: `The share that was marked as a term, down each ranking of a random sample of ${count(sampled, "candidate")}. Candidates that tie share their approvals evenly.`,
    metrics: [],
    draw: (size) => draw(curves, size),
  };
}
