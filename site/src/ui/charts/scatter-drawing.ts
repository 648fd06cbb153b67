import { formatFixed } from "../../../../core/reports/numbers.ts";
import type { Kind, MetricLabel } from "../wording/metrics.ts";
import { type Axis, layOutAxis, type Span } from "./axis.ts";
import { type Drawing, SIZES, type Size } from "./chart.ts";
import { decimalsByKind } from "./decimals.ts";
import { fitLabel, labelWidth } from "./fit-label.ts";
import { grid } from "./grid.ts";
import type { Stroke } from "./place-labels.ts";
import { type Dot, drawLabels } from "./scatter-labels.ts";
import { BOLD, CENTRED, FLUSH_RIGHT, line, type Point, path, shape, text, titled } from "./shapes.ts";

export interface ScatterSystem {
  name: string;
  genericScore: number;
  genericInterval: Span | null;
  termScore: number;
  termInterval: Span | null;
  unbeaten: boolean;
}

const FRAMES = {
  wide: { heights: [340, 720], perSystem: 31, tickGap: 26 },
  narrow: { heights: [260, 660], perSystem: 25, tickGap: 10 },
};

/** A bootstrap interval need not hold its score. */
function spanOf(system: ScatterSystem, kind: Kind): Span {
  const values = [system[`${kind}Score`], ...(system[`${kind}Interval`] ?? [])];
  return [Math.min(...values), Math.max(...values)];
}

/** The edge of the region in which a system would be beaten on both metrics. */
function frontierOf(dots: Dot[]): Point[] {
  const steps = dots.filter(({ unbeaten }) => unbeaten).sort((a, b) => a.x - b.x || a.y - b.y);
  return steps.flatMap((dot, index) => [{ x: steps[Math.max(0, index - 1)].x, y: dot.y }, dot]);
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
  const marks = dots.map((dot) =>
    titled(
      `${dot.name}: ${formatFixed(dot.genericScore, decimals.generic)} on ${metrics.generic.name}, ${formatFixed(dot.termScore, decimals.term)} on ${metrics.term.name}`,
      barsOf(dot).map(({ kind, stroke: [a, b] }) =>
        line(a.x, a.y, b.x, b.y, {
          class: "trace",
          stroke: kind,
          "stroke-opacity": systems.length > 30 ? 0.25 : 0.45,
          "stroke-width": 1.3,
        }),
      ),
      { class: "system" },
    ),
  );
  const points = dots.map(({ name, x, y, unbeaten }) =>
    titled(name, [
      shape("circle", { cx: x, cy: y, r: unbeaten ? 4.5 : 3.2, fill: unbeaten ? "ink" : "paper", stroke: "ink" }),
    ]),
  );
  const frontier = frontierOf(dots);
  const bars = [
    ...dots.flatMap(barsOf).map(({ stroke }) => stroke),
    ...frontier.slice(1).map((corner, index): Stroke => [frontier[index], corner]),
    ...y.breaks.map(
      (at): Stroke => [
        { x: left, y: at },
        { x: width, y: at },
      ],
    ),
  ];
  const labels = drawLabels(
    dots,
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
      ...marks,
      path(frontier, { fill: "none", stroke: "ink", "stroke-dasharray": "4 3" }),
      ...labels.shapes,
      ...points,
    ],
  };
}
