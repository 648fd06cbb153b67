import type { Shape } from "./shapes.ts";

/** One drawing scaled down to a phone would have unreadable labels, so each chart is drawn twice. In pixels. */
export const SIZES = {
  wide: { width: 940, fontSize: 14 },
  narrow: { width: 343, fontSize: 11.5 },
};

export type Size = keyof typeof SIZES;

export interface Drawing {
  height: number;
  shapes: Shape[];
}

/** What can be downloaded as a picture. */
export interface Picture {
  /** Unique on its page. */
  id: string;
  title: string;
  /** What it shows, for those who cannot see it. */
  description: string;
  /** How to read it. */
  key: string;
  /** Those whose signatures it needs. */
  metrics: string[];
  draw(size: "wide"): Drawing;
}

export interface Chart extends Picture {
  draw(size: Size): Drawing;
}
