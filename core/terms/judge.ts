import type { Pool } from "../base/pool.ts";
import { Locator } from "./locator.ts";
import type { Outcome } from "./outcome.ts";
import type { MatchedText, SegmentTerms } from "./segment-terms.ts";
import { findStranded } from "./stranded.ts";
import { spanOf } from "./stretch.ts";

/** The outcome of each of a segment's occurrences. `preferred` is settled later, once every reference has been read. */
export function judge(terms: SegmentTerms, output: MatchedText, functionWords: ReadonlySet<string>): Outcome[] {
  const stranded = findStranded(terms, output);
  let locator: Locator | undefined;
  return output.matches.map((match, occurrence) => {
    if (!match) {
      locator ??= new Locator(terms, output, functionWords);
      return locator.locate(occurrence);
    }
    return {
      kind: "matched",
      tier: match.tier,
      form: match.form.text,
      preferred: false,
      stranded: stranded[occurrence],
      rendering: match.form.key,
      span: spanOf(match, output.tokens),
    };
  });
}

/** Changes no value. */
export function pooled(outcomes: Outcome[], pool: Pool): Outcome[] {
  for (const outcome of outcomes) {
    if (!("span" in outcome)) continue;
    outcome.span = pool.span(outcome.span);
    outcome.rendering = pool.text(outcome.rendering);
    if (outcome.kind === "wrong") outcome.text = pool.text(outcome.text);
  }
  return outcomes;
}
