/** Shapes the parts that the API's replies by term and by segment have in common. */
import type { Term } from "../../../core/analysis/corpus.ts";
import type { TalliedRendering, Tally } from "../../../core/scoring/tally.ts";
import type { Rendering, Tallied } from "../../../schema/api/analysis.ts";

export function viewRendering({ text, outcome, count, systems }: TalliedRendering): Rendering {
  return { text, outcome, count, systems };
}

export function viewTally(tally: Tally, mostRenderings = 5): Tallied {
  const renderings = tally.renderings().slice(0, mostRenderings).map(viewRendering);
  return { counts: tally.counts, renderings, moreRenderings: tally.size - renderings.length };
}

export function viewTermName({ id, source, places }: Term): { id: string; source: string; occurrences: number } {
  return { id, source, occurrences: places.length };
}
