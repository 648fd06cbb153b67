/** The word forms of a term, for its view, and the trial of a sentence against it. */
import { type Corpus, findTerm, type Term } from "../../../core/analysis/corpus.ts";
import { type LooseMatch, looseMatchesOf, MatchedWordsTally, trySentence } from "../../../core/analysis/word-forms.ts";
import { matcherSettings } from "../../../core/metrics/term-metric.ts";
import type { Outcome } from "../../../core/terms/outcome.ts";
import type { TermView, Trial } from "../../../schema/api/analysis.ts";
import { submissions } from "../../../schema/tables/submissions.ts";
import { loadLines } from "../../model/output-files.ts";
import type { Services } from "../../model/services.ts";
import { among } from "../../platform/database.ts";
import { notFound } from "../../platform/errors.ts";
import { withCorpus } from "./corpus.ts";
import { type BoardOutputs, MOST_SYSTEMS } from "./outcomes.ts";
import { viewTermName } from "./view.ts";

export function requireTermIn(corpus: Corpus, name: string): Term {
  const term = findTerm(corpus, name);
  if (!term) throw notFound("such term in this test set");
  return term;
}

/** A closed test set keeps its outcomes when the matcher changes. */
export function isByPresentMatcher(corpus: Corpus, { signatures }: BoardOutputs["facts"]): boolean {
  const { stem, matcher } = matcherSettings(corpus);
  return signatures.term_accuracy?.includes(`|stem:${stem}|matcher:${matcher}|`) ?? true;
}

const MOST_MATCHED_WORDS = 200;
const MOST_TEXTS = 100;
/** On the largest board, the outcomes leave subrequests for this many texts. */
const FEWEST_TEXTS = 10;

/** An outcome has only the place of its words, so this notes the places, and then reads the outputs that have any. */
export class MatchedWordsReader {
  readonly #bySubmission = new Map<string, LooseMatch[]>();
  readonly #term: Term;
  readonly #room: number;
  #unread = 0;

  constructor(term: Term, systems: number) {
    this.#term = term;
    this.#room = Math.min(MOST_TEXTS, FEWEST_TEXTS + MOST_SYSTEMS - systems);
  }

  note(submission: string, outcomes: Outcome[][]): void {
    const matches = looseMatchesOf(this.#term, outcomes);
    if (matches.length === 0) return;
    if (this.#bySubmission.size < this.#room) this.#bySubmission.set(submission, matches);
    else this.#unread++;
  }

  async read(services: Services, { testSet }: Corpus): Promise<TermView["matched"]> {
    const { id, folder } = submissions;
    const ids = [...this.#bySubmission.keys()];
    const rows = ids.length > 0 ? await services.db.select({ id, folder }).from(submissions).where(among(id, ids)) : [];
    const tally = new MatchedWordsTally(testSet.langs.target);
    for (const row of rows.toSorted((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))) {
      tally.add(this.#bySubmission.get(row.id) ?? [], await loadLines(services, row));
    }
    const all = tally.list();
    return { total: all.length, items: all.slice(0, MOST_MATCHED_WORDS), leftOut: this.#unread };
  }
}

/** Tries a sentence on the version that the board shows. */
export function tryTerm(services: Services, board: BoardOutputs, name: string, sentence: string): Promise<Trial> {
  const { set, version } = board;
  return withCorpus(services, set, version, async (corpus) => {
    const term = requireTermIn(corpus, name);
    return {
      ...viewTermName(term),
      version,
      matching: corpus.settings.matching,
      byPresentMatcher: isByPresentMatcher(corpus, board.facts),
      sentence,
      results: trySentence(corpus, term, sentence),
    };
  });
}
