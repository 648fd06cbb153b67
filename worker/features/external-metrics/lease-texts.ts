/**
 * What an external scorer is told of each segment. One command may serve a whole task, so every segment names its test
 * set, its languages and the submission's condition.
 *
 * `terms` has the annotations that the built-in metrics score. A metric with its own rule for what is due, as WMT25's
 * rate has, needs the entries that were handed out instead, and those of every condition: a system that was given no
 * terms is still scored on the proper ones.
 */
import { FEWEST_SHARED } from "../../../core/base/repeated-handouts.ts";
import type { Condition, HandoutTerm, Segment } from "../../../core/base/test-set.ts";
import { scoredOnly } from "../../../core/formats/segments/rows.ts";
import { substringFilter } from "../../../core/terms/substring-filter.ts";
import type { Lease, LeasedSegment } from "../../../schema/api/external-metrics.ts";
import type { Submission } from "../../../schema/tables/submissions.ts";
import type { TestSetRow, Version } from "../../../schema/tables/test-sets.ts";
import { loadLines } from "../../model/output-files.ts";
import type { Services } from "../../model/services.ts";
import { loadConditions, loadSource, streamSegments } from "../../model/test-set-files.ts";
import { directionOf } from "../../model/tracks.ts";

/** Gives a condition's entries for each scored segment in turn. A glossary is narrowed, since it could be far longer. */
function handoutsOf({ handout, glossary = [] }: Condition): (segment: Segment, index: number) => HandoutTerm[] {
  const ofGlossary = glossary.length > 0 ? substringFilter(glossary) : () => [];
  let ofLongList = substringFilter([]);
  return ({ source }, index) => {
    const own = handout[index];
    if (own.length < FEWEST_SHARED) return [...own, ...ofGlossary(source)];
    if (own !== handout[index - 1]) ofLongList = substringFilter(own);
    return [...ofLongList(source), ...ofGlossary(source)];
  };
}

async function loadScoredHandouts(services: Services, set: TestSetRow): Promise<Condition[]> {
  const [source, conditions] = await Promise.all([loadSource(services, set), loadConditions(services, set)]);
  return conditions.map((condition) => ({ ...condition, handout: scoredOnly(condition.handout, source) }));
}

export interface Leased {
  lease: Omit<Lease, "segments">;
  set: TestSetRow;
  version: Version;
  submission: Submission;
  condition: string;
}

/** Writes a lease as JSON, one segment at a time. The whole of a large one would not fit in an isolate. */
export async function writeLease(
  services: Services,
  { lease, set, version, submission, condition }: Leased,
): Promise<ReadableStream<Uint8Array>> {
  const conditions = (await loadScoredHandouts(services, set)).map((each) => ({ ...each, of: handoutsOf(each) }));
  const lines = await loadLines(services, submission);
  const place = { testSet: set.slug, langs: directionOf(set), condition };
  const encoder = new TextEncoder();
  async function* pieces(): AsyncGenerator<Uint8Array> {
    let index = 0;
    yield encoder.encode(`${JSON.stringify(lease).slice(0, -1)},"segments":[`);
    for await (const segment of streamSegments(services, version)) {
      const { id, doc, source, references, terms, sentences } = segment;
      const leased: LeasedSegment = {
        ...{ source, output: lines[index], reference: references.at(0), references, id, doc, terms, sentences },
        handouts: Object.fromEntries(conditions.map(({ name, of }) => [name, of(segment, index)])),
        ...place,
      };
      yield encoder.encode((index++ > 0 ? "," : "") + JSON.stringify(leased));
    }
    yield encoder.encode("]}");
  }
  const written = pieces();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await written.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async () => void (await written.return(undefined)),
  });
}
