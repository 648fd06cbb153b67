import type { Counts } from "../../../../core/scoring/verdict.ts";
import type { SegmentList, TermList, TermView } from "../../../../worker/api-types.ts";
import { refuse } from "../../client/problem.ts";
import type { Column, DataTable } from "../../ui/downloads/data-table.ts";
import { count } from "../../ui/wording/numbers.ts";
import { missesIn } from "./pieces.ts";
import { countIn, percentIn, SHARES } from "./shares.ts";

type Tallied = Pick<TermView, "counts" | "renderings" | "moreRenderings">;

const OUTCOME_COLUMNS: Column[] = [
  ...SHARES.map(({ id, title }) => ({ id: `${id}_percent`, title: `${title} (%)`, decimals: 1 })),
  ...SHARES.map(({ id }) => ({ id })),
  { id: "preferred" },
];

function outcomeCells(counts: Counts): Record<string, number> {
  const cells = SHARES.flatMap(({ id }) => [
    [`${id}_percent`, percentIn(counts, id)],
    [id, countIn(counts, id)],
  ]);
  return { ...Object.fromEntries(cells), preferred: counts.preferred };
}

/** Term accuracy's signature names every setting that decides an outcome. */
export function matcherSignature({ signatures }: Pick<TermList, "signatures">): Record<string, string> {
  return Object.fromEntries(Object.entries(signatures).filter(([id]) => id === "term_accuracy"));
}

export function listRenderings({ renderings, moreRenderings }: Tallied): string {
  const listed = renderings.map(({ text, outcome, count: uses }) => `${text} (${outcome}, ${uses})`);
  return [...listed, ...(moreRenderings > 0 ? [`and ${moreRenderings} more`] : [])].join("; ");
}

export function basisOf({ pooled, condition, version }: TermList | TermView): string {
  return `${count(pooled, "system")}, condition ${condition}, version ${version} of the test set`;
}

export function termsTable(list: TermList): DataTable {
  return {
    id: "terms",
    caption: `Outcomes by term: ${basisOf(list)}.`,
    columns: [
      { id: "term", title: "Term" },
      { id: "targets", title: "Listed forms" },
      { id: "occurrences", title: "Occurrences" },
      ...OUTCOME_COLUMNS,
      { id: "main_wrong", title: "Main wrong rendering" },
      { id: "main_wrong_count" },
    ],
    rows: list.terms.map(({ source, targets, occurrences, counts, mainWrong }) => ({
      term: source,
      targets: targets.join(" | "),
      occurrences,
      ...outcomeCells(counts),
      main_wrong: mainWrong?.text ?? null,
      main_wrong_count: mainWrong?.count ?? null,
    })),
    signatures: matcherSignature(list),
  };
}

export function termTables(term: TermView): DataTable[] {
  const table = (id: string, subject: string, columns: Column[], rows: DataTable["rows"]): DataTable => ({
    id,
    caption: `${subject} of the term “${term.source}”: ${basisOf(term)}.`,
    columns,
    rows,
    signatures: matcherSignature(term),
  });
  const tallied = [...OUTCOME_COLUMNS, { id: "renderings", title: "Main renderings" }];
  const cells = (row: Tallied): DataTable["rows"][number] => ({
    ...outcomeCells(row.counts),
    renderings: listRenderings(row),
  });
  return [
    table(
      "systems",
      "Outcomes by system",
      [{ id: "submission" }, { id: "team" }, { id: "system", title: "System" }, ...tallied],
      term.systems.map((row) => ({ submission: row.submission, team: row.team, system: row.system, ...cells(row) })),
    ),
    table(
      "documents",
      "Outcomes by document",
      [{ id: "doc", title: "Document" }, { id: "occurrences", title: "Occurrences" }, ...tallied],
      term.documents.map((row) => ({ doc: row.doc, occurrences: row.occurrences, ...cells(row) })),
    ),
    table(
      "renderings",
      "Renderings",
      [
        { id: "text", title: "Rendering" },
        { id: "outcome", title: "Outcome" },
        { id: "count", title: "Uses" },
        { id: "systems", title: "Systems" },
      ],
      term.renderings,
    ),
  ];
}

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
