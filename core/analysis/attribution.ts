/**
 * Finds the terms and the segments that a difference between two outputs, a and b, comes from. A unit's contribution is
 * what the score moves by when the two exchange that unit alone, averaged over both. For a mean, such as term accuracy
 * or CoTERM⁺, the contributions add up to the difference. For a formula such as BLEU's they come close to it.
 */
import type { Steps } from "../base/steps.ts";
import { type SegmentValue, weightedValueOf } from "../metrics/external.ts";
import { forbiddenRate } from "../metrics/forbidden-rate.ts";
import type { Metric } from "../metrics/metric.ts";
import { isDue, type Spelling } from "../metrics/outline.ts";
import { rightOrWrong } from "../metrics/renderings.ts";
import { inDocuments, type Selection, termsOf } from "../metrics/selection.ts";
import { termAccuracy } from "../metrics/term-accuracy.ts";
import { documentsIn } from "../scoring/documents.ts";
import type { Measurement } from "../scoring/measurement.ts";
import { outcomeNameOf } from "../scoring/outcome-names.ts";
import { matrixOf } from "../scoring/scorer.ts";
import { matrixOfWeighted, meanOfWeighted } from "../statistics/bootstrap.ts";
import { type Matrix, sumColumns } from "../statistics/matrix.ts";
import type { Outcome } from "../terms/outcome.ts";
import type { Corpus, OccurrenceIndex, Term } from "./corpus.ts";

const UNITS_PER_STEP = 1000;

/** Contributions are in points of the metric, as a minus b. */
interface Contributions {
  /** The contributions of `terms` are in this metric. It is term accuracy where the metric cannot be split by term. */
  termMetric: string;
  /** Each term has its places in the chosen segments alone. */
  terms: { unit: Term; contribution: number }[];
  segments: { unit: number; contribution: number }[];
}

type Pair<Value> = readonly [Value, Value];

/** Gives each unit's contribution. `sizes` has the number of rows of each unit, in order. */
function* exchange(
  { formula }: Pick<Metric, "formula">,
  [a, b]: Pair<Matrix>,
  sizes: readonly number[],
): Steps<number[]> {
  const [sumsA, sumsB] = [sumColumns(a), sumColumns(b)];
  const difference = formula(sumsA) - formula(sumsB);
  const contributions: number[] = [];
  let cell = 0;
  for (const size of sizes) {
    const gap = new Float64Array(a.width);
    for (const end = cell + size * a.width; cell < end; cell++) gap[cell % a.width] += a.cells[cell] - b.cells[cell];
    const exchanged =
      formula(sumsA.map((sum, column) => sum - gap[column])) - formula(sumsB.map((sum, column) => sum + gap[column]));
    // An exchange can leave a metric with nothing to score, which gives NaN.
    contributions.push((difference - exchanged) / 2 || 0);
    if (contributions.length % UNITS_PER_STEP === 0) yield;
  }
  return contributions;
}

/** The terms of these segments, each with the occurrences that count. */
function termsIn({ bySegment, outline }: Corpus, segments: readonly number[], counts: OutcomeRate["counts"]): Term[] {
  const terms = new Map<string, Term>();
  for (const segment of segments) {
    for (const [occurrence, { id, source }] of bySegment[segment].entries()) {
      if (!counts(outline.segments[segment].terms[occurrence])) continue;
      const term = terms.get(id) ?? { id, source, places: [] };
      term.places.push({ segment, occurrence });
      terms.set(id, term);
    }
  }
  return [...terms.values()];
}

/** A metric that is the share of some occurrences that have one outcome. Such a metric can be split by term. */
interface OutcomeRate {
  metric: Metric;
  counts(occurrence: Spelling): boolean;
  outcome: Outcome["kind"];
}

const MATCHED: OutcomeRate = { metric: termAccuracy, counts: isDue, outcome: "matched" };
const FORBIDDEN: OutcomeRate = {
  metric: forbiddenRate,
  counts: ({ forbids }) => forbids !== undefined,
  outcome: "forbidden",
};

/** Gives 1 where only a has this outcome, −1 where only b has, and otherwise 0. */
function lead([a, b]: Pair<Outcome>, outcome: Outcome["kind"]): number {
  return Number(a.kind === outcome) - Number(b.kind === outcome);
}

function outcomesAt([a, b]: Pair<Measurement>, { segment, occurrence }: OccurrenceIndex): Pair<Outcome> {
  return [a.outcomes[segment][occurrence], b.outcomes[segment][occurrence]];
}

function differ([a, b]: Pair<Outcome>): boolean {
  return outcomeNameOf(a) !== outcomeNameOf(b) || rightOrWrong(a) !== rightOrWrong(b);
}

/**
 * Turns the contributions of terms into those of segments. A term's contribution is split evenly among the occurrences
 * that the two outputs render differently, leaving out any that favour the other output.
 */
function shareOut(
  terms: Contributions["terms"],
  at: (place: OccurrenceIndex) => Pair<Outcome>,
  sign: number,
): Contributions["segments"] {
  const segments = new Map<number, number>();
  for (const { unit, contribution } of terms) {
    const differing = unit.places.filter((place) => differ(at(place)));
    const agreeing = differing.filter((place) => lead(at(place), "matched") * contribution * sign >= 0);
    const places = agreeing.length > 0 ? agreeing : differing;
    for (const { segment } of places)
      segments.set(segment, (segments.get(segment) ?? 0) + contribution / places.length);
  }
  return Array.from(segments, ([unit, contribution]) => ({ unit, contribution }));
}

