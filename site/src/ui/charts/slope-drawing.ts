/** Draws two rankings side by side, with a line from each system's place in one to its place in the other. */
import { scaleLinear } from "d3-scale";
import { decimalsByKind } from "../../../../core/reports/disagreement.ts";
import { KINDS, type Kind, type MetricLabel } from "../../../../core/reports/labels.ts";
import { formatFixed } from "../../../../core/reports/numbers.ts";
import { ordinal } from "../wording/format.ts";
import {
  BOLD,
  CENTRED,
  type Drawing,
  FLUSH_RIGHT,
  line,
  mark,
  type Point,
  paths,
  type Shape,
  SIZES,
  type Size,
  text,
  titled,
} from "./chart.ts";
import { fitLabel, labelWidth } from "./fit-label.ts";

export interface Ranked {
  genericRank: number;
  termRank: number;
}

/** Where a system stands on one side of the chart. */
export interface End {
  /** Every label has a row to itself, which is why none can collide. */
  labelY: number;
  /** Systems that tie share one point, midway between their labels. */
  pointY: number;
}

interface Slope<System> extends Record<Kind, End> {
  system: System;
}

export interface Rows {
  /** This is the y of the middle of the first row. */
  top: number;
  rowHeight: number;
}

export function layOutSlopes<System extends Ranked>(systems: readonly System[], rows: Rows): Slope<System>[] {
  const y = scaleLinear([0, 1], [rows.top, rows.top + rows.rowHeight]);

  const side = (rank: keyof Ranked, otherRank: keyof Ranked): ((system: System) => End) => {
    // Systems that tie are listed in the order of the other side, so that the eye can follow their lines.
    const order = systems.toSorted((a, b) => a[rank] - b[rank] || a[otherRank] - b[otherRank]);
    return (system) => {
      const ties = (other: System): boolean => other[rank] === system[rank];
      return { labelY: y(order.indexOf(system)), pointY: y((order.findIndex(ties) + order.findLastIndex(ties)) / 2) };
    };
  };

  const generic = side("genericRank", "termRank");
  const term = side("termRank", "genericRank");
  return systems.map((system) => ({ system, generic: generic(system), term: term(system) }));
}

