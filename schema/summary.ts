import type { Warning } from "../core/refusal.ts";

/** `live` leaves out the held-out segments, and `final` has them all. */
export type Scope = "live" | "final";

/** `live` is left out where nothing is held out, since it would equal `final`. */
export interface Scoped<Value> {
  live?: Value;
  final: Value;
}

export function inScope<Value>(scoped: Scoped<Value>, scope: Scope): Value {
  return scoped[scope] ?? scoped.final;
}

/** What one output scored, in one scope. */
export interface Summary {
  scores: Record<string, number>;
  intervals: Record<string, [low: number, high: number]>;
  warnings: Warning[];
}
