import { findMetric, METRICS, type Metric } from "../../core/metrics/registry.ts";

export type Kind = Metric["kind"];

export const KINDS: readonly Kind[] = ["generic", "term"];

/** What a page needs to know of a metric. */
export type MetricLabel = Pick<Metric, "id" | "name" | "kind" | "summary" | "canRank" | "higherIsBetter">;

export interface MetricGroup {
  kind: Kind;
  title: string;
  metrics: MetricLabel[];
}

const GROUPS = [
  { kind: "term", canRank: true, title: "Term metrics" },
  { kind: "generic", canRank: true, title: "Generic metrics" },
  { kind: "term", canRank: false, title: "Term diagnostics" },
  { kind: "generic", canRank: false, title: "Generic diagnostics" },
] as const;

/** A closed board keeps its scores, so it may hold a metric that is no longer in the registry. */
export function metricLabel(id: string): MetricLabel {
  return findMetric(id) ?? { id, name: id, kind: "generic", summary: "", canRank: false, higherIsBetter: true };
}

export function inDisplayOrder(ids: readonly string[]): string[] {
  return [...new Set([...METRICS.map(({ id }) => id).filter((id) => ids.includes(id)), ...ids])];
}

export function ofKind(kind: Kind, ids: readonly string[]): string[] {
  return ids.filter((id) => metricLabel(id).kind === kind);
}

/** Under the headings of a table, each group in the order given. Empty groups are left out. */
export function groupMetrics(ids: readonly string[]): MetricGroup[] {
  return GROUPS.flatMap(({ kind, canRank, title }) => {
    const metrics = ofKind(kind, ids)
      .map(metricLabel)
      .filter((metric) => metric.canRank === canRank);
    return metrics.length > 0 ? { kind, title, metrics } : [];
  });
}
