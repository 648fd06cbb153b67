import type { SegmentList } from "../../../../../worker/api-types.ts";
import { refuse } from "../../../client/problem.ts";
import type { DataTable } from "../../../ui/downloads/data-table.ts";
import { count } from "../../../ui/wording/numbers.ts";
import { matcherSignature } from "../terms/tables.ts";
import { missesIn } from "./pieces.ts";

const SEGMENTS_PER_CALL = "5000";

function rowOf(segment: SegmentList["segments"][number]): DataTable["rows"][number] {
  return {
    number: segment.number,
    doc: segment.doc,
    id: segment.id,
    source: segment.source.text,
    reference: segment.references[0].text,
    output: segment.outputs[0].text,
    misses: missesIn(segment, segment.outputs[0])
      .map(({ source, outcome, text, count }) => `${source}: ${text ?? `(${outcome})`} ×${count}`)
      .join("; "),
  };
}

/** Every segment that passes the filters of `list`. They are read in long pages, whose marks are not kept. */
export async function segmentsTable(
  list: SegmentList,
  system: string,
  readPage: (paging: { page: string; limit: string }) => Promise<SegmentList>,
): Promise<DataTable> {
  const rows: DataTable["rows"] = [];
  for (let page = 1; rows.length < list.total; page++) {
    const { segments, version, total } = await readPage({ page: String(page), limit: SEGMENTS_PER_CALL });
    if (version !== list.version || total !== list.total) {
      const detail = "This submission was re-scored during the download. Try again.";
      refuse({ status: 409, code: "rescoring", title: "Conflict", detail });
    }
    rows.push(...segments.map(rowOf));
  }
  return {
    id: "segments",
    caption: `${count(rows.length, "segment")} of ${system}, on version ${list.version} of the test set.`,
    columns: [
      { id: "number", title: "Segment" },
      { id: "doc" },
      { id: "id" },
      { id: "source", title: "Source" },
      { id: "reference", title: "Reference" },
      { id: "output", title: "Output" },
      { id: "misses", title: "Missed terms" },
    ],
    rows,
    signatures: matcherSignature(list),
  };
}
