import type { Outcome } from "./outcome.ts";
import type { MatchedText, SegmentTerms } from "./segment-terms.ts";
import { spanOf } from "./stretch.ts";

/** The outcome of each of a segment's occurrences. `preferred` is settled later, once every reference has been read. */
export function judge(_terms: SegmentTerms, output: MatchedText): Outcome[] {
  return output.matches.map((match) => {
    if (!match) return { kind: "unknown" };
    const { tier, form } = match;
    const span = spanOf(match, output.tokens);
    return { kind: "matched", tier, form: form.text, preferred: false, rendering: form.key, span };
  });
}
