import { parseResponse } from "hono/client";
import { connectAsUser } from "../client/connection.ts";
import { note, print, printJson } from "../terminal.ts";

export interface TeamOptions {
  task: string;
  contact?: string;
  baseline?: boolean;
  json?: boolean;
}

export async function createTeam(name: string, { task, json, ...details }: TeamOptions): Promise<void> {
  const { api } = connectAsUser();
  const team = await parseResponse(api.tasks[":task"].teams.$post({ param: { task }, json: { name, ...details } }));
  if (json) return printJson(team);
  note(`${team.name} is in. This is its TERMBOARD_TOKEN, which is shown only now:`);
  print(team.token);
}
