/** Streams a test set and some stored outputs through a scorer, so that no output is ever in memory whole. */
import type { Segment } from "../../../core/base/test-set.ts";
import type { Outline } from "../../../core/metrics/outline.ts";
import type { Measurement } from "../../../core/scoring/measurement.ts";
import type { StreamingScorer } from "../../../core/scoring/scorer.ts";
import { LONGEST_SENTENCE } from "../../../core/terms/miss-context.ts";
import type { Submission } from "../../../schema/tables/submissions.ts";
import { streamLines } from "../../model/output-files.ts";
import type { Services } from "../../model/services.ts";
import { drive } from "../../platform/pacing.ts";

const BYTES_PER_PASS = 32_000_000;
/** A pass over outputs of this many characters in all takes about 30 s, so a batch's passes fit in its CPU time. */
const CHARACTERS_PER_PASS = 10_000_000;

/** Estimates the memory that one output takes until its pass ends. */
function bytesPerOutput({ segments }: Outline): number {
  let [measurement, sentences, text] = [0, 0, 0];
  for (const { terms, characters } of segments) {
    measurement += 650 + 200 * terms.length;
    if (characters <= LONGEST_SENTENCE) sentences += 20 * characters;
    text += 5 * characters;
  }
  // The tokens of sentences are kept for the locator, up to a limit. Of the text, only one range of the file is held.
  return measurement + Math.min(sentences, 14_000_000) + Math.min(text, 1_500_000);
}

/** How many outputs may be measured together. They share the work on the references, which is most of it. */
export function outputsPerPass(outline: Outline): number {
  const characters = outline.segments.reduce((sum, segment) => sum + segment.characters, 0);
  const room = Math.min(BYTES_PER_PASS / bytesPerOutput(outline), CHARACTERS_PER_PASS / characters);
  return Math.max(1, Math.floor(room));
}

export async function measureOutputs(
  services: Services,
  scorer: StreamingScorer,
  segments: AsyncIterable<Segment> | Iterable<Segment>,
  outputs: readonly Pick<Submission, "folder">[],
): Promise<Measurement[]> {
  const measurer = scorer.startMeasuring(outputs.length);
  const streams = outputs.map((output) => streamLines(services, output));
  for await (const segment of segments) {
    const lines = await Promise.all(streams.map(nextLine));
    await drive(measurer.add(segment, lines));
  }
  return drive(measurer.finish());
}

async function nextLine(stream: AsyncIterator<string>): Promise<string> {
  const next = await stream.next();
  if (next.done) throw new Error("A stored output has fewer segments than its test set.");
  return next.value;
}
