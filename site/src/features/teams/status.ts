import { parseResponse } from "hono/client";
import { TEAM_STATUSES } from "../../../../core/reports/teams.ts";
import type { TeamView } from "../../../../worker/api-types.ts";
import { pathParameter } from "../../client/api.ts";
import type { Action } from "../../ui/forms/actions.ts";
import { type Fields, requireUnchanged } from "../../ui/forms/edits.ts";
import { confirmedIn } from "../../ui/organiser/consequences.ts";
import type { OrganiserContext } from "../../ui/organiser/context.ts";

function effectOf({ status, hasToken }: TeamView): string {
  if (status === "rejected") return "It is off the boards and cannot submit, unless you approve it again.";
  return hasToken ? "Its token works now." : "It has no token, so it cannot submit until you give it one.";
}

/** The saved values of `StatusButtons`, which tell whether the status has changed since the page was rendered. */
export const statusValues = ({ status }: TeamView): Fields => ({ status: TEAM_STATUSES[status] });

/** The actions of `StatusButtons`. */
export function statusActions({ calls, param: task }: OrganiserContext): Record<string, Action> {
  const setStatus =
    (status: TeamView["status"]): Action =>
    async (form) => {
      const param = { ...task, team: pathParameter(form.text("team")) };
      const present = await parseResponse(calls.teams[":team"].$get({ param }));
      if (present.status !== status)
        requireUnchanged(form, statusValues(present), () => `the status of “${present.name}”`);
      const json = { status, confirmed: confirmedIn(form) };
      const team = await parseResponse(calls.teams[":team"].$patch({ param, json }));
      return { note: `“${team.name}” is ${status}. ${effectOf(team)}` };
    };
  return { approve: setStatus("approved"), reject: setStatus("rejected") };
}
