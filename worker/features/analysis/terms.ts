/** The results by term: the table of all terms, and the view of one term by system and by document. */

import { type Corpus, formsOf, numbersOf, rulesOfTerm, targetsOf } from "../../../core/analysis/corpus.ts";
import { PooledTallies } from "../../../core/analysis/pooled-tallies.ts";
import { textSearch } from "../../../core/analysis/search.ts";
import { inflectionsOf, ruledOutOf } from "../../../core/analysis/word-forms.ts";
import { pageOf } from "../../../core/base/paging.ts";
import { hardestFirst, isMiss, missesOf, noCounts, OUTCOME_NAMES } from "../../../core/scoring/outcome-names.ts";
import { outcomeAt } from "../../../core/scoring/packed-outcomes.ts";
import { Tally } from "../../../core/scoring/tally.ts";
import type { TermList, TermsQuery, TermView } from "../../../schema/api/analysis.ts";
import type { Services } from "../../model/services.ts";
import { Cache } from "../../platform/cache.ts";
import { notFound } from "../../platform/errors.ts";
import { driveRead } from "../../platform/pacing.ts";
import { loadExamples, wantedExamples } from "./examples.ts";
import { ALL_OUTCOMES, type BoardOutputs, bytesOfAnalysis, cachedAnalysis, MISSES, visitOutcomes } from "./outcomes.ts";
import { viewRendering, viewTally, viewTermName } from "./view.ts";
import { isByPresentMatcher, MatchedWordsReader, requireTermIn } from "./word-forms.ts";

type Row = TermList["terms"][number];

interface AllTerms extends Pick<TermList, "terms" | "counts" | "exact" | "allTerms" | "mostMissed"> {
  /** The search also looks through these, which are the wrong renderings of each of `terms`. */
  wrongSpellings: string[][];
}

const TERMS_PER_PAGE = 50;

const ORDERS = {
  misses: (a: Row, b: Row): number => missesOf(b.counts) - missesOf(a.counts),
  occurrences: (a: Row, b: Row): number => b.occurrences - a.occurrences,
};

const tables = new Cache<AllTerms>(bytesOfAnalysis);

async function tallyAllTerms(services: Services, corpus: Corpus, { entries }: BoardOutputs): Promise<AllTerms> {
  const terms = [...corpus.terms.values()];
  const pool = new PooledTallies(terms.map(({ places }) => numbersOf(corpus, places)));
  if (terms.length > 0) await visitOutcomes(services, entries, MISSES, (misses) => pool.add(misses));
  const tallies = pool.finish();
  const counts = noCounts();
  const rows = terms.map((term, index): Row => {
    const tally = tallies[index];
    for (const name of OUTCOME_NAMES) counts[name] += tally.counts[name];
    const wrong = tally.renderings().find(({ outcome }) => isMiss(outcome));
    return {
      ...viewTermName(term),
      targets: targetsOf(corpus.testSet, term),
      ...rulesOfTerm(corpus.testSet, term),
      counts: tally.counts,
      mainWrong: wrong ? viewRendering(wrong) : null,
    };
  });
  const spellings = new Map(rows.map((row, index) => [row, tallies[index].wrongSpellings()]));
  rows.sort(hardestFirst);
  const wrongSpellings = rows.map((row) => spellings.get(row) ?? []);
  const mostMissed = rows.toSorted(ORDERS.misses).at(0) ?? null;
  return { terms: rows, wrongSpellings, allTerms: rows.length, mostMissed, counts, exact: pool.exact };
}

/** Lists the terms, with what a board's systems made of each. */
export async function listTerms(services: Services, board: BoardOutputs, query: TermsQuery): Promise<TermList> {
  const { q, order = "hardest", page, limit = TERMS_PER_PAGE } = query;
  const { wrongSpellings, ...table } = await cachedAnalysis(services, tables, board, (corpus) =>
    tallyAllTerms(services, corpus, board),
  );
  const hasText = textSearch(q);
  const found = table.terms.flatMap((row, index): Row | [] => {
    if (hasText([row.source, ...row.targets, row.mainWrong?.text ?? ""])) return row;
    const foundAs = wrongSpellings[index].find((text) => hasText([text]));
    return foundAs === undefined ? [] : { ...row, foundAs };
  });
  if (order !== "hardest") found.sort(ORDERS[order]);
  const { items, ...paged } = pageOf(found, limit, page);
  return { ...board.facts, ...table, ...paged, terms: items };
}

const MOST_RENDERINGS = 100;

const views = new Cache<TermView>(bytesOfAnalysis);

async function tallyTerm(
  services: Services,
  corpus: Corpus,
  { entries, facts }: BoardOutputs,
  name: string,
): Promise<TermView> {
  const term = requireTermIn(corpus, name);
  const documents = [...Map.groupBy(term.places, ({ segment }) => corpus.testSet.segments[segment].doc)];
  const numbers = numbersOf(corpus, term.places);
  const pools = [[numbers], documents.map(([, places]) => numbersOf(corpus, places))].map(
    (groups) => new PooledTallies(groups),
  );
  const systems: TermView["systems"] = [];
  const matched = new MatchedWordsReader(corpus, term);
  await visitOutcomes(services, entries, ALL_OUTCOMES, function* (outcomes, { submission, team, system }) {
    for (const pool of pools) yield* pool.add(outcomes);
    const own = numbers.map((number) => outcomeAt(outcomes, number));
    matched.note(submission, own);
    systems.push({ submission, team, system, ...viewTally(Tally.of(own)) });
  });
  const [[all], byDocument] = pools.map((pool) => pool.finish());
  const forms = await driveRead(formsOf(corpus, term));
  const ruledOut = ruledOutOf(corpus.testSet, term);
  return {
    ...facts,
    exact: pools.every(({ exact }) => exact),
    ...viewTermName(term),
    ...viewTally(all, MOST_RENDERINGS),
    forms,
    inflections: inflectionsOf(
      corpus,
      forms.map(({ text }) => text),
      ruledOut,
    ),
    matched: await matched.read(services),
    ...rulesOfTerm(corpus.testSet, term),
    ruledOut,
    matching: corpus.settings.matching,
    byPresentMatcher: isByPresentMatcher(corpus, facts),
    examples: (await loadExamples(services, corpus, entries, wantedExamples(term, all, systems))).flat(),
    systems: systems.toSorted((a, b) => hardestFirst(b, a) || a.system.localeCompare(b.system, "en")),
    documents: documents
      .map(([doc, places], index) => ({ doc, occurrences: places.length, ...viewTally(byDocument[index], 3) }))
      .sort(hardestFirst),
  };
}

function withOnly(board: BoardOutputs, submission: string): BoardOutputs {
  const entries = board.entries.filter((entry) => entry.submission === submission);
  if (entries.length === 0) throw notFound("such submission on this board");
  return { ...board, entries, facts: { ...board.facts, pooled: 1, leftOut: 0 } };
}

/** Tells what a board's systems, or one of them, made of a term. Whoever may see this may see their real names. */
export function viewTerm(
  services: Services,
  board: BoardOutputs,
  name: string,
  submission?: string,
): Promise<TermView> {
  const chosen = submission === undefined ? board : withOnly(board, submission);
  const key = JSON.stringify([board.key, name, submission]);
  return cachedAnalysis(services, views, { ...chosen, key }, (corpus) => tallyTerm(services, corpus, chosen, name));
}
