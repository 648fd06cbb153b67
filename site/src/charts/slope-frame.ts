import type { Kind } from "../metrics.ts";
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
  width: 860,
  fontSize: 14,
  top: 62,
  rowHeight: 25,
  margin: 290,
  offsets: { rank: 28, score: 66, name: 102 },
};

export const NARROW: Frame = {
  width: 343,
  fontSize: 11.5,
  top: 54,
  rowHeight: 22,
  margin: 130,
  offsets: { rank: 19, name: 31 },
};

/** A few systems get taller rows, so that their slopes can be told apart. */
export function fitRows(frame: Frame, systems: number): Frame {
  return { ...frame, rowHeight: frame.rowHeight * Math.min(1.6, Math.max(1, 12 / systems)) };
}

/** The x of what stands `offset` pixels outside a side's axis. Generic metrics are on the left. */
export function outwards(frame: Frame, side: Kind, offset = 0): number {
  return side === "generic" ? frame.margin - offset : frame.width - frame.margin + offset;
}
