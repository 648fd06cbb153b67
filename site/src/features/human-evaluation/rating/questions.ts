/** An item as a list of questions. An answer is the index of an option, whose key is that index plus one. */
import type { Judgement } from "../../../../../core/human-evaluation/campaigns/judgement.ts";
import type { RatingItem } from "../../../../../worker/api-types.ts";

export interface Question {
  title: string;
  /** The occurrence that it is about. */
  term?: number;
  options: readonly string[];
}

export type Answers = (number | null)[];

export const GRADES = ["Very bad", "Bad", "Acceptable", "Good", "Very good"] as const;
const SIDES = ["a", "equal", "b"] as const;
const SCALES = ["Overall quality", "Terms, rigid: worded as in the reference", "Terms, flexible: any correct wording"];

export function questionsOf(item: RatingItem): Question[] {
  if (item.kind === "comparison") {
    return [{ title: "Which is the better translation?", options: ["A is better", "Equal", "B is better"] }];
  }
  if (item.kind === "scores")
    return SCALES.slice(0, item.terms.length ? 3 : 1).map((title) => ({ title, options: GRADES }));
  return item.terms.map((_, term) => ({ title: `Term ${term + 1}:`, term, options: ["Correct", "Not correct"] }));
}

export function answersIn(judgement: Judgement): Answers {
  if (judgement.kind === "comparison") return [SIDES.indexOf(judgement.better)];
  if (judgement.kind === "terms") return judgement.correct.map((correct) => (correct ? 0 : 1));
  return [judgement.overall, judgement.rigid, judgement.flexible].flatMap((score) => (score ? score - 1 : []));
}

/** Nothing until every question is answered. */
export function judgementOf(kind: RatingItem["kind"], answers: Answers): Judgement | undefined {
  if (!answers.every((answer) => answer !== null)) return undefined;
  if (kind === "comparison") return { kind, better: SIDES[answers[0]] };
  if (kind === "terms") return { kind, correct: answers.map((answer) => answer === 0) };
  const [overall, rigid = null, flexible = null] = answers.map((answer) => answer + 1);
  return { kind, overall, rigid, flexible };
}
