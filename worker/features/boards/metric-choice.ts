import type { Metric } from "../../../core/metrics/metric.ts";
import { findMetric, USUAL_METRICS } from "../../../core/metrics/registry.ts";
import { inScope } from "../../../schema/summary.ts";
import { ApiError } from "../../platform/http/problems.ts";
import { descriptionsOf, metricsOf } from "./snapshot.ts";
import type { Viewing } from "./viewing.ts";

/** A built-in metric, or one of the board's own. */
function metricNamed({ snapshot }: Viewing, id: string): Pick<Metric, "kind" | "higherIsBetter"> | undefined {
  return findMetric(id) ?? descriptionsOf(snapshot).find((description) => description.id === id);
}

function requireKnown(viewing: Viewing, field: string, id: string): void {
  if (metricNamed(viewing, id) || Object.hasOwn(viewing.snapshot.absent, id)) return;
  throw new ApiError(400, "invalid_request", `${field}: Use one of ${metricsOf(viewing.snapshot).join(", ")}.`);
}

/** The metric that was asked for, or else the first of the defaults that the board has. */
export function chooseMetric(viewing: Viewing, asked: string | undefined, defaults: string[]): string {
  const { snapshot, sight } = viewing;
  if (asked && metricsOf(snapshot).includes(asked)) return asked;
  if (asked) requireKnown(viewing, "metric", asked);
  // The holdout can leave the live segments without a term.
  const metric = asked ? undefined : defaults.find((id) => id in inScope(snapshot.references, sight.scope));
  if (metric) return metric;
  const missing = asked ?? defaults[0];
  throw new ApiError(422, "metric_absent", `This board has no ${missing}. ${snapshot.absent[missing] ?? ""}`.trim());
}

/** The metric that was asked for, or else the official one if it is of this kind, or else the usual one. */
export function chooseOfKind(viewing: Viewing, kind: Metric["kind"], asked: string | undefined): string {
  if (asked) requireKnown(viewing, kind, asked);
  if (asked && metricNamed(viewing, asked)?.kind !== kind) {
    throw new ApiError(400, "invalid_request", `${kind}: ${asked} is not a ${kind} metric.`);
  }
  const defaults = [viewing.taskMetric, USUAL_METRICS[kind]].filter((id) => findMetric(id)?.kind === kind);
  return chooseMetric(viewing, asked, defaults);
}

export function hasTerms({ snapshot, sight }: Viewing): boolean {
  return USUAL_METRICS.term in inScope(snapshot.references, sight.scope);
}

/** Turns a score into a merit, which is better when it is higher. */
export function signOf(viewing: Viewing, metric: string): number {
  return metricNamed(viewing, metric)?.higherIsBetter ? 1 : -1;
}
