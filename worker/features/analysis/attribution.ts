import { attribute, attributeExternal, largestContributions } from "../../../core/analysis/attribution.ts";
import { segmentsPerPage, type Term } from "../../../core/analysis/corpus.ts";
import { markSegments } from "../../../core/analysis/marked-segment.ts";
import { countOf, type SegmentValue } from "../../../core/metrics/external.ts";
import { findMetric } from "../../../core/metrics/registry.ts";
import type { Measurement } from "../../../core/scoring/measurement.ts";
import { Tally } from "../../../core/scoring/tally.ts";
import type { Attribution, AttributionQuery, Tallied } from "../../../schema/api/analysis.ts";
import { inScope } from "../../../schema/tables/summary.ts";
import type { TestSetRow } from "../../../schema/tables/test-sets.ts";
import { drawHoldout } from "../../model/holdout.ts";
import { loadLinesAt } from "../../model/output-files.ts";
import type { Visibility } from "../../model/policy.ts";
import { requireScoredSubmission } from "../../model/results.ts";
import type { Services } from "../../model/services.ts";
import { versionInVisit } from "../../model/visit.ts";
import { ApiError } from "../../platform/errors.ts";
import { driveRead } from "../../platform/pacing.ts";
import { loadMetricValues, signaturesOf, valuesAt } from "../external-metrics/values.ts";
import { withCorpus } from "./corpus.ts";
import { loadMeasurement } from "./outcomes.ts";
import { viewTally, viewTermName } from "./view.ts";

const DEFAULT_LIMIT = 10;

function tallyOf({ places }: Term, { outcomes }: Measurement): Tallied {
  return viewTally(Tally.of(places.map(({ segment, occurrence }) => outcomes[segment][occurrence])));
}

/** Finds the terms and the segments behind the difference between two submissions, in the scope of their scores. */
export async function viewAttribution(
  services: Services,
  set: TestSetRow,
  visibility: Visibility,
  query: AttributionQuery,
): Promise<Attribution> {
  const [a, b] = await Promise.all(
    [query.a, query.b].map((id) => requireScoredSubmission(services, set, visibility, id)),
  );
  const { edition, version } = a;
  if (edition.id !== b.edition.id) {
    throw new ApiError(409, "rescoring", "One of these two boards is still being re-scored. Try again shortly.");
  }
  const { metric: id } = query;
  const metric = findMetric(id);
  const [external] = await Promise.all([
    loadMetricValues(services, { set, edition, submissions: [query.a, query.b] }),
    // The corpus will need this row, which can go in the same call to D1.
    versionInVisit(services, set.id, version),
  ]);
  if (!metric && !external.some((each) => each.metric.slug === id)) {
    const ids = [...Object.keys(edition.signatures), ...external.map((each) => each.metric.slug)];
    throw new ApiError(400, "invalid_request", `metric: Use one of ${ids.join(", ")}.`);
  }
  const absent = (): ApiError =>
    new ApiError(422, "metric_absent", `These two do not both have ${id}. ${edition.absent[id] ?? ""}`.trim());
  if (metric && [a, b].some(({ summary }) => !(id in inScope(summary, visibility.scope).scores))) throw absent();
  const values = [valuesAt(external, 0), valuesAt(external, 1)];
  const scope = a.summary.live ? visibility.scope : "final";
  const { limit = DEFAULT_LIMIT } = query;

  return withCorpus(services, set, version, async (corpus) => {
    const { segments: all } = corpus.testSet;
    const heldOut = await drawHoldout(all, set.holdoutSeed, scope === "live" ? edition.holdout : 0);
    // Load one after the other, since each is whole in memory until its metric is taken from it.
    const first = await loadMeasurement(services, a.folder, id);
    const second = await loadMeasurement(services, b.folder, id);
    const counted = [...all.keys()].filter((index) => !heldOut.has(index));
    const [ofA, ofB] = values.map((byMetric) => byMetric.get(id) ?? []);
    const isScored = (own: SegmentValue[]): boolean =>
      own.length > 0 && countOf(counted.map((index) => own[index])) > 0;
    if (!metric && ![ofA, ofB].every(isScored)) throw absent();
    const contributions = await driveRead(
      metric
        ? attribute(corpus, metric, [first, second], counted)
        : attributeExternal(corpus, [ofA, ofB], [first, second], counted),
    );
    const terms = largestContributions(contributions.terms, limit);
    const segments = largestContributions(contributions.segments, segmentsPerPage(corpus, limit));
    const shown = segments.items.map(({ unit }) => unit);
    const outputs = [
      { lines: await loadLinesAt(services, a.submission, shown), outcomes: first.outcomes, values: values[0] },
      { lines: await loadLinesAt(services, b.submission, shown), outcomes: second.outcomes, values: values[1] },
    ];
    const marked = await driveRead(markSegments(corpus, shown, outputs));
    return {
      version,
      signatures: { ...edition.signatures, ...signaturesOf(external) },
      metric: id,
      scope,
      termMetric: contributions.termMetric,
      terms: {
        ...terms,
        items: terms.items.map(({ unit, contribution }) => ({
          ...viewTermName(unit),
          contribution,
          a: tallyOf(unit, first),
          b: tallyOf(unit, second),
        })),
      },
      segments: {
        ...segments,
        items: segments.items.map(({ contribution }, index) => ({ contribution, segment: marked[index] })),
      },
    };
  });
}
