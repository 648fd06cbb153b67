import type { SegmentList } from "../../../worker/api-types.ts";
import type { DataTable } from "../downloads/data-table.ts";
import { matcherSignature } from "../terms/tables.ts";
import { missesIn } from "./pieces.ts";

export function segmentsTable(list: SegmentList, system: string): DataTable {
  return {
    id: "segments",
    caption: `Segments of ${system}, page ${list.page} of ${list.pages}, on version ${list.version} of the test set.`,
    columns: [
      { id: "number", title: "Segment" },
      { id: "doc" },
      { id: "id" },
      { id: "source", title: "Source" },
      { id: "reference", title: "Reference" },
      { id: "output", title: "Output" },
      { id: "misses", title: "Missed terms" },
    ],
    rows: list.segments.map((segment) => ({
      number: segment.number,
      doc: segment.doc,
      id: segment.id,
      source: segment.source.text,
      reference: segment.references[0].text,
      output: segment.outputs[0].text,
      misses: missesIn(segment, segment.outputs[0])
        .map(({ source, outcome, text, count }) => `${source}: ${text ?? `(${outcome})`} ×${count}`)
        .join("; "),
    })),
    signatures: matcherSignature(list),
  };
}
