import type { Corpus, JudgedOutput } from "../../core/analysis/corpus.ts";
import { markSegments } from "../../core/analysis/marked-segment.ts";
import { conceal } from "../../core/campaigns/conceal.ts";
import { type Design, dealItems } from "../../core/campaigns/items.ts";
import { shuffled } from "../../core/campaigns/lots.ts";
import type { Sample, SampledSegment, Sampling } from "../../core/campaigns/sample.ts";
import { rightOrWrong } from "../../core/metrics/renderings.ts";
import { matchersFor } from "../../core/terms/segment-terms.ts";
import { foldOutcomes } from "../analysis/fold.ts";
import { loadOutcomes } from "../analysis/measurements.ts";
import type { StoredEntry } from "../boards/snapshot.ts";
import { ApiError, notFound } from "../http/problems.ts";
import { driveRead } from "../pacing.ts";
import type { Services } from "../services.ts";
import { findSubmission } from "../submissions/lookup.ts";
import { loadLines } from "../submissions/outputs.ts";

/** A sample is read whole, and so are a campaign's judgements. */
const MOST_CHARACTERS = 2_000_000;
const MOST_JUDGEMENTS = 30_000;

export interface Drawing extends Design {
  sampling: Sampling;
  segments: number;
}

function requireAtMost(most: number, amount: number, things: string): void {
  if (amount <= most) return;
  const limit = `A campaign may have at most ${most.toLocaleString("en")} ${things}, and this one would have more.`;
  throw new ApiError(422, "campaign_too_large", `${limit} Choose fewer segments or systems.`);
}

/** Those in which two systems render some occurrence differently, or only one of them renders it. */
async function differingSegments(services: Services, corpus: Corpus, entries: StoredEntry[]): Promise<number[]> {
  const differing = new Set<number>();
  let first: string[] | undefined;
  await foldOutcomes(services, corpus, entries, function* (outcomes) {
    const renderings = outcomes.map((ofSegment) => JSON.stringify(ofSegment.map(rightOrWrong)));
    first ??= renderings;
    for (const [segment, rendered] of renderings.entries()) if (rendered !== first[segment]) differing.add(segment);
    yield;
  });
  if (differing.size > 0) return [...differing].sort((a, b) => a - b);
  throw new ApiError(422, "nothing_to_rate", "These systems differ on no term. Sample at random, or add a system.");
}

/** One at a time, and emptied outside the sample, since whole outputs of many systems would not fit in an isolate. */
async function loadOutputs(
  services: Services,
  corpus: Corpus,
  entries: StoredEntry[],
  drawn: number[],
): Promise<JudgedOutput[]> {
  const kept = new Set(drawn);
  const outputs: JudgedOutput[] = [];
  const given = drawn.map((index) => corpus.testSet.segments[index]);
  let characters = given.flatMap(({ source, references }) => [source, ...references]).join("").length;
  for (const { submission, results } of entries) {
    const found = await findSubmission(services.db, submission);
    if (!found) throw notFound(`submission "${submission}"`);
    const [lines, outcomes] = await Promise.all([
      loadLines(services, found.submission),
      loadOutcomes(services, results[0]),
    ]);
    characters += drawn.reduce((sum, index) => sum + lines[index].length, 0);
    requireAtMost(MOST_CHARACTERS, characters, "characters of text");
    outputs.push({
      lines: lines.map((line, index) => (kept.has(index) ? line : "")),
      outcomes: outcomes.map((ofSegment, index) => (kept.has(index) ? ofSegment : [])),
    });
  }
  return outputs;
}

export async function drawSample(
  services: Services,
  corpus: Corpus,
  entries: StoredEntry[],
  drawing: Drawing,
): Promise<Sample> {
  const { testSet, settings } = corpus;
  const pool =
    drawing.sampling === "random" ? [...testSet.segments.keys()] : await differingSegments(services, corpus, entries);
  const drawn = shuffled(pool, drawing.seed, "sample")
    .slice(0, drawing.segments)
    .sort((a, b) => a - b);
  const outputs = await loadOutputs(services, corpus, entries, drawn);
  const segments: SampledSegment[] = await driveRead(markSegments(corpus, drawn, outputs));
  if (drawing.protocol !== "scores") {
    const matchers = matchersFor(testSet.langs, settings.matching);
    for (const segment of segments) {
      segment.concealed = await driveRead(conceal(testSet.segments[segment.number - 1], segment.outputs, matchers));
    }
  }
  const systems = entries.map(({ submission, team, system }) => ({ submission, team, system }));
  const items = dealItems(segments, systems, drawing);
  requireAtMost(MOST_JUDGEMENTS, items.length * drawing.ratersPerItem, "judgements");
  if (items.length > 0) return { systems, segments, items };
  const cause = "With their terms concealed, these systems wrote the same in every sampled segment.";
  throw new ApiError(422, "nothing_to_rate", `${cause} Choose more segments, or another protocol.`);
}
