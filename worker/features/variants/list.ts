import { type Corpus, targetsOf } from "../../../core/analysis/corpus.ts";
import { PooledTallies } from "../../../core/analysis/pooled-tallies.ts";
import { textSearch } from "../../../core/analysis/search.ts";
import { rankCandidates, type VariantCandidate } from "../../../core/variants/candidates.ts";
import type { VariantList, VariantsQuery } from "../../../schema/api/variants.ts";
import type { Services } from "../../model/services.ts";
import { type LoadedTestSet, newestVersion } from "../../model/test-sets.ts";
import { Cache } from "../../platform/cache.ts";
import { driveRead } from "../../platform/pacing.ts";
import { withCorpus } from "../analysis/corpus.ts";
import { loadExamples } from "../analysis/examples.ts";
import {
  type BoardOutputs,
  bytesOfAnalysis,
  cachedAnalysis,
  loadBoardOutputs,
  type Outputs,
  visitOutcomes,
} from "../analysis/outcomes.ts";
import { pageOf } from "../analysis/view.ts";
import { isFlaggedEntry } from "../boards/snapshot.ts";
import { requireTerm } from "./accept.ts";

/** Each candidate costs a query and two reads for its example. */
const CANDIDATES_PER_PAGE = 20;

interface Ranked {
  candidates: VariantCandidate[];
  exact: boolean;
}

const rankings = new Cache<Ranked>(bytesOfAnalysis);

async function rankAll(services: Services, corpus: Corpus, { entries }: Outputs): Promise<Ranked> {
  const terms = [...corpus.terms.values()];
  const pool = new PooledTallies(terms.map(({ places }) => places));
  await visitOutcomes(services, corpus, entries, (outcomes, { teamId }) => pool.add(outcomes, teamId));
  const candidates = await driveRead(rankCandidates(terms, pool.tallies, corpus.languages.target));
  return { candidates, exact: pool.exact };
}

async function withExamples(
  services: Services,
  corpus: Corpus,
  { entries }: Outputs,
  candidates: VariantCandidate[],
): Promise<VariantList["candidates"]> {
  const rows: VariantList["candidates"] = [];
  for (const { key, firstOutput, ...candidate } of candidates) {
    const term = requireTerm(corpus, candidate.term);
    const examples = await loadExamples(services, corpus, term, entries, [{ key, firstOutput }]);
    rows.push({ ...candidate, targets: targetsOf(corpus.testSet, term), examples });
  }
  return rows;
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
  return {
    version,
    behind: boards.filter((board) => !current.includes(board)).map(({ facts }) => facts.condition),
    pooled: all.entries.length,
    leftOut: current.reduce((sum, { facts }) => sum + facts.leftOut, 0),
    exact,
    teams: byTeam.size,
    ...paged,
    candidates: await withCorpus(services, set, version, (corpus) => withExamples(services, corpus, all, items)),
  };
}
