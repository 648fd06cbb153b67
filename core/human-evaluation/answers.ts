/** The questions that raters are asked, and their judgements as numbers: the input to every result of a campaign. */
import type { Item, Judgement, Protocol, Sample } from "./sample.ts";

export const QUESTIONS = ["overall", "flexible", "rigid", "preference", "correct"] as const;

/** One thing that raters are asked. Each gives a score for every system. */
export type Question = (typeof QUESTIONS)[number];

/** The questions that each protocol asks. */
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

export interface RaterJudgement {
  /** The rater's position. */
  rater: number;
  item: number;
  value: Judgement;
}

/** A campaign with its judgements so far. */
export interface JudgedCampaign extends Sample {
  protocol: Protocol;
  seed: string;
  /** The raters' names, by position. */
  raters: string[];
  judgements: RaterJudgement[];
}

/** What one rater said to one question, as a number. */
export interface Answer {
  rater: number;
  item: Item;
  /** The question `correct` has one answer for each of the segment's occurrences. This is its index. */
  occurrence?: number;
  value: number;
}

const VOTES = { a: 1, equal: 0, b: -1 };

/** Whether a judgement says anything to a question. */
export function isAnswerTo(question: Question, judgement: Judgement): boolean {
  if (question === "preference") return judgement.kind === "comparison";
  if (question === "correct") return judgement.kind === "terms";
  return judgement.kind === "scores" && judgement[question] !== null;
}

export function answersTo(question: Question, { items, judgements }: JudgedCampaign): Answer[] {
  return judgements.flatMap(({ rater, item: id, value: judgement }): Answer[] => {
    const item = items[id];
    if (question === "preference") {
      return judgement.kind === "comparison" ? [{ rater, item, value: VOTES[judgement.better] }] : [];
    }
    if (question === "correct") {
      const checks = judgement.kind === "terms" ? judgement.correct : [];
      return checks.map((correct, occurrence) => ({ rater, item, occurrence, value: correct ? 100 : 0 }));
    }
    const value = judgement.kind === "scores" ? judgement[question] : null;
    return value === null ? [] : [{ rater, item, value }];
  });
}

/** Groups the answers that different raters gave on the same item, or on the same occurrence of it. */
export function bySubject(answers: readonly Answer[]): Answer[][] {
  return [...Map.groupBy(answers, ({ item, occurrence }) => `${item.id} ${occurrence}`).values()];
}

/**
 * The indices of the sample's segments that have a judgement. From the first judgement on, the segments without any
 * item count too, since all systems tie in them.
 */
export function ratedSegments({ segments, items, judgements }: JudgedCampaign): number[] {
  const asked = new Set(items.map(({ segment }) => segment));
  const judged = new Set(judgements.map(({ item }) => items[item].segment));
  return [...segments.keys()].filter((segment) => judged.has(segment) || (judged.size > 0 && !asked.has(segment)));
}
