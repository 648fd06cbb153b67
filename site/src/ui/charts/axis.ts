/**
 * A linear axis that is broken where a few outliers would squash the rest. Every piece has the same unit, and no
 * span is ever cut, so the lengths of intervals and gains can still be compared.
 */
import { type ScaleLinear, scaleLinear } from "d3-scale";
import { withTrueMinus } from "../../../../core/reports/numbers.ts";
import { line, type Point, path, type Shape } from "./chart.ts";

export type Span = readonly [low: number, high: number];

export interface Axis {
  at(value: number): number;
  ticks: { at: number; label: string }[];
  /** These are the pixels at the middle of each break. */
  breaks: number[];
}

interface Piece {
  /** The piece has to show this range of values. */
  core: Span;
  /** This maps values to pixels, and covers the padding too. */
  scale: ScaleLinear<number, number>;
}

/** Gives the pixels that a tick with this label needs along the axis. */
type Room = (label: string) => number;

const BREAK_WIDTH = 10;
const MAX_BREAKS = 2;
/** A gap is cut out if it takes this share of the axis, and has at most this share of the spans beyond it. */
const GAP_SHARE = 0.4;
const OUTLIER_SHARE = 0.2;
/** Among a handful of spans every gap is wide, so it must also be this many times the axis divided by their number. */
const GAP_FACTOR = 2.4;
/** Each piece has this many pixels to spare at both ends. */
const PADDING = 12;
const USUAL_LABEL = "00";

const length = ([low, high]: Span): number => high - low;
const total = (spans: Span[]): number => spans.reduce((sum, span) => sum + length(span), 0);

function piecesOf(spans: readonly Span[]): Span[] {
  const sorted = spans.toSorted((a, b) => a[0] - b[0]);
  const gaps: Span[] = [];
  let reach = sorted[0][1];
  for (const [index, [low, high]] of sorted.entries()) {
    const beyond = Math.min(index, sorted.length - index);
    if (low > reach && beyond <= Math.max(1, sorted.length * OUTLIER_SHARE)) gaps.push([reach, low]);
    reach = Math.max(reach, high);
  }
  const whole: Span = [sorted[0][0], reach];
  if (length(whole) < 0.01) return [[whole[0] - 1, whole[1] + 1]];

  const share = Math.max(GAP_SHARE, GAP_FACTOR / spans.length);
  const cuts: Span[] = [];
  for (const gap of gaps.sort((a, b) => length(b) - length(a)).slice(0, MAX_BREAKS)) {
    const left = length(whole) - total(cuts);
    // Keep the gap if all other values tie, since no range would be left to take the scale from.
    if (length(gap) >= left * share && left - length(gap) >= 0.01) cuts.push(gap);
  }
  const ends = [...whole, ...cuts.flat()].sort((a, b) => a - b);
  return Array.from({ length: cuts.length + 1 }, (_, index) => [ends[2 * index], ends[2 * index + 1]]);
}

function ticksOf(pieces: Piece[], roughStep: number, room: Room): Axis["ticks"] {
  const ticks: Axis["ticks"] = [];
  // Every piece needs at least one label, so the short pieces, which have the least room, get theirs first.
  for (const { core, scale } of pieces.toSorted((a, b) => length(a.core) - length(b.core))) {
    const [low, high] = scale.domain();
    const isClear = (value: number): boolean =>
      scale.range().every((end) => Math.abs(scale(value) - end) >= PADDING / 2);
    const regular = scale.ticks((high - low) / roughStep).filter(isClear);
    const middle = (low + high) / 2;
    const central = scale.ticks(4).sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
    const wanted = core[0] === core[1] ? [Number(core[0].toFixed(1))].filter(isClear) : regular;
    for (const value of wanted.length > 0 ? wanted : central.slice(0, 1)) {
      const tick = { at: scale(value), label: withTrueMinus(String(value)) };
      const collides = ticks.some(({ at, label }) => Math.abs(at - tick.at) < (room(label) + room(tick.label)) / 2);
      if (!collides) ticks.push(tick);
    }
  }
  return ticks;
}

/** Runs from pixel `start`, for the lowest value, to pixel `end`. */
export function layOutAxis(spans: readonly Span[], [start, end]: Span, room: Room): Axis {
  const cores = piecesOf(spans);
  const direction = Math.sign(end - start);
  const pixels = Math.abs(end - start) - BREAK_WIDTH * (cores.length - 1) - 2 * PADDING * cores.length;
  const unit = pixels / total(cores);
  let next = start;
  const pieces = cores.map(([low, high]): Piece => {
    const from = next;
    const to = from + direction * ((high - low) * unit + 2 * PADDING);
    next = to + direction * BREAK_WIDTH;
    return { core: [low, high], scale: scaleLinear([low - PADDING / unit, high + PADDING / unit], [from, to]) };
  });

  return {
    at: scaleLinear(
      pieces.flatMap(({ core }) => core),
      pieces.flatMap(({ core, scale }) => core.map(scale)),
    ),
    ticks: ticksOf(pieces, (room(USUAL_LABEL) * 2) / unit, room),
    breaks: pieces.slice(1).map(({ scale }) => scale.range()[0] - (direction * BREAK_WIDTH) / 2),
  };
}

const TOOTH = 6;

/** Draws a line at each tick and a zigzag at each break, from one side of the plot to the other. */
export function grid(axis: Axis, along: keyof Point, from: number, to: number): Shape[] {
  const point = (at: number, across: number): Point => (along === "x" ? { x: at, y: across } : { x: across, y: at });
  const teeth = Math.max(2, Math.round((to - from) / TOOTH));
  const zigzag = (at: number): Point[] =>
    Array.from({ length: teeth + 1 }, (_, index) =>
      point(at + (index % 2 ? BREAK_WIDTH : -BREAK_WIDTH) / 5, from + ((to - from) * index) / teeth),
    );
  return [
    ...axis.ticks.map(({ at }) => {
      const [a, b] = [point(at, from), point(at, to)];
      return line(a.x, a.y, b.x, b.y, { stroke: "hairline" });
    }),
    ...axis.breaks.map((at) => path(zigzag(at), { fill: "none", stroke: "line", "stroke-width": 0.7 })),
  ];
}

export const BREAK_KEY = "A zigzag, if any, marks a break in an axis.";
