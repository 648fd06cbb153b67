/** Draws systems as points, by a generic metric across and a term metric upwards, with their intervals as bars. */
import { decimalsByKind } from "../../../../core/reports/disagreement.ts";
import type { Kind, MetricLabel } from "../../../../core/reports/labels.ts";
import { formatFixed } from "../../../../core/reports/numbers.ts";
import { count } from "../wording/format.ts";
import { type Axis, grid, layOutAxis, type Span } from "./axis.ts";
import {
  BOLD,
  CENTRED,
  type Drawing,
  FLUSH_RIGHT,
  line,
  type Point,
  path,
  paths,
  type Shape,
  SIZES,
  type Size,
  shape,
  text,
  titled,
} from "./chart.ts";
import { fitLabel, labelWidth } from "./fit-label.ts";
import { type Placement, placeLabels, type Stroke, type Surroundings } from "./place-labels.ts";

interface Dot extends Point {
  name: string;
  unbeaten: boolean;
}

interface Label {
  dot: Dot;
  content: string;
  numbered: boolean;
  placement?: Placement;
}

const MAX_NAME_EMS = { wide: 16, narrow: 9 };
const KEY_COLUMNS = { wide: 4, narrow: 2 };
/** More labels than this could not be told apart, and would take long to place. */
const MAX_LABELS = 80;
const MAX_NAMES_AMONG_NUMBERS = 5;

const labelSize = (size: Size): number => SIZES[size].fontSize * 0.9;

/** Names the first `names` dots, and numbers the rest. */
function attempt(dots: Dot[], names: number, surroundings: Surroundings, size: Size): Label[] {
  const labels = dots.map((dot, index) => ({
    dot,
    numbered: index >= names,
    content: index < names ? fitLabel(dot.name, MAX_NAME_EMS[size]) : String(index - names + 1),
  }));
  const wanted = labels.map(({ dot, content }) => ({
    ...dot,
    width: labelWidth(content) * labelSize(size) + 3,
    height: labelSize(size) * 1.35,
  }));
  const placements = placeLabels(wanted, surroundings);
  return labels.map((label, index) => ({ ...label, placement: placements[index] }));
}

/** Names all dots if the names fit. Otherwise it names the unbeaten and numbers the rest, or else numbers all. */
function chooseLabels(dots: Dot[], surroundings: Surroundings, size: Size): Label[] {
  const wanted = dots.toSorted((a, b) => Number(b.unbeaten) - Number(a.unbeaten)).slice(0, MAX_LABELS);
  const few = Math.min(MAX_NAMES_AMONG_NUMBERS, wanted.filter(({ unbeaten }) => unbeaten).length);
  for (const names of dots.length > MAX_LABELS ? [] : [wanted.length, few]) {
    const labels = attempt(wanted, names, surroundings, size);
    if (labels.every(({ placement }) => placement)) return labels;
  }
  return attempt(wanted, 0, surroundings, size);
}

function drawLabel({ dot, content, placement }: Label, size: Size): Shape[] {
  if (!placement) return [];
  const { box, leader } = placement;
  const look = { "font-size": labelSize(size), ...(dot.unbeaten && BOLD) };
  const y = (box.top + box.bottom) / 2;
  // Widths are overestimates, so the text keeps to the side of its box that faces the point.
  let label = text(content, (box.left + box.right) / 2, y, { ...look, ...CENTRED });
  if (box.left >= dot.x) label = text(content, box.left + 1.5, y, look);
  if (box.right <= dot.x) label = text(content, box.right - 1.5, y, { ...look, ...FLUSH_RIGHT });
  if (!leader) return [label];
  return [line(dot.x, dot.y, leader[1].x, leader[1].y, { stroke: "muted", "stroke-width": 0.7 }), label];
}

