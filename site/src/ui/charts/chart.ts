/** Charts are drawn as plain data, so that one drawing serves a page, a file and a test. */
import { escapeUTF8 } from "entities";
import type { Kind } from "../../../../core/reports/labels.ts";

export type Colour = Kind | "paper" | "wash" | "hairline" | "line" | "muted" | "ink";

export interface Attributes {
  fill?: Colour | "none";
  stroke?: Colour;
  [name: string]: string | number | undefined;
}

export interface Shape {
  tag: string;
  attributes: Attributes;
  children: (Shape | string)[];
}

export interface Point {
  x: number;
  y: number;
}

export const BOLD = { "font-weight": 700 };
export const CENTRED = { "text-anchor": "middle" };
export const FLUSH_RIGHT = { "text-anchor": "end" };

const rounded = (value: number): number => Math.round(value * 100) / 100;

export function shape(tag: string, attributes: Attributes, ...children: Shape["children"]): Shape {
  return { tag, attributes, children };
}

/** `y` is the vertical middle of the text. */
export function text(content: string, x: number, y: number, attributes: Attributes = {}): Shape {
  return shape("text", { x, y, dy: "0.35em", ...attributes }, content);
}

export function line(x1: number, y1: number, x2: number, y2: number, attributes: Attributes): Shape {
  return shape("line", { x1, y1, x2, y2, ...attributes });
}

export function path(points: Point[], attributes: Attributes): Shape {
  return paths([points], attributes);
}

/** Draws many lines of one look as one shape, which takes far less markup. */
export function paths(lines: Point[][], attributes: Attributes): Shape {
  const steps = lines.map((points) => `M${points.map(({ x, y }) => `${rounded(x)} ${rounded(y)}`).join("L")}`);
  return shape("path", { d: steps.join(""), ...attributes });
}

/** Groups shapes under a tooltip. */
export function titled(title: string, shapes: Shape[], attributes: Attributes = {}): Shape {
  return shape("g", attributes, shape("title", {}, title), ...shapes);
}

/** Draws a point in the shape of its kind of metric. A hollow one is larger, and so shows around a full one. */
export function mark(kind: Kind, x: number, y: number, hollow = false): Shape {
  const paint: Attributes = hollow
    ? { fill: "paper", stroke: kind, "stroke-width": 1.3 }
    : { fill: kind, stroke: "paper" };
  const size = hollow ? 4.75 : 4.25;
  if (kind === "generic") return shape("circle", { cx: x, cy: y, r: size, ...paint });
  const reach = size * 1.25;
  return shape("path", {
    d: `M${rounded(x)} ${rounded(y - reach)}l${reach} ${reach}-${reach} ${reach}-${reach}-${reach}z`,
    ...paint,
  });
}

/** XML has no way to write control characters. */
const escaped = (content: string): string => escapeUTF8(content.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " "));

/** `paint` gives what stands for each of the site's colours. */
export function toMarkup({ tag, attributes, children }: Shape, paint: (colour: Colour) => string): string {
  const { fill, stroke } = attributes;
  const painted = {
    ...attributes,
    fill: fill === "none" ? fill : fill && paint(fill),
    stroke: stroke && paint(stroke),
  };
  const written = Object.entries<string | number | undefined>(painted).map(([name, value]) =>
    value === undefined ? "" : ` ${name}="${typeof value === "number" ? rounded(value) : escaped(value)}"`,
  );
  const content = children.map((child) => (typeof child === "string" ? escaped(child) : toMarkup(child, paint)));
  return `<${tag}${written.join("")}${content.length > 0 ? `>${content.join("")}</${tag}>` : "/>"}`;
}

/** Each chart is drawn at both of these sizes in pixels, since labels scaled down to a phone would be unreadable. */
export const SIZES = {
  wide: { width: 940, fontSize: 14 },
  narrow: { width: 343, fontSize: 11.5 },
};

/** A page's chart with more names than this is too tall to take in, and too heavy to load. Its download has them all. */
export const MOST_NAMED = 40;

export type Size = keyof typeof SIZES;

export interface Drawing {
  height: number;
  shapes: Shape[];
}

/** A picture can be downloaded as SVG. A `Chart` is one that a page also shows. */
export interface Picture {
  /** This names its file, and is unique on its page. */
  id: string;
  title: string;
  /** This says what it shows, for those who cannot see it. */
  description: string;
  /** This says how to read it. */
  key: string;
  /** The file lists the signatures of these metrics. */
  metrics: string[];
  draw(size: "wide"): Drawing;
}

export interface Chart extends Picture {
  draw(size: Size): Drawing;
}
