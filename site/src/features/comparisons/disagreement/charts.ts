import type { Agreement, Disagreement } from "../../../../../worker/api-types.ts";
import type { Chart, Picture } from "../../../ui/charts/chart.ts";
import { BREAK_KEY } from "../../../ui/charts/grid.ts";
import { drawMatrix, type MatrixRow } from "../../../ui/charts/matrix-drawing.ts";
import { drawScatter } from "../../../ui/charts/scatter-drawing.ts";
import { drawSlopes } from "../../../ui/charts/slope-drawing.ts";
import { KINDS, type Kind, type LabelOf, type MetricLabel, ofKind } from "../../../ui/wording/metrics.ts";
import { formatScore } from "../../../ui/wording/numbers.ts";
import { systemLabel } from "../../../ui/wording/systems.ts";
import { describeReversals, findWidestGap } from "./finding.ts";

export type NamedSystem = Disagreement["systems"][number] & { name: string };

export function metricsOf({ generic, term }: Disagreement, labelOf: LabelOf): Record<Kind, MetricLabel> {
  return { generic: labelOf(generic), term: labelOf(term) };
}

export function namedSystems({ systems }: Disagreement): NamedSystem[] {
  return systems.map((system) => ({ ...system, name: systemLabel(system, systems) }));
}

export function slopeChart(disagreement: Disagreement, labelOf: LabelOf): Chart {
  const { generic, term, kendallTau } = disagreement;
  const metrics = metricsOf(disagreement, labelOf);
  const featured = findWidestGap(disagreement)?.submission;
  const systems = namedSystems(disagreement).map((system) => ({ ...system, featured: system.submission === featured }));
  const description = describeReversals(disagreement);
  const tau = kendallTau === null ? "undefined" : formatScore(kendallTau);
  return {
    id: "ranks",
    title: `Ranks by ${metrics.generic.name} and by ${metrics.term.name}`,
    description,
    key: `Systems that tie share a point, and two lines that cross are a reversal. ${description} Kendall’s τ is ${tau}.`,
    metrics: [generic, term],
    draw: (size) => drawSlopes(systems, metrics, size),
  };
}

export function scatterChart(disagreement: Disagreement, labelOf: LabelOf): Chart {
  const metrics = metricsOf(disagreement, labelOf);
  const systems = namedSystems(disagreement);
  const unbeaten = systems.filter((system) => system.unbeaten).map(({ name }) => name);
  return {
    id: "scores",
    title: `${metrics.term.name} against ${metrics.generic.name}`,
    description: `Nobody beats these on both: ${unbeaten.join(", ")}.`,
    key: `Bars are 95% bootstrap intervals. Better is up and to the right. A full point is a system that no other beats on both metrics, and the dashed line joins such points. ${BREAK_KEY}`,
    metrics: [disagreement.generic, disagreement.term],
    draw: (size) => drawScatter(systems, metrics, size),
  };
}

/** Generic metrics come first, so their pairs with term metrics fill the first columns. */
export function matrixRows({ metrics, kendallTau }: Agreement, labelOf: LabelOf): MatrixRow[] {
  const order = KINDS.flatMap((kind) => ofKind(kind, metrics, labelOf));
  return order.map((id, row) => ({
    metric: labelOf(id),
    cells: order.slice(0, row).map((other) => ({
      other: labelOf(other),
      tau: kendallTau[metrics.indexOf(id)][metrics.indexOf(other)],
    })),
  }));
}

export function matrixPicture(agreement: Agreement, labelOf: LabelOf): Picture {
  return {
    id: "agreement",
    title: "Kendall’s τ between the rankings of each two metrics",
    description: "A triangular matrix, with a row and a column for each metric.",
    key: "τ-b is 1 when two metrics rank the systems alike and −1 when they rank them in opposite order. The stronger a cell’s shading, the less they agree. A dash means that τ is undefined, as when one metric ties all the systems.",
    metrics: agreement.metrics,
    draw: () => drawMatrix(matrixRows(agreement, labelOf)),
  };
}
