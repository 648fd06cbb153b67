import { inDisplayOrder } from "../../../../core/reports/labels.ts";
import type { Attribution } from "../../../../worker/api-types.ts";
import type { Column, DataTable } from "../../ui/downloads/data-table.ts";
import { listRenderings } from "../analysis/tables.ts";
import { decimalsOf, type Pair } from "./pair.ts";

const CONTRIBUTION: Column = { id: "contribution", title: "Contribution", decimals: 2 };

function sideColumns({ sides }: Pair, decimals?: number): Column[] {
  return sides.map(({ name }, index) => ({ id: "ab"[index], title: name, decimals }));
}

function table(
  { sides: [a, b] }: Pair,
  subject: string,
  metrics: string[],
  content: Pick<DataTable, "id" | "columns" | "rows">,
): DataTable {
  const scope = a.scope === "live" ? ", without the held-out segments" : "";
  return {
    ...content,
    caption: `${subject}: ${a.name} (a) minus ${b.name} (b), on version ${a.version} of the test set${scope}.`,
    signatures: Object.fromEntries(metrics.map((id) => [id, a.signatures[id]])),
  };
}

function attributionTables(pair: Pair, { metric, termMetric, terms, segments }: Attribution): DataTable[] {
  return [
    table(pair, `Terms behind the difference in ${pair.labelOf(termMetric).name}`, [termMetric], {
      id: "terms",
      columns: [
        { id: "term", title: "Term" },
        { id: "occurrences", title: "Occurrences" },
        ...sideColumns(pair),
        CONTRIBUTION,
      ],
      rows: terms.items.map(({ source, occurrences, a, b, contribution }) => ({
        term: source,
        occurrences,
        a: listRenderings(a),
        b: listRenderings(b),
        contribution,
      })),
    }),
    table(pair, `Segments behind the difference in ${pair.labelOf(metric).name}`, [metric], {
      id: "segments",
      columns: [
        { id: "number", title: "Segment" },
        { id: "doc" },
        { id: "source" },
        { id: "reference" },
        ...sideColumns(pair),
        CONTRIBUTION,
      ],
      rows: segments.items.map(({ segment: { number, doc, source, references, outputs }, contribution }) => ({
        number,
        doc,
        source: source.text,
        reference: references[0].text,
        a: outputs[0].text,
        b: outputs[1].text,
        contribution,
      })),
    }),
  ];
}

export function pairTables(pair: Pair): DataTable[] {
  const { comparison, attribution } = pair;
  const metrics = inDisplayOrder(Object.keys(comparison.metrics));
  const decimals = Math.max(2, ...metrics.map((id) => decimalsOf(pair, id)));
  const differences = table(pair, "Differences, with p-values from a paired bootstrap", metrics, {
    id: "differences",
    columns: [
      { id: "metric" },
      { id: "name", title: "Metric" },
      ...sideColumns(pair, decimals),
      { id: "difference", title: "Difference", decimals },
      { id: "p", title: "p", decimals: 3 },
      { id: "significant", title: "Significant" },
    ],
    rows: metrics.map((id) => ({ metric: id, name: pair.labelOf(id).name, ...comparison.metrics[id] })),
  });
  return [differences, ...(attribution ? attributionTables(pair, attribution) : [])];
}
