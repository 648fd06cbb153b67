import { type Corpus, numbersOf, targetsOf } from "../../../core/analysis/corpus.ts";
import { PooledTallies } from "../../../core/analysis/pooled-tallies.ts";
import { textSearch } from "../../../core/analysis/search.ts";
import { pageOf } from "../../../core/base/paging.ts";
import { rankCandidates, type VariantCandidate } from "../../../core/variants/candidates.ts";
import type { VariantList, VariantsQuery } from "../../../schema/api/variants.ts";
import type { Services } from "../../model/services.ts";
import { type LoadedTestSet, newestVersion } from "../../model/test-sets.ts";
import { Cache } from "../../platform/cache.ts";
import { driveRead } from "../../platform/pacing.ts";
import { loadExamples } from "../analysis/examples.ts";
import {
  ALL_OUTCOMES,
  type BoardOutputs,
  bytesOfAnalysis,
  cachedAnalysis,
  loadBoardOutputs,
  type Outputs,
  visitOutcomes,
} from "../analysis/outcomes.ts";
import { isFlaggedEntry } from "../boards/snapshot.ts";
import { requireTerm } from "./accept.ts";

/** A candidate can cost the reading of an output, for its example. */
const CANDIDATES_PER_PAGE = 20;

interface Ranked {
  candidates: VariantCandidate[];
  exact: boolean;
}

const rankings = new Cache<Ranked>(bytesOfAnalysis);
const pages = new Cache<VariantList["candidates"]>(bytesOfAnalysis);

async function rankAll(services: Services, corpus: Corpus, { entries }: Outputs): Promise<Ranked> {
  const terms = [...corpus.terms.values()];
  const pool = new PooledTallies(terms.map(({ places }) => numbersOf(corpus, places)));
  if (terms.length > 0) {
    await visitOutcomes(services, entries, ALL_OUTCOMES, (outcomes, { teamId }) => pool.add(outcomes, teamId));
  }
  const candidates = await driveRead(rankCandidates(terms, pool.finish(), corpus.languages.target));
  return { candidates, exact: pool.exact };
}

async function withExamples(
  services: Services,
  corpus: Corpus,
  { entries }: Outputs,
  candidates: VariantCandidate[],
): Promise<VariantList["candidates"]> {
  const wanted = candidates.map(({ term, key, firstOutput }) => ({
    term: requireTerm(corpus, term),
    key,
    firstOutput,
  }));
  const examples = await loadExamples(services, corpus, entries, wanted);
  return candidates.map(({ key, firstOutput, ...candidate }, index) => ({
    ...candidate,
    targets: targetsOf(corpus.testSet, wanted[index].term),
    examples: examples[index],
  }));
}

/** Lists the wrong renderings on all of a test set's boards that show its newest version. Flagged outputs have no say. */
export async function listVariants(services: Services, set: LoadedTestSet, query: VariantsQuery): Promise<VariantList> {
  const { number: version } = await newestVersion(services.db, set);
  const boards: BoardOutputs[] = [];
  for (const board of set.boards) boards.push(await loadBoardOutputs(services, set, board));
  const current = boards.filter((board) => board.version === version);
  // A tally counts a new team whenever the team changes, so each team's outputs must come together.
  const byTeam = Map.groupBy(
    current.flatMap(({ entries }) => entries).filter((entry) => !isFlaggedEntry(entry)),
    ({ teamId }) => teamId,
  );
  const all: Outputs = {
    set,
    version,
    key: [set.id, version, ...current.map(({ key }) => key)].join(),
    entries: [...byTeam.values()].flat(),
  };
  const { candidates, exact } = await cachedAnalysis(services, rankings, all, (corpus) =>
    rankAll(services, corpus, all),
  );
  const hasText = textSearch(query.q);
  const found = candidates.filter(({ source, form }) => hasText([source, form]));
  const { items, ...paged } = pageOf(found, CANDIDATES_PER_PAGE, query.page);
  const page: Outputs = { ...all, key: JSON.stringify([all.key, query.q, paged.page]) };
  return {
    version,
    behind: boards.filter((board) => !current.includes(board)).map(({ facts }) => facts.condition),
    pooled: all.entries.length,
    leftOut: current.reduce((sum, { facts }) => sum + facts.leftOut, 0),
    exact,
    teams: byTeam.size,
    ...paged,
    candidates: await cachedAnalysis(services, pages, page, (corpus) => withExamples(services, corpus, all, items)),
  };
}
