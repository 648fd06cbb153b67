/** Puts the texts to the evidence on one output, which names its segments and matches by their indices. */
import { excerpt, type MarkedSegment, markSegments, opening } from "../../../core/analysis/marked-segment.ts";
import { createStreamingScorer } from "../../../core/scoring/scorer.ts";
import type { EvidenceView } from "../../../schema/api/flags.ts";
import { standingFlags } from "../../model/flags.ts";
import { loadLines } from "../../model/output-files.ts";
import { requireResult } from "../../model/results.ts";
import type { Services } from "../../model/services.ts";
import type { LoadedSubmission } from "../../model/submissions.ts";
import { driveRead } from "../../platform/pacing.ts";
import { withCorpus } from "../analysis/corpus.ts";
import { loadHeader } from "../analysis/outcomes.ts";

const MATCHES = 5;
const SEGMENTS_PER_SIGN = 3;

export function viewEvidence(services: Services, found: LoadedSubmission, limit = MATCHES): Promise<EvidenceView> {
  const { submission, set } = found;
  const { version, folder, summary } = requireResult(found);
  return withCorpus(services, set, version, async (corpus) => {
    const [lines, measurement] = await Promise.all([loadLines(services, submission), loadHeader(services, folder)]);
    const { outline, languages, settings } = corpus;
    const scorer = createStreamingScorer({ outline, languages, settings }, { metrics: [], explainable: true });
    const evidence = scorer.evidence(measurement);
    const signs = evidence.signs.map((sign) => ({
      ...sign,
      segments: sign.isMet ? sign.segments.slice(0, SEGMENTS_PER_SIGN) : [],
    }));
    const doubtful = evidence.doubtful.slice(0, limit);

    const shown = [
      ...new Set([...signs.flatMap(({ segments }) => segments), ...doubtful.map(({ segment }) => segment)]),
    ];
    const marked = await driveRead(markSegments(corpus, shown, [{ lines, outcomes: measurement.outcomes }]));
    const markedAt = (segment: number): MarkedSegment => marked[shown.indexOf(segment)];
    return {
      submission: submission.id,
      version,
      flags: standingFlags(summary.final.warnings, submission),
      signs: signs.map(({ flag, name, finding, isMet, segments }) => ({
        ...{ flag, name, finding, isMet },
        segments: segments.map((segment) => opening(markedAt(segment))),
      })),
      doubtful: doubtful.map(({ segment, occurrence, doubt, reasons }) => ({
        doubt,
        reasons,
        segment: excerpt(markedAt(segment), occurrence),
      })),
    };
  });
}
