import { QUESTION_LABELS, type Question } from "../../../../core/human-evaluation/answers.ts";
import type { CampaignView } from "../../../../worker/api-types.ts";
import { count, listOf } from "../../ui/wording/format.ts";

export const SAMPLING_NAMES: Record<CampaignView["sampling"], string> = {
  random: "At random",
  differing: "Where the systems differ on terms",
};

export function nameQuestions(questions: Question[]): string {
  return listOf(questions.map((question) => QUESTION_LABELS[question].name.toLowerCase()));
}

/** Names the campaigns whose scores would leave the board. It gives "" if there are none. */
export function nameReplaced({ replaces }: CampaignView): string {
  return listOf(replaces.map(({ title, questions }) => `“${title}” (${nameQuestions(questions)})`));
}

export function uncomparedIn({ uncompared, protocol }: CampaignView): string {
  const outcome = protocol === "terms" ? "got term checks alone" : "had to be passed over";
  return `${count(uncompared, "segment")} ${outcome}, since some system’s rendering of a term could not be found and concealed.`;
}
