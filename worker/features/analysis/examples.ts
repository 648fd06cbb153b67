/** Finds segments that show a term's renderings, for the view of a term and for the list of variants. */
import type { Corpus, OccurrenceIndex, Term } from "../../../core/analysis/corpus.ts";
import { excerpt, markSegments } from "../../../core/analysis/marked-segment.ts";
import { rightOrWrong } from "../../../core/metrics/renderings.ts";
import { isMiss } from "../../../core/scoring/outcome-names.ts";
import type { Tally } from "../../../core/scoring/tally.ts";
import type { Outcome } from "../../../core/terms/outcome.ts";
import type { TermView } from "../../../schema/api/analysis.ts";
import { findOutputFiles, loadLinesAt } from "../../model/output-files.ts";
import type { Services } from "../../model/services.ts";
import { driveRead } from "../../platform/pacing.ts";
import type { StoredEntry } from "../boards/snapshot.ts";
import { loadOutcomes } from "./outcomes.ts";

/**
 * An example is wanted of `key`, which is a rendering's key or a kind of outcome. The entry at `firstOutput` has one.
 */
export interface Wanted {
  term: Term;
  key: string;
  firstOutput: number;
}

/** Asks for the commonest wrong and accepted renderings, and for the misses that have no rendering. */
export function wantedExamples(term: Term, all: Tally, systems: TermView["systems"]): Wanted[] {
  const { accepted = [], wrong = [] } = Object.groupBy(all.renderings(), ({ outcome }) =>
    isMiss(outcome) ? "wrong" : "accepted",
  );
  const unplaced = (["omitted", "unknown", "avoided"] as const)
    .map((key) => ({ key, firstOutput: systems.findIndex(({ counts }) => counts[key] > 0) }))
    .filter(({ firstOutput }) => firstOutput >= 0);
  const chosen = [...wrong.slice(0, 3), ...unplaced, ...accepted.slice(0, 2)];
  return chosen.map(({ key, firstOutput }) => ({ term, key, firstOutput }));
}

/** Finds the shortest segment in which an output has the wanted outcome. */
function placeOf({ testSet }: Corpus, { term, key }: Wanted, outcomes: Outcome[][]): OccurrenceIndex | undefined {
  const lengthAt = ({ segment }: OccurrenceIndex): number => testSet.segments[segment].source.length;
  const fitting = term.places.filter(({ segment, occurrence }) => {
    const outcome = outcomes[segment][occurrence];
    return (rightOrWrong(outcome) ?? outcome.kind) === key;
  });
  return fitting.sort((a, b) => lengthAt(a) - lengthAt(b)).at(0);
}

/** Gives a list for each of `wanted`, which has its example or is empty. Each output is read once. */
export async function loadExamples(
  services: Services,
  corpus: Corpus,
  entries: readonly StoredEntry[],
  wanted: readonly Wanted[],
): Promise<TermView["examples"][]> {
  const byEntry = Map.groupBy(wanted, ({ firstOutput }) => entries[firstOutput]);
  const files = await findOutputFiles(
    services.db,
    Array.from(byEntry.keys(), ({ submission }) => submission),
  );
  const examples = new Map<Wanted, TermView["examples"]>();
  for (const [{ submission, team, system, results }, group] of byEntry) {
    const file = files.get(submission);
    if (!file) continue;
    const outcomes = await loadOutcomes(services, results[0]);
    const found = group.flatMap((example) => {
      const place = placeOf(corpus, example, outcomes);
      return place ? { example, ...place } : [];
    });
    const segments = found.map(({ segment }) => segment);
    const lines = await loadLinesAt(services, file, segments);
    const marked = await driveRead(markSegments(corpus, segments, [{ lines, outcomes }]));
    for (const [index, { example, occurrence }] of found.entries()) {
      examples.set(example, [{ submission, team, system, segment: excerpt(marked[index], occurrence) }]);
    }
  }
  return wanted.map((example) => examples.get(example) ?? []);
}
