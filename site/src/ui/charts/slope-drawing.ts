import { formatFixed } from "../../../../core/reports/numbers.ts";
import { KINDS, type Kind, type MetricLabel } from "../wording/metrics.ts";
import { ordinal } from "../wording/numbers.ts";
import type { Drawing, Size } from "./chart.ts";
import { decimalsByKind } from "./decimals.ts";
import { fitLabel } from "./fit-label.ts";
import { BOLD, CENTRED, FLUSH_RIGHT, line, mark, type Shape, text, titled } from "./shapes.ts";
import { type Frame, fitRows, NARROW, outwards, WIDE } from "./slope-frame.ts";
import { layOutSlopes, type Ranked, type Slope } from "./slope-layout.ts";

export interface SlopeSystem extends Ranked {
  name: string;
  genericScore: number;
  termScore: number;
  featured: boolean;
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
  const shapes = [
    mark(side, x(), pointY),
    text(String(system[`${side}Rank`]), x(offsets.rank), labelY, { ...CENTRED, ...BOLD }),
    text(fitLabel(system.name, (margin - offsets.name) / fontSize), x(offsets.name), labelY, ALIGNMENT[side]),
  ];
  if (labelY !== pointY) {
    shapes.unshift(
      line(x(offsets.rank - fontSize * 0.8), labelY, x(), pointY, { stroke: "line", "stroke-width": 0.75 }),
    );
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

export function drawSlopes(systems: SlopeSystem[], metrics: Record<Kind, MetricLabel>, size: Size): Drawing {
  const decimals = decimalsByKind(systems, metrics);
  const frame = fitRows(size === "wide" ? WIDE : NARROW, systems.length);
  const bottom = frame.top + frame.rowHeight * (systems.length - 1);
  // The featured line is drawn last, over the others.
  const slopes = layOutSlopes(systems, frame).sort((a, b) => Number(a.system.featured) - Number(b.system.featured));
  const lines = slopes.map((slope) => {
    const { name, genericRank, termRank, featured } = slope.system;
    const colour = favouredBy(slope);
    const trace = line(outwards(frame, "generic"), slope.generic.pointY, outwards(frame, "term"), slope.term.pointY, {
      class: "trace",
      stroke: colour ?? "line",
      "stroke-opacity": featured ? 1 : 0.55,
      "stroke-width": frame.fontSize * (featured ? 0.21 : 0.1),
    });
    return titled(
      `${name}: ${ordinal(genericRank)} on ${metrics.generic.name}, ${ordinal(termRank)} on ${metrics.term.name}`,
      [trace, ...KINDS.flatMap((side) => end(frame, side, slope, decimals[side]))],
      { class: "system", ...(featured && { ...BOLD, fill: colour }) },
    );
  });
  const headings = KINDS.flatMap((side) => heading(frame, side, metrics[side], bottom));
  return { height: bottom + frame.fontSize, shapes: [...headings, ...lines] };
}
