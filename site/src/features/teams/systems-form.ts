/** All of a team's systems are one form, so that whichever button is pressed saves every description that was edited. */
import { parseResponse } from "hono/client";
import type { TeamView } from "../../../../worker/api-types.ts";
import type { ApiClient } from "../../client/api.ts";
import { type Fields, mergeEdits } from "../../ui/forms/edits.ts";
import type { Form } from "../../ui/forms/form.ts";
import { listOf } from "../../ui/wording/lists.ts";

/** The field's name is also its label in a conflict, and on the error page. */
export const descriptionField = (system: string): string => `the description of ${system}`;

export function descriptionsOf(systems: TeamView["systems"]): Fields {
  return Object.fromEntries(systems.map(({ name, description }) => [descriptionField(name), description]));
}

/** Says what it has done. */
export async function saveSystems(api: ApiClient, task: string, sent: Form): Promise<string> {
  const calls = api.tasks[":task"].teams[":team"];
  const param = { task, team: "me" };
  const { systems } = await parseResponse(calls.$get({ param }));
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
  const [marked, unmarked] = [form.text("mark"), form.text("unmark")];
  if (marked || unmarked) {
    await calls.systems.$patch({ param, json: { system: marked || unmarked, primary: Boolean(marked) } });
    news.push(marked ? `${marked} is now your primary system.` : `${unmarked} is no longer marked as primary.`);
  }
  return news.join(" ") || "No description was changed.";
}
