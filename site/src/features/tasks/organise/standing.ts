import { type InferResponseType, parseResponse } from "hono/client";
import type { ScoringProgress, SubmissionView, TaskView, TeamView } from "../../../../../worker/api-types.ts";
import type { OrganiserContext } from "../../../ui/organiser/context.ts";

/** Where a task stands, as far as it decides what its organiser does next. */
export interface Standing {
  task: TaskView;
  teams: TeamView[];
  scoring: ScoringProgress["testSets"];
  flagged: SubmissionView[];
  publications: InferResponseType<OrganiserContext["calls"]["publications"]["$get"], 200>["publications"];
}

export async function loadStanding({ task, calls, param }: OrganiserContext): Promise<Standing> {
  const [{ teams }, progress, flagged, { publications }] = await Promise.all([
    parseResponse(calls.teams.$get({ param })),
    parseResponse(calls.scoring.$get({ param })),
    parseResponse(calls.submissions.$get({ param, query: { only: "flagged" } })),
    parseResponse(calls.publications.$get({ param })),
  ]);
  return { task, teams, scoring: progress.testSets, flagged: flagged.submissions, publications };
}

export function totalOf(scoring: Standing["scoring"], figure: "total" | "done" | "failed"): number {
  return scoring.reduce((sum, set) => sum + set[figure], 0);
}
