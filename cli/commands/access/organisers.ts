import { parseResponse } from "hono/client";
import { quote } from "../../../core/base/wording.ts";
import { organisersTable } from "../../../core/reports/teams.ts";
import { answer, answerWithToken, type InTask } from "../../client/answer.ts";
import { type Connection, connectAsUser } from "../../client/connection.ts";
import { terminalTable } from "../../terminal/table.ts";
import { Failure } from "../../terminal/terminal.ts";

const calls = (): Connection["api"]["tasks"][":task"]["organisers"] => connectAsUser().api.tasks[":task"].organisers;

async function findOrganiser(idOrName: string, task: string): Promise<{ id: string; name: string }> {
  const { organisers } = await parseResponse(calls().$get({ param: { task } }));
  const found = organisers.filter(({ id, name }) => [id, name].includes(idOrName.normalize()));
  if (found.length === 1) return found[0];
  const fault = found.length ? "Several organisers are" : "No organiser is";
  throw new Failure(`${fault} called ${quote(idOrName)}. Give an id from \`termboard organiser list --task ${task}\`.`);
}

export async function listOrganisers({ task, json }: InTask): Promise<void> {
  const found = await parseResponse(calls().$get({ param: { task } }));
  answer({ json }, found, terminalTable(organisersTable(found.organisers)));
}

export async function createOrganiser(name: string, { task, json }: InTask): Promise<void> {
  const organiser = await parseResponse(calls().$post({ param: { task }, json: { name } }));
  answerWithToken({ json }, organiser, `${organiser.name} can now run ${task}.`);
}

export async function removeOrganiser(idOrName: string, { task, json }: InTask): Promise<void> {
  const organiser = await findOrganiser(idOrName, task);
  await calls()[":id"].$delete({ param: { task, id: organiser.id } });
  answer({ json }, organiser, `${organiser.name} is removed, and the token no longer works.`);
}

export async function replaceToken(idOrName: string, { task, json }: InTask): Promise<void> {
  const { id } = await findOrganiser(idOrName, task);
  const replaced = await parseResponse(calls()[":id"].token.$post({ param: { task, id } }));
  answerWithToken({ json }, replaced, "The old token no longer works.");
}
