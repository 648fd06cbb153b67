/** What metrics and systems are called in tables, charts and sentences. */
import type { Metric } from "../metrics/metric.ts";
import { findMetric, isBuiltInName, METRICS, nameKey } from "../metrics/registry.ts";

export type Kind = Metric["kind"];

export const KINDS: readonly Kind[] = ["generic", "term"];

/** What a reader is told of a metric. */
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

/** Labels a built-in metric. A closed board keeps its scores, so it may hold one that has since left the registry. */
export function metricLabel(id: string): MetricLabel {
  return findMetric(id) ?? { id, name: id, kind: "generic", summary: "", canRank: false, higherIsBetter: true };
}

/** Labels the built-in metrics, and these external ones of a task or a publication. */
export function labelsWith(externalMetrics: readonly Omit<MetricLabel, "canRank">[]): LabelOf {
  // A name that another metric has too gets the id added, so that no two columns read the same.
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
  return (id) => labels.get(id) ?? metricLabel(id);
}

/** Built-in metrics come first, in the registry's order. */
export function inDisplayOrder(ids: readonly string[]): string[] {
  return [...new Set([...METRICS.map(({ id }) => id).filter((id) => ids.includes(id)), ...ids])];
}

export function ofKind(kind: Kind, ids: readonly string[], labelOf: LabelOf): string[] {
  return ids.filter((id) => labelOf(id).kind === kind);
}

/** Sorts metrics under the headings of a table. Each group keeps the order given, and empty groups are left out. */
export function groupMetrics(ids: readonly string[], labelOf: LabelOf): MetricGroup[] {
  return GROUPS.flatMap(({ kind, canRank, title }) => {
    const metrics = ofKind(kind, ids, labelOf)
      .map(labelOf)
      .filter((metric) => metric.canRank === canRank);
    return metrics.length > 0 ? { kind, title, metrics } : [];
  });
}

export interface System {
  team: string;
  system: string;
}

/** A system's name is unique only within its team, so it gets the team's name too where another shares it. */
export function systemLabel({ team, system }: System, all: readonly System[]): string {
  return all.some((other) => other.system === system && other.team !== team) ? `${system} (${team})` : system;
}

/** What a chart or a table must say of itself once it has left the site. */
export interface Provenance {
  /** This names the task and the test set, and says which systems and segments were scored. */
  source: string;
  signatures: Record<string, string>;
  labelOf: LabelOf;
}

export function signaturesOf({ signatures }: Provenance, metrics: readonly string[]): Record<string, string> {
  return Object.fromEntries(Object.entries(signatures).filter(([id]) => metrics.includes(id)));
}
