/** Finds segments that show a term's renderings, for the view of a term and for the list of variants. */
import type { Corpus, Place, Term } from "../../../core/analysis/corpus.ts";
import { excerpt, markSegments } from "../../../core/analysis/marked-segment.ts";
import { rightOrWrong } from "../../../core/metrics/renderings.ts";
import type { Tally } from "../../../core/scoring/tally.ts";
import { isMiss } from "../../../core/scoring/verdict.ts";
import type { TermView } from "../../../schema/api/analysis.ts";
import { loadLines } from "../../model/output-files.ts";
import type { Services } from "../../model/services.ts";
import { findSubmission } from "../../model/submissions.ts";
import { driveRead } from "../../platform/pacing.ts";
import type { StoredEntry } from "../boards/snapshot.ts";
import { loadOutcomes } from "./outcomes.ts";

/**
 * An example is wanted of `key`, which is a rendering's key or a kind of outcome. The entry at `firstOutput` has one.
 */
export interface Wanted {
  key: string;
  firstOutput: number;
}

/** Asks for the commonest wrong and accepted renderings, and for the misses that have no rendering. */
export function wantedExamples(all: Tally, systems: TermView["systems"]): Wanted[] {
  const { accepted = [], wrong = [] } = Object.groupBy(all.renderings(), ({ outcome }) =>
    isMiss(outcome) ? "wrong" : "accepted",
  );
  const unplaced = (["omitted", "unknown", "avoided"] as const)
    .map((key) => ({ key, firstOutput: systems.findIndex(({ counts }) => counts[key] > 0) }))
    .filter(({ firstOutput }) => firstOutput >= 0);
  return [...wrong.slice(0, 3), ...unplaced, ...accepted.slice(0, 2)];
}

/** Each example is the shortest segment in which its entry has the wanted outcome. */
export async function loadExamples(
  services: Services,
  corpus: Corpus,
  term: Term,
  entries: readonly StoredEntry[],
  wanted: readonly Wanted[],
): Promise<TermView["examples"]> {
  const lengthAt = ({ segment }: Place): number => corpus.testSet.segments[segment].source.length;
  const places = term.places.toSorted((a, b) => lengthAt(a) - lengthAt(b));
  const examples = new Map<Wanted, TermView["examples"][number]>();
  for (const [index, group] of Map.groupBy(wanted, ({ firstOutput }) => firstOutput)) {
    const { submission, team, system, results } = entries[index];
    const found = await findSubmission(services.db, submission);
    if (!found) continue;
    const [lines, outcomes] = await Promise.all([
      loadLines(services, found.submission),
      loadOutcomes(services, results[0]),
    ]);
    for (const example of group) {
      const place = places.find(({ segment, occurrence }) => {
        const outcome = outcomes[segment][occurrence];
        return (rightOrWrong(outcome) ?? outcome.kind) === example.key;
      });
      if (!place) continue;
      const [marked] = await driveRead(markSegments(corpus, [place.segment], [{ lines, outcomes }]));
      examples.set(example, { submission, team, system, segment: excerpt(marked, place.occurrence) });
    }
  }
  return wanted.flatMap((example) => examples.get(example) ?? []);
}
