import { CANDIDATE_VERDICTS, type CandidateVerdict } from "../../../../core/termbank/decision.ts";
import type { Decision } from "../../../../worker/api-types.ts";

export const VERDICTS: Record<CandidateVerdict, { label: string; key: string }> = {
  term: { label: "Term", key: "t" },
  general: { label: "General language", key: "g" },
  wrong: { label: "Wrong", key: "w" },
};

/** A card's form as a decision, for the page's script and for a post without it. No verdict clears the edits too. */
export function decisionIn(field: (name: string) => string, chosen: string): Decision {
  const verdict = CANDIDATE_VERDICTS.find((name) => name === chosen);
  if (!verdict) return { verdict: null };
  const [source, target, synonymOf] = ["source", "target", "synonymOf"].map(field);
  return { verdict, source, target, synonymOf, preferred: field("preferred") !== "" };
}
