/** The tables by term and by segment, for the pages and their downloads. */
import { valueColumns } from "../../../../core/reports/external-metrics.ts";
import { type CaptionedTable, type Column, fields, type Value } from "../../../../core/reports/table.ts";
import { type Counts, shareOf } from "../../../../core/scoring/outcome-names.ts";
import type { SegmentList, TermList, TermView } from "../../../../worker/api-types.ts";
import { refuse } from "../../client/problem.ts";
import { count } from "../../ui/wording/format.ts";
import { type MarkedText, missesIn } from "./pieces.ts";
import { countIn, percentIn, sharesIn } from "./shares.ts";

type Tallied = Pick<TermView, "counts" | "renderings" | "moreRenderings">;

/** OutcomeTable.astro draws the bar. A phone shows only the accepted share. */
const outcomeColumns = ({ counts: all }: { counts: Counts }): Column<{ counts: Counts }>[] => [
  { id: "bar", title: "Outcomes", class: "wide-only" },
  ...sharesIn(all).map(
    ({ id, title }): Column<{ counts: Counts }> => ({
      id: `${id}_percent`,
      title: `${title} (%)`,
      decimals: 1,
      class: id === "accepted" ? "" : "wide-only",
      cell: ({ counts }) => ({ value: percentIn(counts, id), class: countIn(counts, id) === 0 ? "muted" : "" }),
    }),
  ),
  ...sharesIn(all).map(({ id }): Column<{ counts: Counts }> => ({ id, cell: ({ counts }) => countIn(counts, id) })),
  { id: "preferred", cell: ({ counts }) => counts.preferred },
];

const OCCURRENCES: Column<{ occurrences: number }> = {
  id: "occurrences",
  title: "Occurrences",
  class: "wide-only",
  cell: ({ occurrences }) => occurrences,
};

const MAIN_RENDERINGS: Column<Tallied> = { id: "renderings", title: "Main renderings", cell: listRenderings };

/** Term accuracy's signature names every setting that decides an outcome. */
function matcherSignature({ signatures }: Pick<TermList, "signatures">): Record<string, string> {
  return Object.fromEntries(Object.entries(signatures).filter(([id]) => id === "term_accuracy"));
}

export function listRenderings({ renderings, moreRenderings }: Tallied): string {
  const listed = renderings.map(({ text, outcome, count: uses }) => `${text} (${outcome}, ${uses})`);
  return [...listed, ...(moreRenderings > 0 ? [`and ${moreRenderings} more`] : [])].join("; ");
}

/** Says, for a caption, whose outcomes were counted. */
export function describeBoard({ pooled, condition, version }: TermList | TermView): string {
  return `${count(pooled, "system")}, condition ${condition}, version ${version} of the test set`;
}

export function termsTable(list: TermList): CaptionedTable<TermList["terms"][number]> {
  return {
    id: "terms",
    forPaper: false,
    caption: `Outcomes by term: ${describeBoard(list)}.`,
    signatures: matcherSignature(list),
    rows: list.terms,
    columns: [
      { id: "term", title: "Term", cell: ({ source }) => source },
      { id: "targets", title: "Listed forms", only: ["data"], cell: ({ targets }) => targets.join(" | ") },
      OCCURRENCES,
      ...outcomeColumns(list),
      { id: "main_wrong", title: "Main wrong rendering", cell: ({ mainWrong }) => mainWrong?.text },
      { id: "main_wrong_count", cell: ({ mainWrong }) => mainWrong?.count },
    ],
  };
}

interface TermTables {
  systems: CaptionedTable<TermView["systems"][number]>;
  documents: CaptionedTable<TermView["documents"][number]>;
  renderings: CaptionedTable<TermView["renderings"][number]>;
}

export function termTables(term: TermView): TermTables {
  const captioned = (id: string, subject: string): Omit<CaptionedTable, "rows" | "columns"> => ({
    id,
    forPaper: false,
    caption: `${subject} of the term “${term.source}”: ${describeBoard(term)}.`,
    signatures: matcherSignature(term),
  });
  return {
    systems: {
      ...captioned("systems", "Outcomes by system"),
      rows: term.systems,
      columns: [
        ...fields({ submission: undefined, team: undefined }),
        { id: "system", title: "System", class: "name", cell: ({ system }) => system },
        ...outcomeColumns(term),
        MAIN_RENDERINGS,
      ],
    },
    documents: {
      ...captioned("documents", "Outcomes by document"),
      rows: term.documents,
      columns: [
        { id: "doc", title: "Document", class: "name", cell: ({ doc }) => doc },
        OCCURRENCES,
        ...outcomeColumns(term),
        MAIN_RENDERINGS,
      ],
    },
    renderings: {
      ...captioned("renderings", "Renderings"),
      rows: term.renderings,
      columns: [
        ...fields({ text: "Rendering", outcome: "Outcome", count: "Uses" }),
        {
          id: "share",
          title: "Share",
          only: ["page"],
          align: "right",
          class: "wide-only",
          cell: ({ count: uses }) => `${(100 * shareOf(uses, term.counts)).toFixed(1)}%`,
        },
        ...fields({ systems: "Systems" }),
      ],
    },
  };
}

const SEGMENTS_PER_CALL = "5000";

const SEGMENT_COLUMNS = {
  number: "Segment",
  doc: undefined,
  id: undefined,
  source: "Source",
  reference: "Reference",
  output: "Output",
  misses: "Missed terms",
};

interface SegmentRow extends Pick<MarkedText, "values"> {
  texts: Record<string, Value>;
}

function textsOf(segment: SegmentList["segments"][number]): SegmentRow["texts"] {
  return {
    number: segment.number,
    doc: segment.doc,
    id: segment.id,
    source: segment.source.text,
    reference: segment.references.at(0)?.text ?? null,
    output: segment.outputs[0].text,
    misses: missesIn(segment, segment.outputs[0])
      .map(
        ({ source, outcome, text, count }) =>
          `${source}: ${text ?? `(${outcome})`}${outcome === "forbidden" ? " (forbidden)" : ""} ×${count}`,
      )
      .join("; "),
  };
}

/**
 * Lists every segment that passes the filters of `list`. It reads them in long pages, and keeps none of their marks.
 */
export async function segmentsTable(
  list: SegmentList,
  system: string,
  readPage: (paging: { page: string; limit: string; marks: "output" }) => Promise<SegmentList>,
): Promise<CaptionedTable<SegmentRow>> {
  const rows: SegmentRow[] = [];
  for (let page = 1; rows.length < list.total; page++) {
    const { segments, version, total } = await readPage({
      page: String(page),
      limit: SEGMENTS_PER_CALL,
      marks: "output",
    });
    if (version !== list.version || total !== list.total) {
      const detail = "This submission was re-scored during the download. Try again.";
      refuse({ status: 409, code: "rescoring", title: "Conflict", detail });
    }
    rows.push(...segments.map((segment) => ({ texts: textsOf(segment), values: segment.outputs[0].values })));
  }
  return {
    id: "segments",
    forPaper: false,
    caption: `${count(rows.length, "segment")} of ${system}, on version ${list.version} of the test set.`,
    columns: [
      ...Object.entries(SEGMENT_COLUMNS).map(([id, title]) => ({
        id,
        title,
        cell: ({ texts }: SegmentRow) => texts[id],
      })),
      ...valueColumns(rows, ({ values }) => values),
    ],
    rows,
    signatures: {
      ...matcherSignature(list),
      ...Object.fromEntries(list.externalMetrics.map(({ id }) => [id, list.signatures[id]])),
    },
  };
}
