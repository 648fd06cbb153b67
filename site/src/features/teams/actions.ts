import type { AstroGlobal } from "astro";
import { parseResponse } from "hono/client";
import { teamPath } from "../../client/paths.ts";
import { problemOf } from "../../client/problem.ts";
import { seeOtherWith } from "../../ui/forms/actions.ts";
import type { Form } from "../../ui/forms/form.ts";
import { signIn, signOut } from "../access/session.ts";
import { type Report, sendUpload } from "../submissions/upload/send.ts";
import { saveSystems } from "./systems-form.ts";

/** The token exists nowhere else, so it is shown even where signing in is refused, as over the rate limit. */
async function handOver(page: AstroGlobal, task: string, token: string, note: string): Promise<Response> {
  await signIn(page, token).catch(problemOf);
  return seeOtherWith(page, teamPath(task), { note, token });
}

export async function register(page: AstroGlobal, task: string, form: Form): Promise<Response> {
  const json = { name: form.text("name"), contact: form.text("contact") };
  const { token } = await parseResponse(page.locals.api.tasks[":task"].registrations.$post({ param: { task }, json }));
  return handOver(page, task, token, "Your team is registered.");
}

/** Whether a post to the team's page came from its zip form. */
export function isUpload(form: Form | undefined): boolean {
  return form !== undefined && ["", "check"].includes(form.text("intent"));
}

/** Does what a form on the team's page asks. */
export async function actAsTeam(page: AstroGlobal, task: string, form: Form): Promise<Response | Report> {
  const { token } = page.locals.api.tasks[":task"].teams[":team"];
  const param = { task, team: "me" };
  const done = (news: string): Response => seeOtherWith(page, teamPath(task), { note: news });
  switch (form.text("intent")) {
    case "systems":
      return done(await saveSystems(page.locals.api, task, form));
    case "replace":
      return handOver(page, task, (await parseResponse(token.$post({ param }))).token, "The token is replaced.");
    case "revoke":
      await token.$delete({ param });
      await signOut(page);
      return done("The token is revoked. Your submissions stay, and the organiser can issue a new token.");
    default:
      return sendUpload(page, form, task);
  }
}
