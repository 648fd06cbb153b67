import { parseResponse } from "hono/client";
import type { TeamView } from "../../../../worker/api-types.ts";
import { pathParameter } from "../../api/client.ts";
import type { Action } from "../../forms/actions.ts";
import type { Desk } from "../desk.ts";

export const TEAM_STATUSES: Record<TeamView["status"], string> = {
  pending: "Waiting",
  approved: "Approved",
  rejected: "Rejected",
};

/** The actions of `StatusButtons`. */
export function statusActions({ calls, param }: Desk): Record<string, Action> {
  const setStatus =
    (status: TeamView["status"], effect: string): Action =>
    async (form) => {
      const team = pathParameter(form.text("team"));
      const { name } = await parseResponse(
        calls.teams[":team"].$patch({ param: { ...param, team }, json: { status } }),
      );
      return { note: `“${name}” is ${status}. ${effect}` };
    };
  return {
    approve: setStatus("approved", "Its token works now."),
    reject: setStatus("rejected", "It is off the boards and cannot submit, unless you approve it again."),
  };
}
