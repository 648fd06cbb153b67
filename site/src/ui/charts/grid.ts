import { type Axis, BREAK_WIDTH } from "./axis.ts";
import { line, type Point, path, type Shape } from "./shapes.ts";

const TOOTH = 6;

/** A line at each tick and a zigzag at each break, from one side of the plot to the other. */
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
