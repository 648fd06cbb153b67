import type { MetricLabel } from "../../../../core/reports/labels.ts";
import { formatScore } from "../wording/format.ts";
import { CENTRED, type Drawing, FLUSH_RIGHT, SIZES, shape, text } from "./chart.ts";
import { fitLabel } from "./fit-label.ts";

/** A row of a triangular matrix, with its τ against each metric above it. */
export interface MatrixRow {
  metric: MetricLabel;
  cells: { other: MetricLabel; tau: number | null }[];
}

const NAMES = 280;
const ROW_HEIGHT = 24;
const SHADES_BELOW = [0.8, 0.6, 0.4, 0.2, 0];

/** Gives a shade from 0 to 5. A lower τ is darker, since the reader is looking for disagreement. */
export const shadeOf = (tau: number | null): number => SHADES_BELOW.filter((limit) => (tau ?? 1) < limit).length;

/** Leaves out the zero before the point, as is usual for correlations. */
export const formatTau = (tau: number | null): string =>
  tau === null ? "–" : formatScore(tau).replace(/^(−?)0/, "$1");

export function drawMatrix(rows: MatrixRow[]): Drawing {
  const width = Math.min(60, (SIZES.wide.width - NAMES) / (rows.length - 1));
  const look = { "font-size": 12 };
  const shapes = rows.flatMap(({ metric, cells }, row) => {
    const y = ROW_HEIGHT * (row + 0.5);
    return [
      text(String(row + 1), 16, y, { ...look, ...FLUSH_RIGHT, fill: "muted" }),
      text(fitLabel(metric.name, (NAMES - 22) / 12), 22, y, { ...look, fill: metric.kind }),
      ...cells.flatMap(({ tau }, column) => {
        const x = NAMES + width * column;
        const box = { x, y: y - ROW_HEIGHT / 2, width: width - 1, height: ROW_HEIGHT - 1 };
        return [
          shape("rect", { ...box, "fill-opacity": 0.02 + 0.07 * shadeOf(tau) }),
          text(formatTau(tau), x + width / 2, y, { ...CENTRED, "font-size": Math.min(12, width / 2.7) }),
        ];
      }),
    ];
  });
  const numbers = rows.slice(0, -1).map(({ metric }, column) =>
    text(String(column + 1), NAMES + width * (column + 0.5), ROW_HEIGHT * (rows.length + 0.5), {
      ...look,
      ...CENTRED,
      fill: metric.kind,
    }),
  );
  return { height: ROW_HEIGHT * (rows.length + 1), shapes: [...shapes, ...numbers] };
}
