/** Draws each system's scores under two conditions as two points joined by a line, with the gain beside them. */
import { type Gains, gainDecimals, type Move } from "../../../../core/reports/effect.ts";
import type { MetricLabel } from "../../../../core/reports/labels.ts";
import { formatFixed, formatSigned } from "../../../../core/reports/numbers.ts";
import { type Axis, grid, layOutAxis, type Span } from "./axis.ts";
import {
  BOLD,
  CENTRED,
  type Drawing,
  FLUSH_RIGHT,
  line,
  mark,
  type Shape,
  SIZES,
  type Size,
  shape,
  text,
  titled,
} from "./chart.ts";
import { fitLabel, labelWidth } from "./fit-label.ts";

interface Panel {
  left: number;
  right: number;
  top: number;
  fontSize: number;
  rowHeight: number;
}

const FRAMES = {
  wide: { names: 190, rowHeight: 24 },
  narrow: { names: 102, rowHeight: 20 },
};
/** These are in ems: the height of a panel's heading, the width of its column of gains, and the gap between panels. */
const [HEAD, GAIN_WIDTH, GUTTER] = [5.2, 4.9, 1.6];

const scoresOf = ({ before, after }: Move): number[] => [before, after].filter((score) => score !== undefined);
const rowY = ({ top, fontSize, rowHeight }: Panel, row: number): number =>
  top + fontSize * HEAD + rowHeight * (row + 0.5);

function heading({ from, to }: Gains, metric: MetricLabel, { left, right, top, fontSize }: Panel): Shape[] {
  const ems = (right - left) / fontSize;
  const [before, after] = [from, to].map((condition) => fitLabel(condition, ems / 2 - 2.4));
  const second = left + (labelWidth(before) + 2.4) * fontSize;
  const y = top + fontSize * 2.3;
  return [
    text(fitLabel(metric.name, ems), left, top + fontSize * 0.7, { ...BOLD, fill: metric.kind }),
    mark(metric.kind, left + 6, y, true),
    text(before, left + fontSize * 1.3, y),
    mark(metric.kind, second + 6, y),
    text(after, second + fontSize * 1.3, y),
    text("Gain", right - fontSize * 0.7, top + fontSize * 4.3, { ...FLUSH_RIGHT, fill: "muted" }),
  ];
}

/** Says the score of a featured system, on the side of its marks that has more room. */
function annotation(move: Move, gains: Gains, axis: Axis, [left, right]: Span, y: number, fontSize: number): Shape[] {
  if (move.before === undefined) return [];
  const xs = scoresOf(move).map(axis.at);
  const [start, end] = [Math.min(...xs) - 10, Math.max(...xs) + 10];
  const ems = Math.max(start - left, right - end) / fontSize;
  const score = formatFixed(move.before, gainDecimals(gains, 0));
  const note = [`${score} under ${gains.from}`, score].find((wording) => labelWidth(wording) <= ems);
  if (!note) return [];
  return [start - left > right - end ? text(note, start, y, { ...BOLD, ...FLUSH_RIGHT }) : text(note, end, y, BOLD)];
}

function drawPanel(gains: Gains, index: number, panel: Panel): Shape[] {
  const { left, right, top, fontSize } = panel;
  const metric = gains.metrics[index];
  const { kind } = metric;
  const plot: Span = [left, right - GAIN_WIDTH * fontSize];
  const spans = gains.rows
    .map(({ moves }) => scoresOf(moves[index]))
    .filter((scores) => scores.length > 0)
    .map((scores): Span => [Math.min(...scores), Math.max(...scores)]);
  if (spans.length === 0) return heading(gains, metric, panel);
  const axis = layOutAxis(
    spans,
    metric.higherIsBetter ? plot : [plot[1], plot[0]],
    (label) => labelWidth(label) * fontSize * 0.9 + 5,
  );

  const decimals = gainDecimals(gains, index);
  const rows = gains.rows.map(({ name, featured, moves }, row) => {
    const move = moves[index];
    const { before, after, gain, significant } = move;
    const y = rowY(panel, row);
    const look = { ...FLUSH_RIGHT, fill: significant ? "ink" : "muted" } as const;
    const shapes = [text(gain === undefined ? "–" : formatSigned(gain, decimals), right - fontSize * 0.7, y, look)];
    if (significant) shapes.push(text("*", right - fontSize * 0.7, y, { "font-size": fontSize * 0.85 }));
    if (before !== undefined && after !== undefined) {
      const weight = significant ? { "stroke-width": 2.2, "stroke-opacity": 0.6 } : { "stroke-dasharray": "2 2" };
      shapes.push(line(axis.at(before), y, axis.at(after), y, { stroke: kind, ...weight }));
    }
    if (before !== undefined) shapes.push(mark(kind, axis.at(before), y, true));
    if (after !== undefined) shapes.push(mark(kind, axis.at(after), y));
    if (featured && index === 0) shapes.push(...annotation(move, gains, axis, plot, y, fontSize));
    const [first, second] = [before, after].map((score) =>
      score === undefined ? "none" : formatFixed(score, decimals),
    );
    return titled(`${name}: ${first} under ${gains.from}, ${second} under ${gains.to}`, shapes);
  });
  const tickLook = { ...CENTRED, fill: "muted", "font-size": fontSize * 0.9 } as const;
  const bottom = rowY(panel, gains.rows.length - 0.5);
  return [
    ...heading(gains, metric, panel),
    ...grid(axis, "x", top + fontSize * HEAD, bottom),
    ...[top + fontSize * 4.3, bottom + fontSize].flatMap((y) =>
      axis.ticks.map(({ at, label }) => text(label, at, y, tickLook)),
    ),
    ...rows,
  ];
}

function drawNames({ rows }: Gains, panel: Panel, width: number): Shape[] {
  const { left, fontSize, rowHeight } = panel;
  return rows.flatMap(({ name, featured }, row) => {
    const y = rowY(panel, row);
    const label = text(fitLabel(name, (left - 12) / fontSize), left - 8, y, { ...FLUSH_RIGHT, ...(featured && BOLD) });
    const band = { x: 0, y: y - rowHeight / 2, width, height: rowHeight };
    if (featured) return [shape("rect", { ...band, fill: "term", "fill-opacity": 0.16 }), label];
    return row % 2 ? [label] : [shape("rect", { ...band, fill: "wash", "fill-opacity": 0.7 }), label];
  });
}

/** Draws a panel for each metric, side by side, or on a phone one under another. Better is always to the right. */
export function drawGains(gains: Gains, size: Size): Drawing {
  const { width, fontSize } = SIZES[size];
  const { names, rowHeight } = FRAMES[size];
  const panelHeight = fontSize * (HEAD + 2) + rowHeight * gains.rows.length;
  const stride = (width - names + GUTTER * fontSize) / gains.metrics.length;
  const panels = gains.metrics.map((_, index) => ({
    fontSize,
    rowHeight,
    ...(size === "wide"
      ? { left: names + stride * index, right: names + stride * (index + 1) - GUTTER * fontSize, top: 0 }
      : { left: names, right: width, top: (panelHeight + GUTTER * fontSize) * index }),
  }));
  return {
    height: panels[panels.length - 1].top + panelHeight,
    shapes: [
      ...panels.filter(({ left }) => left === names).flatMap((panel) => drawNames(gains, panel, width)),
      ...panels.flatMap((panel, index) => drawPanel(gains, index, panel)),
    ],
  };
}
