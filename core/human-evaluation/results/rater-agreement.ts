import type { Steps } from "../../base/steps.ts";
import { cohenKappa, fleissKappa, matthews } from "../../statistics/agreement.ts";
import { answersTo, bySubject, type Ratings } from "./answers.ts";
import { pairsOf } from "./contests.ts";
import { type Correlations, correlate, type Figure, figure, whyUndefined } from "./figure.ts";
import type { Question } from "./questions.ts";

export interface RaterAgreement {
  /** How many things two raters or more answered. */
  shared: number;
  fleiss: Figure;
  /** Each two raters who answered something in common. */
  pairs: ({ first: string; second: string; shared: number; cohen: Figure; mcc: Figure } & Correlations)[];
}

const ALL_THE_SAME = "Every answer is the same, so chance explains all agreement.";

export function* raterAgreement(question: Question, ratings: Ratings): Steps<RaterAgreement> {
  const subjects = bySubject(answersTo(question, ratings))
    .filter(({ length }) => length > 1)
    .map((answers) => new Map(answers.map(({ rater, value }) => [rater, value])));
  const pairs: RaterAgreement["pairs"] = [];
  for (const pair of pairsOf(ratings.raters.length)) {
    const common = subjects.filter((values) => pair.every((rater) => values.has(rater)));
    if (common.length === 0) continue;
    const [a, b] = pair.map((rater) => common.flatMap((values) => values.get(rater) ?? []));
    const [first, second] = pair.map((rater) => ratings.raters[rater]);
    const reasons = {
      tooFew: "The two raters have only one answer in common.",
      firstConstant: `${first} always gave the same answer.`,
      secondConstant: `${second} always gave the same answer.`,
    };
    pairs.push({
      ...{ first, second, shared: common.length },
      cohen: figure(cohenKappa(a, b), ALL_THE_SAME),
      mcc: figure(matthews(a, b), whyUndefined(a, reasons)),
      ...correlate(a, b, reasons),
    });
    yield;
  }
  const fleiss = fleissKappa(subjects.map((values) => [...values.values()]));
  const reason = subjects.length ? ALL_THE_SAME : "No item was judged by more than one rater.";
  return { shared: subjects.length, fleiss: figure(fleiss, reason), pairs };
}
