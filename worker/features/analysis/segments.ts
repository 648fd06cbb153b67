import { findTerm, segmentsPerPage } from "../../../core/analysis/corpus.ts";
import { markOutputs, markSegments } from "../../../core/analysis/marked-segment.ts";
import { findSegments } from "../../../core/analysis/search.ts";
import { pageOf } from "../../../core/base/paging.ts";
import { noCounts, outcomeNameOf } from "../../../core/scoring/outcome-names.ts";
import type { SegmentList, SegmentsQuery } from "../../../schema/api/analysis.ts";
import { loadLines } from "../../model/output-files.ts";
import { requireResult } from "../../model/results.ts";
import type { Services } from "../../model/services.ts";
import type { LoadedSubmission } from "../../model/submissions.ts";
import { driveRead } from "../../platform/pacing.ts";
import { describeMetric } from "../external-metrics/declarations.ts";
import { loadMetricValues, signaturesOf, valuesAt } from "../external-metrics/values.ts";
import { withCorpus } from "./corpus.ts";
import { loadOutcomes } from "./outcomes.ts";
import { viewTermName } from "./view.ts";

const SEGMENTS_PER_PAGE = 20;
/** A caller that asks for long pages still gets no more than about this much text in one. */
const MOST_CHARACTERS = 1_500_000;
const MOST_DOCUMENTS = 500;

export function listSegments(services: Services, found: LoadedSubmission, query: SegmentsQuery): Promise<SegmentList> {
  const { edition, version, folder } = requireResult(found);
  return withCorpus(services, found.set, version, async (corpus) => {
    const [lines, outcomes, external] = await Promise.all([
      loadLines(services, found.submission),
      loadOutcomes(services, folder),
      loadMetricValues(services, { set: found.set, edition, submissions: [found.submission.id] }),
    ]);
    const output = { lines, outcomes, values: valuesAt(external, 0) };
    const term = query.term === undefined ? undefined : findTerm(corpus, query.term);
    const passing = await driveRead(findSegments(corpus, output, { ...query, term: term?.id ?? query.term }));
    const size = query.limit
      ? segmentsPerPage(corpus, query.limit, MOST_CHARACTERS)
      : segmentsPerPage(corpus, SEGMENTS_PER_PAGE);
    const { items, ...paged } = pageOf(passing, size, query.page);
    const counts = noCounts();
    for (const outcome of outcomes.flat()) counts[outcomeNameOf(outcome)]++;
    return {
      version,
      signatures: { ...edition.signatures, ...signaturesOf(external) },
      externalMetrics: external.flatMap(({ metric, values }) => (values[0] ? describeMetric(metric) : [])),
      ...paged,
      counts,
      term: term ? viewTermName(term) : null,
      documents: [...new Set(corpus.testSet.segments.map(({ doc }) => doc))].slice(0, MOST_DOCUMENTS),
      segments:
        query.marks === "output"
          ? items.map((index) => markOutputs(corpus, index, [output]))
          : await driveRead(markSegments(corpus, items, [output])),
    };
  });
}
