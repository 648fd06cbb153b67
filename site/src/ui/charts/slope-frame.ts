import type { Kind } from "../wording/metrics.ts";
import { SIZES } from "./chart.ts";
import type { Rows } from "./slope-layout.ts";

/** The measures of a slope chart, in pixels. Its two sides mirror each other. */
export interface Frame extends Rows {
  width: number;
  fontSize: number;
  /** From the chart's edge to its axis. */
  margin: number;
  /** From the axis outwards. There is no room for scores on a phone. */
  offsets: { rank: number; score?: number; name: number };
}

export const WIDE: Frame = {
  ...SIZES.wide,
  top: 62,
  rowHeight: 26,
  margin: 300,
  offsets: { rank: 28, score: 66, name: 102 },
};

export const NARROW: Frame = {
  ...SIZES.narrow,
  top: 54,
  rowHeight: 22,
  margin: 130,
  offsets: { rank: 19, name: 31 },
};

/** Rows are taller for a few systems and lower for many, so that the slopes are neither flat nor too steep. */
export function fitRows(frame: Frame, systems: number): Frame {
  return { ...frame, rowHeight: frame.rowHeight * Math.min(1.6, Math.max(0.85, 18 / systems)) };
}

/** The x of what stands `offset` pixels outside a side's axis. Generic metrics are on the left. */
export function outwards(frame: Frame, side: Kind, offset = 0): number {
  return side === "generic" ? frame.margin - offset : frame.width - frame.margin + offset;
}
