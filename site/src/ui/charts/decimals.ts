import { scoreDecimals } from "../../../../core/reports/decimals.ts";
import type { Kind, MetricLabel } from "../../../../core/reports/labels.ts";

/** For the scores of these systems on each of the two metrics, and for the leads between them. */
export function decimalsByKind(
  systems: Record<`${Kind}Score`, number>[],
  metrics: Record<Kind, MetricLabel>,
): Record<Kind, number> {
  const of = (kind: Kind): number =>
    scoreDecimals(
      metrics[kind].id,
      systems.map((system) => system[`${kind}Score`]),
    );
  return { generic: of("generic"), term: of("term") };
}
