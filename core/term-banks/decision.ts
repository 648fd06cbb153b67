/** `general` is a right translation that is no term of the field. Only `term` counts as approved. */
export const CANDIDATE_VERDICTS = ["term", "general", "wrong"] as const;

export type CandidateVerdict = (typeof CANDIDATE_VERDICTS)[number];
