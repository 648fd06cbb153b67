import type { Metric } from "../../../../core/metrics/metric.ts";
import { findMetric, isBuiltInName, METRICS, nameKey } from "../../../../core/metrics/registry.ts";
import type { TaskView } from "../../../../worker/api-types.ts";

export type Kind = Metric["kind"];

export const KINDS: readonly Kind[] = ["generic", "term"];

/** What a page needs to know of a metric. */
export interface MetricLabel extends Pick<Metric, "id" | "name" | "kind" | "summary" | "canRank" | "higherIsBetter"> {
  /** Its values come from outside, and no page under /metrics explains it. */
  external?: boolean;
}

export type LabelOf = (id: string) => MetricLabel;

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

/** For built-in metrics. A closed board keeps its scores, so it may hold a metric that is no longer in the registry. */
export function metricLabel(id: string): MetricLabel {
  return findMetric(id) ?? { id, name: id, kind: "generic", summary: "", canRank: false, higherIsBetter: true };
}

/** Adds the external metrics of a task or a publication to the labels of this request, where components find them. */
export function takeLabels(
  { locals }: { locals: { labelOf: LabelOf } },
  { externalMetrics }: Pick<TaskView, "externalMetrics">,
): LabelOf {
  // No two columns may read the same.
  const nameOf = (id: string, name: string): string =>
    isBuiltInName(name) || externalMetrics.some((other) => other.id !== id && nameKey(other.name) === nameKey(name))
      ? `${name} (${id})`
      : name;
  const labels = new Map(
    externalMetrics.map((metric) => [
      metric.id,
      { ...metric, name: nameOf(metric.id, metric.name), canRank: true, external: true },
    ]),
  );
  locals.labelOf = (id: string): MetricLabel => labels.get(id) ?? metricLabel(id);
  return locals.labelOf;
}

export function inDisplayOrder(ids: readonly string[]): string[] {
  return [...new Set([...METRICS.map(({ id }) => id).filter((id) => ids.includes(id)), ...ids])];
}

export function ofKind(kind: Kind, ids: readonly string[], labelOf: LabelOf): string[] {
  return ids.filter((id) => labelOf(id).kind === kind);
}

/** Under the headings of a table, each group in the order given. Empty groups are left out. */
export function groupMetrics(ids: readonly string[], labelOf: LabelOf): MetricGroup[] {
  return GROUPS.flatMap(({ kind, canRank, title }) => {
    const metrics = ofKind(kind, ids, labelOf)
      .map(labelOf)
      .filter((metric) => metric.canRank === canRank);
    return metrics.length > 0 ? { kind, title, metrics } : [];
  });
}
