import { type Corpus, findTerm, formsOf } from "../../../core/analysis/corpus.ts";
import { PooledTallies } from "../../../core/analysis/pooled-tallies.ts";
import { Tally } from "../../../core/scoring/tally.ts";
import { hardestFirst } from "../../../core/scoring/verdict.ts";
import type { TermView } from "../../../schema/api/analysis.ts";
import type { Services } from "../../model/services.ts";
import { notFound } from "../../platform/errors.ts";
import { driveRead } from "../../platform/pacing.ts";
import { loadExamples, wantedExamples } from "./examples.ts";
import { type FoldableBoard, Folds, foldOutcomes } from "./fold.ts";
import { viewTally, viewTermName } from "./view.ts";

const MOST_RENDERINGS = 100;

const views = new Folds<TermView>(3 * 1024 * 1024);

async function foldTerm(
  services: Services,
  corpus: Corpus,
  { entries, facts }: FoldableBoard,
  name: string,
): Promise<TermView> {
  const term = findTerm(corpus, name);
  if (!term) throw notFound("such term in this test set");
  const documents = [...Map.groupBy(term.places, ({ segment }) => corpus.testSet.segments[segment].doc)];
  const pool = new PooledTallies([term.places, ...documents.map(([, places]) => places)]);
  const systems: TermView["systems"] = [];
  await foldOutcomes(services, corpus, entries, function* (outcomes, { submission, team, system }) {
    yield* pool.add(outcomes);
    const own = Tally.of(term.places.map(({ segment, occurrence }) => outcomes[segment][occurrence]));
    systems.push({ submission, team, system, ...viewTally(own) });
  });
  const [all, ...byDocument] = pool.tallies;
  return {
    ...facts,
    exact: pool.exact,
    ...viewTermName(term),
    ...viewTally(all, MOST_RENDERINGS),
    forms: await driveRead(formsOf(corpus, term)),
    examples: await loadExamples(services, corpus, term, entries, wantedExamples(all, systems)),
    systems: systems.toSorted((a, b) => hardestFirst(b, a) || a.system.localeCompare(b.system, "en")),
    documents: documents
      .map(([doc, places], index) => ({ doc, occurrences: places.length, ...viewTally(byDocument[index], 3) }))
      .sort(hardestFirst),
  };
}

function narrowed(board: FoldableBoard, submission: string): FoldableBoard {
  const entries = board.entries.filter((entry) => entry.submission === submission);
  if (entries.length === 0) throw notFound("such submission on this board");
  return { ...board, entries, facts: { ...board.facts, pooled: 1, leftOut: 0 } };
}

/** What a board's systems, or one of them, made of a term. Whoever may see this may see their real names. */
export function viewTerm(
  services: Services,
  board: FoldableBoard,
  name: string,
  submission?: string,
): Promise<TermView> {
  const chosen = submission === undefined ? board : narrowed(board, submission);
  return views.get(services, chosen, [name, submission ?? ""], (corpus) => foldTerm(services, corpus, chosen, name));
}
