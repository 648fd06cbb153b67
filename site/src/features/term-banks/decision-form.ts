import { CANDIDATE_VERDICTS, type CandidateVerdict } from "../../../../core/term-banks/bank.ts";
import type { Decision } from "../../../../worker/api-types.ts";

export const VERDICTS: Record<CandidateVerdict, { label: string; key: string }> = {
  term: { label: "Term", key: "t" },
  general: { label: "General language", key: "g" },
  wrong: { label: "Wrong", key: "w" },
};

/** The hidden field with the decision that a card was drawn from, or that the server last confirmed. */
export const DRAWN = "_decision";

export const WORDINGS = ["source", "target", "synonymOf"] as const;

/** Nothing where the field is missing or broken. The API checks what is in it. */
export function drawnIn(field: (name: string) => string): Decision | undefined {
  try {
    return JSON.parse(field(DRAWN));
  } catch {
    return undefined;
  }
}

/** What the reviewer typed where that differs from what they were shown, and elsewhere what is saved now. */
export function withEdits(present: Decision, field: (name: string) => string): Decision {
  const drawn = drawnIn(field) ?? present;
  const edits = WORDINGS.filter((name) => field(name) !== (drawn[name] ?? "")).map((name) => [name, field(name)]);
  const preferred = field("preferred") !== "";
  return { ...present, ...Object.fromEntries(edits), ...(preferred !== Boolean(drawn.preferred) && { preferred }) };
}

/** A card's form as a decision, for the page's script and for a post without it. No verdict clears the edits too. */
export function decisionIn(field: (name: string) => string, chosen: string): Decision {
  const verdict = CANDIDATE_VERDICTS.find((name) => name === chosen);
  if (!verdict) return { verdict: null };
  const [source, target, synonymOf] = WORDINGS.map(field);
  return { verdict, source, target, synonymOf, preferred: field("preferred") !== "" };
}
