/** Greedy labelling: each label in turn takes the nearest free place around its point, off the bars if it can. */
import type { Point } from "./chart.ts";

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export type Stroke = [from: Point, to: Point];

export interface Wanted extends Point {
  width: number;
  height: number;
}

export interface Placement {
  box: Box;
  /** This line joins the point to a label that could not stand beside it. */
  leader?: Stroke;
}

export interface Surroundings {
  frame: Box;
  /** No label may cover one of these. */
  points: Point[];
  /** A label covers one of these only for want of a better place. */
  bars: Stroke[];
}

const POINT_RADIUS = 5;
const DISTANCES = [8, 18, 28, 40, 54, 70, 90, 115];
const DIRECTIONS = Array.from({ length: 16 }, (_, index) => ((index + 2) * Math.PI) / 8).map((angle) => ({
  x: Math.cos(angle),
  y: -Math.sin(angle),
}));
/** Covering a bar, or coming near another point, is as bad as standing this many pixels further away. */
const COSTS = { bar: 7, nearbyPoint: 14 };

const overlap = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

const distance = (box: Box, { x, y }: Point): number =>
  Math.sqrt(Math.max(box.left - x, 0, x - box.right) ** 2 + Math.max(box.top - y, 0, y - box.bottom) ** 2);

function crosses([a, b]: Stroke, box: Box): boolean {
  if (Math.max(a.x, b.x) <= box.left || Math.min(a.x, b.x) >= box.right) return false;
  if (Math.max(a.y, b.y) <= box.top || Math.min(a.y, b.y) >= box.bottom) return false;
  const sides = [box.left, box.right].flatMap((x) =>
    [box.top, box.bottom].map((y) => (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x)),
  );
  return Math.min(...sides) < 0 && Math.max(...sides) > 0;
}

function candidate({ x, y, width, height }: Wanted, reach: number, direction: Point): Placement {
  const anchor = { x: x + direction.x * reach, y: y + direction.y * reach };
  const share = (lean: number): number => (Math.abs(lean) < 0.01 ? 0.5 : Number(lean < 0));
  const left = anchor.x - width * share(direction.x);
  const top = anchor.y - height * (Math.abs(direction.y) < 0.5 ? 0.5 : share(direction.y));
  const box = { left, top, right: left + width, bottom: top + height };
  return reach === DISTANCES[0] ? { box } : { box, leader: [{ x, y }, anchor] };
}

function clash(a: Placement, b: Placement): boolean {
  const strikes = ({ leader }: Placement, { box }: Placement): boolean => leader !== undefined && crosses(leader, box);
  return overlap(a.box, b.box) || strikes(a, b) || strikes(b, a);
}

function place(label: Wanted, placed: Placement[], { frame, points, bars }: Surroundings): Placement | undefined {
  const others = points.filter(({ x, y }) => Math.hypot(x - label.x, y - label.y) > 1);
  let best: { placement?: Placement; cost: number } = { cost: Number.POSITIVE_INFINITY };
  for (const reach of DISTANCES) {
    for (const direction of DIRECTIONS) {
      if (reach >= best.cost) return best.placement;
      // An upright or level leader would be lost in the point's own bars.
      if (reach > DISTANCES[0] && Math.abs(direction.x * direction.y) < 0.01) continue;
      const placement = candidate(label, reach, direction);
      const { box, leader } = placement;
      if (box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom)
        continue;
      if (placed.some((other) => clash(placement, other))) continue;
      const nearest = others.reduce((least, point) => Math.min(least, distance(box, point)), Infinity);
      // Without a leader, a label belongs to whichever point is nearest.
      if (nearest < (leader ? POINT_RADIUS : reach + 2)) continue;
      const cost =
        reach + COSTS.bar * bars.filter((bar) => crosses(bar, box)).length + (nearest < 12 ? COSTS.nearbyPoint : 0);
      if (cost < best.cost) best = { placement, cost };
    }
  }
  return best.placement;
}

/** Places labels in the order given, so list the most important first. One with no room gets no placement. */
export function placeLabels(labels: Wanted[], surroundings: Surroundings): (Placement | undefined)[] {
  const placed: Placement[] = [];
  return labels.map((label) => {
    const placement = place(label, placed, surroundings);
    if (placement) placed.push(placement);
    return placement;
  });
}
