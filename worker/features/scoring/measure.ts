/** Streams a test set and some stored outputs through a scorer, so that no output is ever in memory whole. */
import type { Segment } from "../../../core/base/test-set.ts";
import type { Outline } from "../../../core/metrics/outline.ts";
import type { Measurement } from "../../../core/scoring/measurement.ts";
import type { StreamingScorer } from "../../../core/scoring/scorer.ts";
import type { Submission } from "../../../schema/tables/submissions.ts";
import { streamLines } from "../../model/output-files.ts";
import type { Services } from "../../model/services.ts";
import { drive } from "../../platform/pacing.ts";

/** Measurements take about 20 MB with this many segments and occurrences among them. */
const MOST_UNITS = 32_000;
/** Each output also holds a range of its file, of up to 1.5 MB with its text. */
const MOST_OUTPUTS = 8;

/** How many outputs may be measured together. They share the work on the references, which is most of it. */
export function outputsPerPass({ segments }: Outline): number {
  const units = segments.reduce((sum, { terms }) => sum + 1 + terms.length, 0);
  return Math.max(1, Math.min(MOST_OUTPUTS, Math.floor(MOST_UNITS / units)));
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
