import type { Warning } from "../../core/base/refusal.ts";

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

export function mapScopes<From, To>(scoped: Scoped<From>, convert: (value: From, scope: Scope) => To): Scoped<To> {
  return { live: scoped.live && convert(scoped.live, "live"), final: convert(scoped.final, "final") };
}

/** Combines several values in each scope that any of them has. */
export function mergeScopes<From, To>(
  parts: readonly Scoped<From>[],
  merge: (values: From[], scope: Scope) => To,
): Scoped<To> {
  const merged = (scope: Scope): To =>
    merge(
      parts.map((part) => inScope(part, scope)),
      scope,
    );
  return { live: parts.some(({ live }) => live) ? merged("live") : undefined, final: merged("final") };
}

export type ByMetric<Value> = Record<string, Value>;

export function mapMetrics<From, To>(
  values: ByMetric<From>,
  convert: (value: From, metric: string) => To,
): ByMetric<To> {
  return Object.fromEntries(Object.entries(values).map(([metric, value]) => [metric, convert(value, metric)]));
}

/** Combines the values of each metric that all the parts have. */
export function mergeMetrics<From, To>(parts: readonly ByMetric<From>[], merge: (values: From[]) => To): ByMetric<To> {
  const shared = Object.keys(parts[0]).filter((metric) => parts.every((part) => metric in part));
  return Object.fromEntries(shared.map((metric) => [metric, merge(parts.map((part) => part[metric]))]));
}

/** What one output scored, in one scope. */
export interface Summary {
  scores: ByMetric<number>;
  intervals: ByMetric<[low: number, high: number]>;
  warnings: Warning[];
}

/** One metric's part of a summary. */
export interface Estimate {
  score: number;
  interval?: [low: number, high: number];
}
