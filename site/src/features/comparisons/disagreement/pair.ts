import type { Leaderboard } from "../../../../../worker/api-types.ts";
import { type Kind, type LabelOf, ofKind } from "../../../ui/wording/metrics.ts";

type Asked = Partial<Record<Kind, string>>;

/** What to ask the API to compare. Nothing where the board shows no scores of a term metric. */
export function pairToCompare(board: Leaderboard, { generic, term }: Asked, labelOf: LabelOf): Asked | undefined {
  const terms = ofKind("term", board.metrics, labelOf);
  if (board.blind || terms.length === 0) return undefined;
  // The API's default is a built-in metric, which a test set without terms lacks.
  return { generic, term: term ?? (terms.every((id) => labelOf(id).external) ? terms[0] : undefined) };
}
