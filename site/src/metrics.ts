import { findMetric, METRICS, type Metric } from "../../core/metrics/registry.ts";

export type Kind = Metric["kind"];

/** What a page needs to know of a metric. */
export type MetricLabel = Pick<Metric, "id" | "name" | "kind" | "summary" | "canRank" | "higherIsBetter">;

export interface MetricGroup {
  kind: Kind;
  title: string;
  metrics: MetricLabel[];
}

const KINDS = [
  { kind: "term", title: "Term metrics" },
  { kind: "generic", title: "Generic metrics" },
] as const;

/** A closed board keeps its scores, so it may hold a metric that is no longer in the registry. */
export function metricLabel(id: string): MetricLabel {
  return findMetric(id) ?? { id, name: id, kind: "generic", summary: "", canRank: false, higherIsBetter: true };
}

export function inDisplayOrder(ids: readonly string[]): string[] {
  return [...new Set([...METRICS.map(({ id }) => id).filter((id) => ids.includes(id)), ...ids])];
}

/** Term metrics first, each kind in the order given. A kind with no metrics is left out. */
export function groupByKind(ids: readonly string[]): MetricGroup[] {
  const metrics = ids.map(metricLabel);
  return KINDS.map((group) => ({ ...group, metrics: metrics.filter(({ kind }) => kind === group.kind) })).filter(
    (group) => group.metrics.length > 0,
  );
}
