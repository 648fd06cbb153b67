import type { Pool } from "../base/pool.ts";
import { Gaps, outcomeAt, type TermGap } from "./gaps.ts";
import { type MissContext, missContextOf } from "./miss-context.ts";
import type { Outcome } from "./outcome.ts";
import type { MatchedText, SegmentTerms } from "./segment-terms.ts";
import { spanOf } from "./stretch.ts";

export interface Judgement {
  /** Each occurrence's outcome. A miss is judged by its gap here, and `preferred` is settled later. */
  outcomes: Outcome[];
  /** What the locator needs to judge the misses again, once it has seen the whole output. */
  sentence?: MissContext;
}

/** Outcomes are kept for a whole test set, so equal spans and texts are shared through the pool. */
export function judge(terms: SegmentTerms, output: MatchedText, pool: Pool): Judgement {
  const places = new Map<number, TermGap | undefined>();
  let gaps: Gaps | undefined;
  const outcomes = output.matches.map((match, occurrence): Outcome => {
    if (match) {
      return {
        kind: "matched",
        tier: match.tier,
        form: pool.text(match.form.text),
        preferred: false,
        rendering: pool.text(match.form.key),
        span: pool.span(spanOf(match, output.tokens)),
      };
    }
    const use = output.forbidden?.[occurrence];
    if (use) {
      const span = pool.span(spanOf(use, output.tokens));
      const text = pool.text(output.text.slice(...span));
      return { kind: "forbidden", text, rendering: pool.text(use.form.key), span };
    }
    if (terms.dues[occurrence].forms.length === 0) return { kind: "avoided" };
    gaps ??= new Gaps(terms, output);
    places.set(occurrence, gaps.placeOf(occurrence));
    const miss = outcomeAt(places.get(occurrence), output);
    if (miss.kind !== "wrong") return miss;
    return {
      kind: "wrong",
      text: pool.text(miss.text),
      rendering: pool.text(miss.rendering),
      span: pool.span(miss.span),
    };
  });
  return { outcomes, sentence: missContextOf(terms, output, places) };
}
