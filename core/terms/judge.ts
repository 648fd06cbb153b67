import type { Pool } from "../base/pool.ts";
import { Locator } from "./locator.ts";
import type { Outcome } from "./outcome.ts";
import type { MatchedText, SegmentTerms } from "./segment-terms.ts";
import { findStranded } from "./stranded.ts";
import { spanOf } from "./stretch.ts";

/**
 * Gives the outcome of each of a segment's occurrences. `preferred` is settled later, once every reference has been
 * read. Outcomes are kept for a whole test set, so equal spans and texts are shared through the pool.
 */
export function judge(terms: SegmentTerms, output: MatchedText, pool: Pool): Outcome[] {
  const stranded = findStranded(terms, output);
  let locator: Locator | undefined;
  return output.matches.map((match, occurrence) => {
    if (match) {
      return {
        kind: "matched",
        tier: match.tier,
        form: pool.text(match.form.text),
        preferred: false,
        stranded: stranded[occurrence],
        rendering: pool.text(match.form.key),
        span: pool.span(spanOf(match, output.tokens)),
      };
    }
    locator ??= new Locator(terms, output);
    const miss = locator.locate(occurrence);
    if (miss.kind !== "wrong") return miss;
    return {
      kind: "wrong",
      text: pool.text(miss.text),
      rendering: pool.text(miss.rendering),
      span: pool.span(miss.span),
    };
  });
}