/**
 * Turns the contributions of documents into those of segments. Each segment keeps what it contributes when it is
 * measured alone, and the rest of its document's contribution is split evenly among the segments that contribute.
 */
function spreadOver(
  documents: number[][],
  points: number[],
  alone: Contributions["segments"],
): Contributions["segments"] {
  const own = new Map(alone.map(({ unit, contribution }) => [unit, contribution]));
  return documents.flatMap((segments, index) => {
    const differing = segments.filter((segment) => own.get(segment));
    const sharing = differing.length > 0 ? differing : segments;
    const rest = segments.reduce((left, segment) => left - (own.get(segment) ?? 0), points[index]);
    return sharing.map((unit) => ({ unit, contribution: (own.get(unit) ?? 0) + rest / sharing.length }));
  });
}

/** Splits a metric that has a row for each segment. The terms' parts are given in `rate`, which can be split by term. */
function* bySegment(
  corpus: Corpus,
  { formula, matrices, rate }: Pick<Metric, "formula"> & { matrices: Pair<Matrix>; rate: OutcomeRate },
  [a, b]: Pair<Measurement>,
  segments: readonly number[],
): Steps<Contributions> {
  const points = yield* exchange(
    { formula },
    matrices,
    segments.map(() => 1),
  );
  const due = termsIn(corpus, segments, rate.counts);
  const occurrences = due.reduce((sum, { places }) => sum + places.length, 0);
  const leadOn = ({ places }: Term): number =>
    places.reduce((sum, place) => sum + lead(outcomesAt([a, b], place), rate.outcome), 0);
  return {
    termMetric: rate.metric.id,
    terms: due.map((term) => ({ unit: term, contribution: rate.metric.formula([leadOn(term), occurrences]) })),
    segments: segments.map((segment, index) => ({ unit: segment, contribution: points[index] })),
  };
}

/** Splits an external metric. `values` has those of every segment, for each of the two outputs. */
export function attributeExternal(
  corpus: Corpus,
  values: Pair<readonly SegmentValue[]>,
  measurements: Pair<Measurement>,
  segments: readonly number[],
): Steps<Contributions> {
  const [a, b] = values.map((own) => matrixOfWeighted(segments.map((segment) => weightedValueOf(own[segment]))));
  return bySegment(corpus, { formula: meanOfWeighted, matrices: [a, b], rate: MATCHED }, measurements, segments);
}

/** The metric must have a score for both outputs in these segments. One on whole documents needs its `joins` too. */
export function* attribute(
  corpus: Corpus,
  metric: Metric,
  [a, b]: Pair<Measurement>,
  segments: readonly number[],
): Steps<Contributions> {
  const select = ({ outcomes }: Measurement): Selection => ({ outline: corpus.outline, segments, outcomes });
  const selection = select(a);
  const first = matrixOf(metric, a, selection);
  yield;
  const second = matrixOf(metric, b, select(b));
  yield;
  if (!first || !second) throw new Error(`A measurement has no statistics for ${metric.id}.`);
  if ("joins" in metric.units) {
    const alone = yield* attribute(corpus, metric.units.joins, [a, b], segments);
    const documents = documentsIn(selection);
    const points = yield* exchange(
      metric,
      [first, second],
      documents.map(() => 1),
    );
    return { ...alone, segments: spreadOver(documents, points, alone.segments) };
  }
  const rate = metric.id === forbiddenRate.id ? FORBIDDEN : MATCHED;
  const unit = "unit" in metric.units ? metric.units.unit : "segment";
  if (unit === "segment") {
    return yield* bySegment(corpus, { formula: metric.formula, matrices: [first, second], rate }, [a, b], segments);
  }
  const at = (place: OccurrenceIndex): Pair<Outcome> => outcomesAt([a, b], place);
  const due = termsIn(corpus, segments, rate.counts);
  const sizes = termsOf(selection).map((term) => (unit === "term" ? 1 : inDocuments(term, selection).length));
  const points = yield* exchange(metric, [first, second], sizes);
  const terms = due.map((term, index) => ({ unit: term, contribution: points[index] }));
  return { termMetric: metric.id, terms, segments: shareOut(terms, at, metric.higherIsBetter ? 1 : -1) };
}

/** A smaller contribution counts as 0, since sums of equal shares can differ in their last digits. */
const ROUNDING = 1e-9;

export interface Balance {
  /** So many units raise a's score over b's, by so many points in all. */
  up: { count: number; points: number };
  /** So many lower it, and their `points` are negative. */
  down: { count: number; points: number };
}

/** Lists the `limit` units that add most to the difference, and then up to half as many that take most from it. */
export function largestContributions<Unit extends { contribution: number }>(
  units: readonly Unit[],
  limit: number,
): Balance & { items: Unit[] } {
  const withSign = (sign: number): Unit[] =>
    units
      .filter(({ contribution }) => sign * contribution > ROUNDING)
      .sort((x, y) => sign * (y.contribution - x.contribution));
  const total = (items: Unit[]): Balance["up"] => ({
    count: items.length,
    points: items.reduce((sum, { contribution }) => sum + contribution, 0),
  });
  const [raising, lowering] = [withSign(1), withSign(-1)];
  const [up, down] = [total(raising), total(lowering)];
  const [adding, taking] = up.points + down.points >= 0 ? [raising, lowering] : [lowering, raising];
  return { up, down, items: [...adding.slice(0, limit), ...taking.slice(0, Math.ceil(limit / 2))] };
}