/** The measures of a slope chart, in pixels. Its two sides mirror each other. */
export interface Frame extends Rows {
  width: number;
  fontSize: number;
  /** This is the distance from the chart's edge to its axis. */
  margin: number;
  /** These are measured from the axis outwards. There is no room for scores on a phone. */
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

/** Gives the x that lies `offset` pixels outside a side's axis. Generic metrics are on the left. */
function outwards(frame: Frame, side: Kind, offset = 0): number {
  return side === "generic" ? frame.margin - offset : frame.width - frame.margin + offset;
}

interface SlopeSystem extends Ranked {
  name: string;
  genericScore: number;
  termScore: number;
  featured: boolean;
  /** It has a faint line and no label. */
  inCrowd?: boolean;
}

const ALIGNMENT = { generic: FLUSH_RIGHT, term: {} };

function heading(frame: Frame, side: Kind, metric: MetricLabel, bottom: number): Shape[] {
  const { fontSize, margin, top } = frame;
  const x = outwards(frame, side, -5);
  return [
    text(`Rank by ${side} metric`, x, fontSize * 0.7, {
      ...ALIGNMENT[side],
      fill: "muted",
      "font-size": fontSize * 0.93,
    }),
    text(fitLabel(metric.name, margin / fontSize), x, fontSize * 2.1, { ...ALIGNMENT[side], ...BOLD, fill: side }),
    line(outwards(frame, side), top, outwards(frame, side), bottom, { stroke: "hairline" }),
  ];
}

function end(frame: Frame, side: Kind, slope: Slope<SlopeSystem>, decimals: number): Shape[] {
  const { offsets, fontSize, margin } = frame;
  const { system } = slope;
  const { labelY, pointY } = slope[side];
  const x = (offset?: number): number => outwards(frame, side, offset);
  const rank = String(system[`${side}Rank`]);
  const shapes = [
    mark(side, x(), pointY),
    text(rank, x(offsets.rank), labelY, { ...CENTRED, ...BOLD }),
    text(fitLabel(system.name, (margin - offsets.name) / fontSize), x(offsets.name), labelY, ALIGNMENT[side]),
  ];
  if (labelY !== pointY) {
    const start = x(offsets.rank - fontSize * Math.max(0.8, labelWidth(rank) / 2 + 0.2));
    shapes.unshift(line(start, labelY, x(), pointY, { stroke: "line", "stroke-width": 0.75 }));
  }
  if (offsets.score) {
    const look = { ...FLUSH_RIGHT, fill: "muted", "font-size": fontSize * 0.93 } as const;
    shapes.push(text(formatFixed(system[`${side}Score`], decimals), x(offsets.score) + fontSize * 1.5, labelY, look));
  }
  return shapes;
}

function favouredBy({ generic, term }: Slope<SlopeSystem>): Kind | undefined {
  if (generic.pointY === term.pointY) return undefined;
  return generic.pointY < term.pointY ? "generic" : "term";
}

/** A chart with a crowd is as tall as this many rows, however many systems it has. */
const CROWD_ROWS = 28;

/** A crowd's ranks have more digits, and its labels stand further from their points, so the labels move outwards. */
function fitCrowd(frame: Frame): Frame {
  const { rank, score, name } = frame.offsets;
  const shift = frame.fontSize * (score ? 1.6 : 0.9);
  const offsets = { rank: rank + shift, score: score && score + shift + 4, name: name + shift + 4 };
  return { ...fitRows(frame, CROWD_ROWS), offsets };
}

/** Moves the labels of one side apart until each has a row, and keeps them above `bottom`. */
function spreadLabels(ends: End[], rowHeight: number, bottom: number): void {
  const sorted = ends.toSorted((a, b) => a.labelY - b.labelY);
  for (const [index, end] of sorted.entries()) {
    const highest = index > 0 ? sorted[index - 1].labelY + rowHeight : end.labelY;
    const lowest = bottom - rowHeight * (sorted.length - 1 - index);
    end.labelY = Math.min(lowest, Math.max(highest, end.labelY));
  }
}

function traceOf(frame: Frame, slope: Slope<SlopeSystem>): Point[] {
  return KINDS.map((side) => ({ x: outwards(frame, side), y: slope[side].pointY }));
}

function drawCrowd(frame: Frame, crowd: Slope<SlopeSystem>[]): Shape[] {
  return Array.from(Map.groupBy(crowd, favouredBy), ([colour, slopes]) =>
    paths(
      slopes.map((slope) => traceOf(frame, slope)),
      { stroke: colour ?? "line", "stroke-opacity": 0.2, "stroke-width": 0.75 },
    ),
  );
}

export function drawSlopes(systems: SlopeSystem[], metrics: Record<Kind, MetricLabel>, size: Size): Drawing {
  const decimals = decimalsByKind(systems, metrics);
  const hasCrowd = systems.some(({ inCrowd }) => inCrowd);
  const usual = size === "wide" ? WIDE : NARROW;
  const frame = hasCrowd ? fitCrowd(usual) : fitRows(usual, systems.length);
  const height = frame.rowHeight * ((hasCrowd ? CROWD_ROWS : systems.length) - 1);
  const bottom = frame.top + height;
  const rows = hasCrowd ? { ...frame, rowHeight: height / (systems.length - 1) } : frame;
  const { crowd = [], named = [] } = Object.groupBy(layOutSlopes(systems, rows), ({ system }) =>
    system.inCrowd ? "crowd" : "named",
  );
  for (const side of hasCrowd ? KINDS : []) {
    const ends = named.map((slope) => slope[side]);
    spreadLabels(ends, frame.rowHeight, bottom);
  }
  // The featured line is drawn last, over the others.
  named.sort((a, b) => Number(a.system.featured) - Number(b.system.featured));
  const lines = named.map((slope) => {
    const { name, genericRank, termRank, featured } = slope.system;
    const colour = favouredBy(slope);
    const [from, to] = traceOf(frame, slope);
    const trace = line(from.x, from.y, to.x, to.y, {
      class: "trace",
      stroke: colour ?? "line",
      "stroke-opacity": featured || hasCrowd ? 1 : 0.55,
      "stroke-width": frame.fontSize * (featured ? 0.21 : 0.1),
    });
    return titled(
      `${name}: ${ordinal(genericRank)} on ${metrics.generic.name}, ${ordinal(termRank)} on ${metrics.term.name}`,
      [trace, ...KINDS.flatMap((side) => end(frame, side, slope, decimals[side]))],
      { class: "system", ...(featured && { ...BOLD, fill: colour }) },
    );
  });
  const headings = KINDS.flatMap((side) => heading(frame, side, metrics[side], bottom));
  return { height: bottom + frame.fontSize, shapes: [...headings, ...drawCrowd(frame, crowd), ...lines] };
}
