import type { Protocol } from "../campaigns/judgement.ts";

export const QUESTIONS = ["overall", "flexible", "rigid", "preference", "correct"] as const;

/** One thing that raters are asked. Each gives a score for every system. */
export type Question = (typeof QUESTIONS)[number];

export const ASKED: Record<Protocol, readonly Question[]> = {
  scores: ["overall", "flexible", "rigid"],
  comparison: ["preference"],
  terms: ["preference", "correct"],
};

export const QUESTION_LABELS: Record<Question, { name: string; kind: "generic" | "term"; summary: string }> = {
  overall: {
    name: "Overall quality",
    kind: "generic",
    summary: "The raters’ mean score for the whole translation, from 1 to 5.",
  },
  flexible: {
    name: "Flexible terms",
    kind: "term",
    summary: "The raters’ mean score for the terms, in any acceptable form, from 1 to 5.",
  },
  rigid: {
    name: "Rigid terms",
    kind: "term",
    summary: "The raters’ mean score for the terms, in exactly the expected form, from 1 to 5.",
  },
  preference: {
    name: "Preference",
    kind: "generic",
    summary: "The percentage of comparisons won with the terms concealed, where a tie counts as half.",
  },
  correct: {
    name: "Correct terms",
    kind: "term",
    summary: "The percentage of term occurrences that the raters found to be used correctly.",
  },
};
