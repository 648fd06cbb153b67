/** The word forms of a term, for its view, and the trial of a sentence against it. */
import { type Corpus, findTerm, type Term } from "../../../core/analysis/corpus.ts";
import { type LooseMatch, looseMatchesOf, MatchedWordsTally, trySentence } from "../../../core/analysis/word-forms.ts";
import { matcherSettings } from "../../../core/metrics/term-metric.ts";
import type { Outcome } from "../../../core/terms/outcome.ts";
import type { TermView, Trial } from "../../../schema/api/analysis.ts";
import { findOutputFiles, loadLinesAt } from "../../model/output-files.ts";
import type { Services } from "../../model/services.ts";
import { notFound } from "../../platform/errors.ts";
import { withCorpus } from "./corpus.ts";
import type { BoardOutputs } from "./outcomes.ts";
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
/** The texts that are read have about this many characters in all. The source and references stand in for their length. */
const MOST_CHARACTERS = 30_000_000;

/** An outcome has only the place of its words, so this notes the places, and then reads the outputs that have any. */
export class MatchedWordsReader {
  readonly #bySubmission = new Map<string, LooseMatch[]>();
  readonly #corpus: Corpus;
  readonly #term: Term;
  readonly #room: number;
  #unread = 0;

  constructor(corpus: Corpus, term: Term) {
    this.#corpus = corpus;
    this.#term = term;
    this.#room = Math.min(MOST_TEXTS, MOST_CHARACTERS / corpus.characters);
  }

  /** `outcomes` has one for each of the term's places. */
  note(submission: string, outcomes: Outcome[]): void {
    const matches = looseMatchesOf(this.#term, outcomes);
    if (matches.length === 0) return;
    if (this.#bySubmission.size < this.#room) this.#bySubmission.set(submission, matches);
    else this.#unread++;
  }

  async read(services: Services): Promise<TermView["matched"]> {
    const files = await findOutputFiles(services.db, [...this.#bySubmission.keys()]);
    const tally = new MatchedWordsTally(this.#corpus.testSet.langs.target);
    for (const [submission, matches] of this.#bySubmission) {
      const file = files.get(submission);
      const segments = matches.map(({ segment }) => segment);
      if (file) tally.add(matches, await loadLinesAt(services, file, segments));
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
