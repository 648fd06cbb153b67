import { type Corpus, targetsOf } from "../../../core/analysis/corpus.ts";
import { PooledTallies } from "../../../core/analysis/pooled-tallies.ts";
import { textSearch } from "../../../core/analysis/search.ts";
import { hardestFirst, missesOf, noCounts, VERDICTS } from "../../../core/scoring/verdict.ts";
import type { TermList, TermsQuery } from "../../../schema/api/analysis.ts";
import type { Services } from "../../model/services.ts";
import { type FoldableBoard, Folds, foldOutcomes } from "./fold.ts";
import { pageOf, viewRendering, viewTermName } from "./view.ts";

type Row = TermList["terms"][number];

interface Table extends Pick<TermList, "terms" | "counts" | "exact" | "allTerms" | "mostMissed"> {
  /** For the search: the wrong renderings of each of `terms`. */
  wrongSpellings: string[][];
}

const TERMS_PER_PAGE = 50;

const ORDERS = {
  misses: (a: Row, b: Row): number => missesOf(b.counts) - missesOf(a.counts),
  occurrences: (a: Row, b: Row): number => b.occurrences - a.occurrences,
};

const tables = new Folds<Table>(10 * 1024 * 1024);

async function foldTable(services: Services, corpus: Corpus, { entries }: FoldableBoard): Promise<Table> {
  const terms = [...corpus.terms.values()];
  const pool = new PooledTallies(terms.map(({ places }) => places));
  await foldOutcomes(services, corpus, entries, (outcomes) => pool.add(outcomes));
  const counts = noCounts();
  const rows = terms.map((term, index): Row => {
    const tally = pool.tallies[index];
    for (const verdict of VERDICTS) counts[verdict] += tally.counts[verdict];
    const wrong = tally.renderings().find(({ outcome }) => outcome === "wrong");
    return {
      ...viewTermName(term),
      targets: targetsOf(corpus.testSet, term),
      counts: tally.counts,
      mainWrong: wrong ? viewRendering(wrong) : null,
    };
  });
  const spellings = new Map(rows.map((row, index) => [row, pool.tallies[index].wrongSpellings()]));
  rows.sort(hardestFirst);
  const wrongSpellings = rows.map((row) => spellings.get(row) ?? []);
  const mostMissed = rows.toSorted(ORDERS.misses).at(0) ?? null;
  return { terms: rows, wrongSpellings, allTerms: rows.length, mostMissed, counts, exact: pool.exact };
}

/** Every term, with what a board's systems made of it. */
export async function listTerms(services: Services, board: FoldableBoard, query: TermsQuery): Promise<TermList> {
  const { q, order = "hardest", page, limit = TERMS_PER_PAGE } = query;
  const { wrongSpellings, ...table } = await tables.get(services, board, [], (corpus) =>
    foldTable(services, corpus, board),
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
