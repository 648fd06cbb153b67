import { type InferRequestType, parseResponse } from "hono/client";
import { checklistTable } from "../../../core/reports/checklist.ts";
import { teamsTable } from "../../../core/reports/teams.ts";
import type { TeamView } from "../../../worker/api-types.ts";
import { answer, answerWithToken, facts, type InTask, listing, marks } from "../../client/answer.ts";
import { askFirst } from "../../client/ask-first.ts";
import { type Connection, connectAsUser, connectAsVisitor, pathPart } from "../../client/connection.ts";
import { terminalTable } from "../../terminal/table.ts";

export interface NewTeamOptions extends InTask {
  contact?: string;
  baseline?: boolean;
}

export interface OfTeam extends InTask {
  /** By default this is the caller's own team. */
  team?: string;
}

type Calls = Connection["api"]["tasks"][":task"]["teams"];
type TeamChanges = InferRequestType<Calls[":team"]["$patch"]>["json"];
type SystemChanges = InferRequestType<Calls[":team"]["systems"]["$patch"]>["json"];

const calls = (): Calls => connectAsUser().api.tasks[":task"].teams;

function pathTo({ task, team = "me" }: OfTeam): { param: { task: string; team: string } } {
  return { param: { task, team: pathPart(team) } };
}

function describeMark({ primary, primaryIn }: TeamView["systems"][number]): string {
  if (primary) return "primary";
  const tracks = primaryIn.filter((track) => track !== null);
  if (tracks.length > 0) return `primary in ${tracks.join(", ")}`;
  return primaryIn.length > 0 ? "primary outside the tracks" : "";
}

function answerWithTeam(options: InTask, team: TeamView): void {
  const about = facts({
    Team: `${team.name} (${team.id})`,
    Status: marks({ [team.status]: true, baseline: team.baseline, "no token": !team.hasToken }),
    Contact: team.contact,
    Extension: team.extension,
    "Extra quota": team.extraQuota || null,
  });
  const systems = listing(
    team.systems,
    {
      system: (system) => system.name,
      marked: describeMark,
      description: (system) => system.description,
    },
    "It has sent no system yet.",
  );
  answer(options, team, `${about}\n\n${systems}`);
}

export async function registerTeam(name: string, { task, json, contact }: NewTeamOptions): Promise<void> {
  const { registrations } = connectAsVisitor().api.tasks[":task"];
  const team = await parseResponse(registrations.$post({ param: { task }, json: { name, contact } }));
  answerWithToken({ json }, team, `${team.name} ${team.status === "pending" ? "waits for approval" : "is in"}.`);
}

export async function createTeam(name: string, { task, json, ...details }: NewTeamOptions): Promise<void> {
  const team = await parseResponse(calls().$post({ param: { task }, json: { name, ...details } }));
  answerWithToken({ json }, team, `${team.name} is in.`);
}

export async function listTeams({ task, json }: InTask): Promise<void> {
  const found = await parseResponse(calls().$get({ param: { task } }));
  answer({ json }, found, terminalTable(teamsTable(found.teams)));
}

export async function showTeam(options: OfTeam): Promise<void> {
  answerWithTeam(options, await parseResponse(calls()[":team"].$get(pathTo(options))));
}

export async function changeTeam(team: string, json: TeamChanges, options: InTask): Promise<void> {
  const path = pathTo({ ...options, team });
  const changed = await askFirst((asking) =>
    parseResponse(calls()[":team"].$patch({ ...path, json: { ...json, ...asking } })),
  );
  answerWithTeam(options, changed);
}

export async function changeSystem(json: SystemChanges, options: OfTeam): Promise<void> {
  const { systems } = calls()[":team"];
  const changed = await askFirst((asking) =>
    parseResponse(systems.$patch({ ...pathTo(options), json: { ...json, ...asking } })),
  );
  answerWithTeam(options, changed);
}

export async function showChecklist(options: OfTeam): Promise<void> {
  const found = await parseResponse(calls()[":team"].checklist.$get(pathTo(options)));
  answer(options, found, terminalTable(checklistTable(found.checklist)));
}

export async function replaceToken(options: OfTeam): Promise<void> {
  const replaced = await parseResponse(calls()[":team"].token.$post(pathTo(options)));
  answerWithToken(options, replaced, "The old token no longer works.");
}

export async function revokeToken(options: OfTeam): Promise<void> {
  await calls()[":team"].token.$delete(pathTo(options));
  answer(
    options,
    { revoked: true },
    "The token no longer works. An organiser can issue another with `termboard team token replace`.",
  );
}
