import { KINDS } from "../../../../core/reports/labels.ts";
import type { Agreement, Disagreement } from "../../../../worker/api-types.ts";
import { decimalsByKind } from "../../ui/charts/decimals.ts";
import { type Provenance, signaturesOf } from "../../ui/charts/svg-file.ts";
import type { DataTable } from "../../ui/downloads/data-table.ts";
import { matrixRows, metricsOf, namedSystems, type Reversal } from "./disagreement.ts";

export function scoresTable(disagreement: Disagreement, provenance: Provenance): DataTable {
  const { generic, term } = disagreement;
  const metrics = metricsOf(disagreement, provenance.labelOf);
  const decimals = decimalsByKind(disagreement.systems, metrics);
  return {
    id: "scores",
    caption: `${metrics.generic.name} and ${metrics.term.name}, with 95% intervals and ranks. ${provenance.source}.`,
    columns: [
      { id: "system", title: "System" },
      { id: "team" },
      { id: "submission" },
      ...Object.values(metrics).flatMap(({ id, name, kind }) => [
        { id, title: name, decimals: decimals[kind] },
        { id: `${id}_low`, title: "Low", decimals: decimals[kind] },
        { id: `${id}_high`, title: "High", decimals: decimals[kind] },
        { id: `${id}_rank`, title: "Rank" },
      ]),
      { id: "unbeaten", title: "Unbeaten" },
    ],
    rows: namedSystems(disagreement).map((system) => ({
      system: system.name,
      team: system.team,
      submission: system.submission,
      ...Object.fromEntries(
        KINDS.flatMap((kind) => [
          [disagreement[kind], system[`${kind}Score`]],
          [`${disagreement[kind]}_low`, system[`${kind}Interval`]?.[0] ?? null],
          [`${disagreement[kind]}_high`, system[`${kind}Interval`]?.[1] ?? null],
          [`${disagreement[kind]}_rank`, system[`${kind}Rank`]],
        ]),
      ),
      unbeaten: system.unbeaten,
    })),
    signatures: signaturesOf(provenance, [generic, term]),
  };
}

export function reversalsTable(disagreement: Disagreement, reversals: Reversal[], provenance: Provenance): DataTable {
  const metrics = metricsOf(disagreement, provenance.labelOf);
  const decimals = decimalsByKind(disagreement.systems, metrics);
  return {
    id: "reversals",
    caption: `Pairs of systems that ${metrics.generic.name} and ${metrics.term.name} put in opposite order. ${provenance.source}.`,
    columns: [
      ...KINDS.flatMap((kind) => [
        { id: `${kind}_winner`, title: `Better on ${metrics[kind].name}` },
        { id: `${kind}_lead`, title: "By", decimals: decimals[kind] },
      ]),
      { id: "significant", title: "Significant" },
    ],
    rows: reversals.map(({ generic, term, significant }) => ({
      generic_winner: generic.winner.name,
      generic_lead: generic.lead,
      term_winner: term.winner.name,
      term_lead: term.lead,
      significant,
    })),
    signatures: signaturesOf(provenance, [disagreement.generic, disagreement.term]),
  };
}

export function agreementTable(agreement: Agreement, provenance: Provenance): DataTable {
  const { metrics, kendallTau } = agreement;
  const order = matrixRows(agreement, provenance.labelOf).map(({ metric }) => metric);
  return {
    id: "agreement",
    caption: `Kendall’s τ-b between the rankings of each two metrics. ${provenance.source}.`,
    columns: [
      { id: "metric" },
      { id: "name", title: "Metric" },
      ...order.map(({ id }, index) => ({ id, title: String(index + 1), decimals: 2 })),
    ],
    rows: order.map(({ id, name }, index) => ({
      metric: id,
      name: `${index + 1}. ${name}`,
      ...Object.fromEntries(metrics.map((other, column) => [other, kendallTau[metrics.indexOf(id)][column]])),
    })),
    signatures: signaturesOf(provenance, metrics),
  };
}
