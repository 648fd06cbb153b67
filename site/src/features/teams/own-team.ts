/** The signed-in team: loading it, registering it, and what the forms on its own page do. */

import type { AstroGlobal } from "astro";
import { parseResponse } from "hono/client";
import type { Checklist, TaskView, TeamView } from "../../../../worker/api-types.ts";
import { type ApiClient, loadTask, roleIn } from "../../client/api.ts";
import { teamPath } from "../../client/paths.ts";
import { problemOf, refuseAsInvalid } from "../../client/problem.ts";
import { seeOtherWith } from "../../ui/forms/actions.ts";
import { type Fields, mergeEdits } from "../../ui/forms/edits.ts";
import type { Form } from "../../ui/forms/form.ts";
import { listOf } from "../../ui/wording/format.ts";
import { signIn, signOut } from "../access/session.ts";
import { type Report, sendUpload } from "../submissions/upload.ts";
import { primaryChoices } from "./primaries.ts";

interface OwnTeam {
  team: TeamView;
  checklist: Checklist;
}

/** Gives the signed-in team, if it is one of this task's. */
export async function loadOwnTeam(page: AstroGlobal, task: string): Promise<OwnTeam | undefined> {
  const { api, identity } = page.locals;
  if (roleIn(task, identity) !== "team") return undefined;
  const own = api.tasks[":task"].teams[":team"];
  const param = { task, team: "me" };
  const [team, { checklist }] = await Promise.all([
    parseResponse(own.$get({ param })),
    parseResponse(own.checklist.$get({ param })),
  ]);
  return { team, checklist };
}

/** The task's deadline, or the team's extension where that is later. */
export function teamDeadline({ closesAt }: TaskView, team?: TeamView): string | null {
  const extension = team?.extension;
  return closesAt && extension && extension > closesAt ? extension : closesAt;
}

/** Pass a track's test sets to ask about its primary alone. */
export function areSystemsFrozen(task: TaskView, team: TeamView, testSets = task.testSets): boolean {
  const deadline = teamDeadline(task, team);
  const passed = deadline !== null && Date.now() > Date.parse(deadline);
  return passed || testSets.some(({ state }) => state === "released");
}

/** The field's name is also its label in a conflict, and on the error page. */
export const descriptionField = (system: string): string => `the description of ${system}`;

export function descriptionsOf(systems: TeamView["systems"]): Fields {
  return Object.fromEntries(systems.map(({ name, description }) => [descriptionField(name), description]));
}

/**
 * Saves the form of the team's systems, and says what it has done. All systems are in one form, so that whichever
 * button is pressed saves every description that was edited.
 */
async function saveSystems(api: ApiClient, task: string, sent: Form): Promise<string> {
  const calls = api.tasks[":task"].teams[":team"];
  const param = { task, team: "me" };
  const team = await parseResponse(calls.$get({ param }));
  const { systems } = team;
  const form = mergeEdits(sent, descriptionsOf(systems), (name) => name);
  const described: string[] = [];
  for (const { name: system, description: saved } of systems) {
    // A browser sends each line break as two characters, but counts it as one.
    const description = form.text(descriptionField(system)).replaceAll("\r\n", "\n");
    if (description === saved.replaceAll("\r\n", "\n")) continue;
    await calls.systems.$patch({ param, json: { system, description } });
    described.push(system);
  }

  const news: string[] = [];
  if (described.length === 1) news.push(`The description of ${described[0]} is saved.`);
  if (described.length > 1) news.push(`The descriptions of ${listOf(described)} are saved.`);
  const choices = primaryChoices(await loadTask(api, task), team);
  const pressed = [...form.fields.keys()].find((name) => /^(un)?mark(:|$)/.test(name));
  if (pressed) {
    const [system, primary] = [form.text(pressed), pressed.startsWith("mark")];
    const { track, where } =
      choices.find(({ suffix }) => pressed === `${primary ? "mark" : "unmark"}${suffix}`) ??
      refuseAsInvalid("The task’s tracks have changed since you opened the page. Look again, and choose once more.");
    await calls.systems.$patch({ param, json: { system, primary, track } });
    news.push(`${system} is ${primary ? "now your primary system" : "no longer marked as primary"}${where}.`);
  }
  return news.join(" ") || "No description was changed.";
}

/** Signs in with a new token and shows it. It is stored nowhere, so it is shown even if the rate limit refuses the sign-in. */
async function showNewToken(page: AstroGlobal, task: string, token: string, note: string): Promise<Response> {
  await signIn(page, token).catch(problemOf);
  return seeOtherWith(page, teamPath(task), { note, token });
}

export async function register(page: AstroGlobal, task: string, form: Form): Promise<Response> {
  const json = { name: form.text("name"), contact: form.text("contact") };
  const { token } = await parseResponse(page.locals.api.tasks[":task"].registrations.$post({ param: { task }, json }));
  return showNewToken(page, task, token, "Your team is registered.");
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
      return showNewToken(page, task, (await parseResponse(token.$post({ param }))).token, "The token is replaced.");
    case "revoke":
      await token.$delete({ param });
      await signOut(page);
      return done("The token is revoked. Your submissions stay, and the organiser can issue a new token.");
    default:
      return sendUpload(page, form, task);
  }
}