/** Draws the labels, and from `top` down the key to any numbers among them. */
function drawLabels(dots: Dot[], surroundings: Surroundings, top: number, size: Size): Drawing {
  const labels = chooseLabels(dots, surroundings, size).filter(({ placement }) => placement);
  const numbered = labels.filter((label) => label.numbered);
  const fontSize = labelSize(size);
  const columnWidth = SIZES[size].width / KEY_COLUMNS[size];
  const rows = Math.ceil(numbered.length / KEY_COLUMNS[size]);
  const rowY = (row: number): number => top + fontSize * 1.5 * (row + 1);
  const key = numbered.flatMap(({ dot, content }, index) => {
    const [x, y] = [Math.floor(index / rows) * columnWidth + fontSize * 1.5, rowY(index % rows)];
    const look = { "font-size": fontSize, ...(dot.unbeaten && BOLD) };
    return [
      text(content, x, y, { ...look, ...FLUSH_RIGHT, fill: "muted" }),
      text(fitLabel(dot.name, columnWidth / fontSize - 2.5), x + fontSize / 2, y, look),
    ];
  });
  const unlabelled = dots.length - labels.length;
  if (unlabelled > 0) {
    const note = `No room to label ${count(unlabelled, "other system")}.`;
    key.push(text(note, 0, rowY(rows), { "font-size": fontSize, fill: "muted" }));
  }
  return {
    height: key.length > 0 ? rowY(rows + Number(unlabelled > 0)) : top,
    shapes: [...labels.flatMap((label) => drawLabel(label, size)), ...key],
  };
}

interface ScatterSystem {
  name: string;
  genericScore: number;
  genericInterval: Span | null;
  termScore: number;
  termInterval: Span | null;
  unbeaten: boolean;
  /** It has a point, and neither bars nor a label. */
  inCrowd?: boolean;
}

const FRAMES = {
  wide: { heights: [340, 720], perSystem: 31, tickGap: 26 },
  narrow: { heights: [260, 660], perSystem: 25, tickGap: 10 },
};

/** The span takes in the score too, since a bootstrap interval need not hold it. */
function spanOf(system: ScatterSystem, kind: Kind): Span {
  const values = [system[`${kind}Score`], ...(system[`${kind}Interval`] ?? [])];
  return [Math.min(...values), Math.max(...values)];
}

/** Gives the edge of the region in which a system would be beaten on both metrics. */
function frontierOf(dots: Dot[]): Point[] {
  const steps = dots.filter(({ unbeaten }) => unbeaten).sort((a, b) => a.x - b.x || a.y - b.y);
  return steps.flatMap((dot, index) => [{ x: steps[Math.max(0, index - 1)].x, y: dot.y }, dot]);
}

/** A phone shows no tooltips, so there the points are the round ends of lines with no length, in one shape. */
function drawCrowd(dots: Dot[], size: Size): Shape {
  const points = dots.map(({ name, x, y }) => ({ name, x: Math.round(x), y: Math.round(y) }));
  if (size === "narrow") {
    const lines = points.map((point) => [point, point]);
    return paths(lines, { stroke: "line", "stroke-opacity": 0.6, "stroke-width": 4, "stroke-linecap": "round" });
  }
  const circles = points.map(({ name, x, y }) => shape("circle", { cx: x, cy: y, r: 2.5 }, shape("title", {}, name)));
  return shape("g", { fill: "line", "fill-opacity": 0.6 }, ...circles);
}

function axisTitle({ name, higherIsBetter }: MetricLabel, ems: number): string {
  const note = higherIsBetter ? "" : " (lower is better)";
  return fitLabel(name, ems - labelWidth(note)) + note;
}

