import type { Span } from "../base/test-set.ts";
import type { Tier } from "./form-index.ts";

interface Rendered {
  /** This key is equal for the same rendering of a term: a listed form's folded tokens, or a wrong rendering's stems. */
  rendering: string;
}

interface Matched extends Rendered {
  kind: "matched";
  tier: Tier;
  /** The accepted form that was matched, as it was listed. */
  form: string;
  preferred: boolean;
}

interface Missed<Kind> extends Rendered {
  kind: Kind;
  text: string;
}

interface Absent {
  /** A term that only forbids is `avoided` where the output has none of its forbidden forms. */
  kind: "omitted" | "unknown" | "avoided";
}

export type Found = Matched | Missed<"wrong"> | Missed<"forbidden">;

/**
 * What an output made of one occurrence. The span's offsets count in the output as it was sent, and a part of a compound
 * has the span of the whole word.
 */
export type Outcome = (Found & { span: Span }) | Absent;

/** An outcome without its span is enough for counting. */
export type BareOutcome = Found | Absent;
