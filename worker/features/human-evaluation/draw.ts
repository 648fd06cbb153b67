/** Draws a campaign's sample from the stored outputs of a board. core/human-evaluation/sampling.ts makes the choice. */
import type { Corpus, JudgedOutput } from "../../../core/analysis/corpus.ts";
import { markSegments } from "../../../core/analysis/marked-segment.ts";
import { conceal } from "../../../core/human-evaluation/conceal.ts";
import { createItems, shuffled } from "../../../core/human-evaluation/items.ts";
import { isDocument } from "../../../core/human-evaluation/passages.ts";
import type { Sample, SampledSegment } from "../../../core/human-evaluation/sample.ts";
import {
  type Excerpt,
  outputAt,
  Sampler,
  type SamplingPlan,
  segmentAt,
  withDueTermsOnly,
} from "../../../core/human-evaluation/sampling.ts";
import { rightOrWrong } from "../../../core/metrics/renderings.ts";
import { unpackOutcomes } from "../../../core/scoring/packed-outcomes.ts";
import { matchersFor } from "../../../core/terms/matcher.ts";
import { loadLines } from "../../model/output-files.ts";
import type { Services } from "../../model/services.ts";
import { findSubmission } from "../../model/submissions.ts";
import { ApiError, notFound } from "../../platform/errors.ts";
import { driveRead } from "../../platform/pacing.ts";
import { ALL_OUTCOMES, loadOutcomes, visitOutcomes } from "../analysis/outcomes.ts";
import type { StoredEntry } from "../boards/snapshot.ts";

/** These limits keep a campaign within an isolate's memory, since its sample and its judgements are read whole. */
const MOST_CHARACTERS = 2_000_000;
const MOST_JUDGEMENTS = 30_000;

/** Comparisons pass over some segments, so this many are looked at for each that is wanted. */
const CANDIDATES = 20;

interface Plan extends SamplingPlan {
  wholeDocuments: boolean;
}

function requireAtMost(most: number, amount: number, things: string): void {
  if (amount <= most) return;
  const limit = `A campaign may have at most ${most.toLocaleString("en")} ${things}, and this one would have more.`;
  throw new ApiError(422, "campaign_too_large", `${limit} Choose fewer segments or systems.`);
}

/** The segments in which two systems render some occurrence differently, or only one of them renders it. */
async function differingSegments(services: Services, entries: StoredEntry[]): Promise<number[]> {
  const differing = new Set<number>();
  let first: string[] | undefined;
  await visitOutcomes(services, entries, ALL_OUTCOMES, function* (outcomes) {
    const renderings = unpackOutcomes(outcomes).map((ofSegment) => JSON.stringify(ofSegment.map(rightOrWrong)));
    first ??= renderings;
    for (const [segment, rendered] of renderings.entries()) if (rendered !== first[segment]) differing.add(segment);
    yield;
  });
  if (differing.size > 0) return [...differing].sort((a, b) => a - b);
  throw new ApiError(422, "nothing_to_rate", "These systems differ on no term. Sample at random, or add a system.");
}

async function loadOutput(services: Services, { submission, results }: StoredEntry): Promise<JudgedOutput> {
  const found = await findSubmission(services.db, submission);
  if (!found) throw notFound(`submission "${submission}"`);
  const [lines, outcomes] = await Promise.all([
    loadLines(services, found.submission),
    loadOutcomes(services, results[0]),
  ]);
  return { lines, outcomes };
}

async function prepareSampler(
  services: Services,
  corpus: Corpus,
  entries: StoredEntry[],
  plan: Plan,
): Promise<Sampler> {
  const { segments } = corpus.testSet;
  const pool = plan.sampling === "random" ? [...segments.keys()] : await differingSegments(services, entries);
  const most = plan.segments * (plan.protocol === "comparison" ? CANDIDATES : 1);
  const candidates = shuffled(pool, plan.seed, "sample").slice(0, most);
  const documents = plan.wholeDocuments ? [] : candidates.filter((index) => isDocument(segments[index]));
  const sampler = new Sampler(candidates, await driveRead(markSegments(corpus, documents, [])), plan);
  if (plan.protocol === "scores" && plan.sampling === "random") return sampler;
  for (const entry of entries) await driveRead(sampler.add(await loadOutput(services, entry)));
  return sampler;
}

/** Holds one whole output at a time, since those of many systems would not fit in an isolate. */
async function copyTexts(
  services: Services,
  corpus: Corpus,
  entries: StoredEntry[],
  excerpts: Excerpt[],
): Promise<SampledSegment[]> {
  const unmarked = excerpts.flatMap(({ segment, part }) => (part ? [] : segment));
  const whole = await driveRead(markSegments(corpus, unmarked, []));
  const segments = excerpts.map((excerpt) =>
    segmentAt(excerpt, excerpt.part?.document ?? whole[unmarked.indexOf(excerpt.segment)]),
  );
  for (const entry of entries) {
    const output = await loadOutput(services, entry);
    for (const [index, excerpt] of excerpts.entries()) segments[index].outputs.push(outputAt(excerpt, output));
    const texts = segments.flatMap(({ source, references, outputs }) => [source, ...references, ...outputs]);
    const characters = texts.reduce((sum, { text }) => sum + text.length, 0);
    requireAtMost(MOST_CHARACTERS, characters, "characters of text");
  }
  return segments;
}

function requireComparable(sampler: Sampler, { testSet }: Corpus, entries: StoredEntry[], plan: Plan): void {
  const beyond = sampler.incomparableSystems((segment) => testSet.segments[segment].terms.length > 0);
  if (beyond.length === 0) return;
  const names = beyond.map((system) => `"${entries[system].system}"`).join(", ");
  const cause = `In nearly every segment, some term cannot be found in the output of ${names}, and so cannot be concealed.`;
  const first = plan.wholeDocuments
    ? "Rate passages, not whole documents"
    : `Leave ${beyond.length === 1 ? "it" : "them"} out`;
  const cure = `${first}, or ask for scores in place of comparisons.`;
  throw new ApiError(422, "cannot_conceal", `${cause} ${cure}`);
}

export async function drawSample(
  services: Services,
  corpus: Corpus,
  entries: StoredEntry[],
  plan: Plan,
): Promise<Sample> {
  const { testSet, languages, settings } = corpus;
  const sampler = await prepareSampler(services, corpus, entries, plan);
  if (plan.protocol !== "scores") requireComparable(sampler, corpus, entries, plan);
  const { excerpts, uncompared } = sampler.choose();
  const copied = await copyTexts(services, corpus, entries, excerpts);
  if (plan.protocol !== "scores") {
    const matchers = matchersFor(languages, settings.matching);
    for (const [index, { segment, unconcealable }] of excerpts.entries()) {
      const sampled = copied[index];
      if (unconcealable.length > 0) sampled.uncompared = true;
      else sampled.concealed = await driveRead(conceal(testSet.segments[segment], sampled.outputs, matchers));
    }
  }
  const segments = copied.map(withDueTermsOnly);
  const systems = entries.map(({ submission, team, system }) => ({ submission, team, system }));
  const items = createItems(segments, systems, plan);
  requireAtMost(MOST_JUDGEMENTS, items.length * plan.ratersPerItem, "judgements");
  if (items.length > 0) return { systems, segments, items, uncompared };
  const cause =
    segments.length > 0
      ? "With their terms concealed, these systems wrote the same in every sampled segment. Choose more segments"
      : "In every segment, some system has a term that cannot be found, and so cannot be concealed. Choose fewer systems";
  throw new ApiError(422, "nothing_to_rate", `${cause}, or another protocol.`);
}