/** Better is always up and to the right. */
export function drawScatter(systems: ScatterSystem[], metrics: Record<Kind, MetricLabel>, size: Size): Drawing {
  const { width, fontSize } = SIZES[size];
  const { heights, perSystem, tickGap } = FRAMES[size];
  const top = fontSize * 2.2;
  const bottom = top + Math.min(heights[1], Math.max(heights[0], systems.length * perSystem));
  const axisOf = (kind: Kind, [worst, best]: Span, room: (label: string) => number): Axis =>
    layOutAxis(
      systems.map((system) => spanOf(system, kind)),
      metrics[kind].higherIsBetter ? [worst, best] : [best, worst],
      room,
    );
  const y = axisOf("term", [bottom, top + fontSize], () => fontSize * 1.7);
  const left = Math.max(...y.ticks.map(({ label }) => labelWidth(label)), 1) * fontSize + 8;
  const x = axisOf("generic", [left, width - fontSize * 1.6], (label) => labelWidth(label) * fontSize + tickGap);

  const dots = systems.map((system) => ({ ...system, x: x.at(system.genericScore), y: y.at(system.termScore) }));
  const barsOf = (dot: (typeof dots)[number]): { kind: Kind; stroke: Stroke }[] => {
    const across = (dot.genericInterval ?? []).map((value) => ({ x: x.at(value), y: dot.y }));
    const upright = (dot.termInterval ?? []).map((value) => ({ x: dot.x, y: y.at(value) }));
    return [
      { kind: "generic" as const, ends: across },
      { kind: "term" as const, ends: upright },
    ].flatMap(({ kind, ends }) => (ends.length > 0 ? { kind, stroke: [ends[0], ends[1]] } : []));
  };
  const decimals = decimalsByKind(systems, metrics);
  const { crowd = [], named = [] } = Object.groupBy(dots, ({ inCrowd }) => (inCrowd ? "crowd" : "named"));
  const marks = named.map((dot) =>
    titled(
      `${dot.name}: ${formatFixed(dot.genericScore, decimals.generic)} on ${metrics.generic.name}, ${formatFixed(dot.termScore, decimals.term)} on ${metrics.term.name}`,
      barsOf(dot).map(({ kind, stroke: [a, b] }) =>
        line(a.x, a.y, b.x, b.y, {
          class: "trace",
          stroke: kind,
          "stroke-opacity": named.length > 30 ? 0.25 : 0.45,
          "stroke-width": 1.3,
        }),
      ),
      { class: "system" },
    ),
  );
  const points = named.map(({ name, x, y, unbeaten }) =>
    titled(name, [
      shape("circle", { cx: x, cy: y, r: unbeaten ? 4.5 : 3.2, fill: unbeaten ? "ink" : "paper", stroke: "ink" }),
    ]),
  );
  const frontier = frontierOf(dots);
  const bars = [
    ...named.flatMap(barsOf).map(({ stroke }) => stroke),
    ...frontier.slice(1).map((corner, index): Stroke => [frontier[index], corner]),
    ...y.breaks.map(
      (at): Stroke => [
        { x: left, y: at },
        { x: width, y: at },
      ],
    ),
  ];
  const labels = drawLabels(
    named,
    {
      frame: { left: left + 2, top: top - fontSize / 2, right: width, bottom },
      points: dots,
      bars,
    },
    bottom + fontSize * 3.6,
    size,
  );
  const title = (kind: Kind): string => axisTitle(metrics[kind], width / fontSize - 3);
  return {
    height: labels.height,
    shapes: [
      ...grid(x, "x", top, bottom),
      ...grid(y, "y", left, width),
      line(left, bottom, width, bottom, { stroke: "line" }),
      ...x.ticks.map(({ at, label }) => text(label, at, bottom + fontSize, { ...CENTRED, fill: "muted" })),
      ...y.ticks.map(({ at, label }) => text(label, left - 6, at, { ...FLUSH_RIGHT, fill: "muted" })),
      text(`↑ ${title("term")}`, 0, fontSize * 0.7, { ...BOLD, fill: "term" }),
      text(`${title("generic")} →`, width, bottom + fontSize * 2.7, { ...BOLD, ...FLUSH_RIGHT, fill: "generic" }),
      ...(crowd.length > 0 ? [drawCrowd(crowd, size)] : []),
      ...marks,
      path(frontier, { fill: "none", stroke: "ink", "stroke-dasharray": "4 3" }),
      ...labels.shapes,
      ...points,
    ],
  };
}
