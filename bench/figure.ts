/** One measured number. */
export interface Figure {
  name: string;
  value: number;
  unit?: "ms" | "s" | "MB" | "×" | "%";
  /** The target, where there is one. */
  atMost?: number;
  atLeast?: number;
}

export type Benchmark = () => Promise<Figure[]>;

/** By nearest rank, so it is always a value that was measured. */
export function percentile(values: readonly number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1];
}
