/** Reads a decision from a card's form, both in the browser and on the server. */
import { CANDIDATE_VERDICTS, type CandidateVerdict } from "../../../../core/term-banks/bank.ts";
import type { Decision } from "../../../../worker/api-types.ts";

export const VERDICTS: Record<CandidateVerdict, { label: string; key: string }> = {
  term: { label: "Term", key: "t" },
  general: { label: "General language", key: "g" },
  wrong: { label: "Wrong", key: "w" },
};

/** This hidden field holds the decision that the server last confirmed for a card. */
export const SAVED_DECISION = "_decision";

export const WORDINGS = ["source", "target", "synonymOf"] as const;

/** Gives nothing if the hidden field is missing or broken. The API checks what is in it. */
export function savedDecisionIn(field: (name: string) => string): Decision | undefined {
  try {
    return JSON.parse(field(SAVED_DECISION));
  } catch {
    return undefined;
  }
}

/**
 * Lays the reviewer's edits over the decision that is saved now. An edit is a field that differs from what they were
 * shown.
 */
export function withEdits(present: Decision, field: (name: string) => string): Decision {
  const shown = savedDecisionIn(field) ?? present;
  const edits = WORDINGS.filter((name) => field(name) !== (shown[name] ?? "")).map((name) => [name, field(name)]);
  const preferred = field("preferred") !== "";
  return { ...present, ...Object.fromEntries(edits), ...(preferred !== Boolean(shown.preferred) && { preferred }) };
}

/** If `chosen` is no verdict, the decision is cleared along with its edits. */
export function decisionIn(field: (name: string) => string, chosen: string): Decision {
  const verdict = CANDIDATE_VERDICTS.find((name) => name === chosen);
  if (!verdict) return { verdict: null };
  const [source, target, synonymOf] = WORDINGS.map(field);
  return { verdict, source, target, synonymOf, preferred: field("preferred") !== "" };
}
