import type { Leaderboard, TaskView, TestSetView } from "../../../../worker/api-types.ts";
import type { LabelOf } from "../wording/metrics.ts";

/** What a chart or a table must say of itself once it has left the site. */
export interface Provenance {
  source: string;
  signatures: Leaderboard["signatures"];
  labelOf: LabelOf;
}

/** `condition` is left out where the view spans several. */
export function provenanceOf(
  task: TaskView,
  testSet: TestSetView,
  board: Leaderboard,
  labelOf: LabelOf,
  condition?: string,
): Provenance {
  const parts = [
    task.title,
    `${testSet.title} (version ${board.version})`,
    condition && `condition ${condition}`,
    board.systems === "primary" && "primary systems",
    board.scope === "live" && "live scores without the held-out segments",
  ];
  return { source: parts.filter(Boolean).join(", "), signatures: board.signatures, labelOf };
}

export function signaturesOf({ signatures }: Provenance, metrics: readonly string[]): Record<string, string> {
  return Object.fromEntries(Object.entries(signatures).filter(([id]) => metrics.includes(id)));
}
