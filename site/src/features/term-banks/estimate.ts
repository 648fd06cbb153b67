/** The tables and the chart of a term bank's estimate. */

import { scaleLinear } from "d3-scale";
import type { CaptionedTable, Column } from "../../../../core/reports/table.ts";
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
import { count, formatShare } from "../../ui/wording/format.ts";

type Threshold = BankEstimate["thresholds"][number];

const whole = (amount: number): string => amount.toLocaleString("en");

function percentColumn(id: string, title: string, shareOf: (row: Threshold) => number | undefined): Column<Threshold> {
  const cell = (row: Threshold): number | undefined => {
    const share = shareOf(row);
    return share && 100 * share;
  };
  return { id, title, decimals: 1, cell };
}

export function yieldTable({ thresholds }: BankEstimate, source: string): CaptionedTable<Threshold> {
  const onPage = { only: ["page"], align: "right" } as const;
  const inFiles = { only: ["latex", "data"], decimals: 0 } as const;
  const exactly = { minimumFractionDigits: 3, maximumFractionDigits: 9 };
  return {
    id: "yield",
    forPaper: true,
    caption: `Estimated terms at each Q threshold, with 95% intervals. ${source}`,
    rows: thresholds,
    columns: [
      { id: "q", title: "Q at least", cell: ({ q }) => ({ value: q, text: q.toLocaleString("en", exactly) }) },
      { id: "candidates", title: "To read", cell: ({ candidates }) => candidates },
      { id: "sampled", title: "In the sample", ...inFiles, cell: ({ sampled }) => sampled },
      {
        id: "approved",
        title: "Approved in the sample",
        ...onPage,
        cell: ({ approved, sampled }) => `${whole(approved)} of ${whole(sampled)}`,
      },
      percentColumn("precision", "Precision (%)", (row) => row.yield?.precision),
      { id: "terms", title: "Terms", decimals: 0, cell: (row) => row.yield?.terms },
      { id: "interval", title: "95% interval", ...onPage, cell: (row) => row.yield?.interval.map(whole).join("–") },
      { id: "low", title: "Low", ...inFiles, cell: (row) => row.yield?.interval[0] },
      { id: "high", title: "High", ...inFiles, cell: (row) => row.yield?.interval[1] },
      percentColumn("effort", "More effort (%)", ({ step }) => step?.effort),
      percentColumn("gain", "More terms (%)", ({ step }) => step?.gain),
      percentColumn("difference", "Difference", ({ step }) => step?.difference),
    ],
  };
}

export function precisionTable({ curves }: BankEstimate, source: string): CaptionedTable<Curves[number]> {
  return {
    id: "precision",
    forPaper: false,
    caption: `Accumulated precision of three rankings. ${source}`,
    columns: [
      { id: "read", title: "Read", decimals: 0, cell: ({ read }) => read },
      { id: "q", title: "Q-value", decimals: 3, cell: ({ q }) => q },
      { id: "dice", title: "Dice", decimals: 3, cell: ({ dice }) => dice },
      { id: "frequency", title: "Frequency", decimals: 3, cell: ({ frequency }) => frequency },
    ],
    rows: curves,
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
