import type { Command } from "commander";
import type { InTask } from "../../client/answer.ts";
import { addCallInTask, addGroup } from "../../client/declare.ts";

const organisers = (): Promise<typeof import("./organisers.ts")> => import("./organisers.ts");

function addAboutOne(parent: Command, name: string, does: string): Command {
  const example = '"Track chair" --task med27';
  return addCallInTask(parent, name, { does, who: "installation", example }).argument("<name>", "as the log shows it");
}

export function addOrganiser(program: Command): void {
  const group = addGroup(program, "organiser", "name organisers, whose tokens reach one task");

  addCallInTask(group, "list", {
    does: "list a task's named organisers",
    who: "organiser",
    example: "--task med27",
  }).action(async (options: InTask) => (await organisers()).listOrganisers(options));

  addAboutOne(group, "create", "name an organiser, and print the token").action(async (name: string, options: InTask) =>
    (await organisers()).createOrganiser(name, options),
  );

  addAboutOne(group, "remove", "remove an organiser, and revoke the token").action(
    async (name: string, options: InTask) => (await organisers()).removeOrganiser(name, options),
  );

  addAboutOne(
    addGroup(group, "token", "replace an organiser's token"),
    "replace",
    "print a new token, which ends the old one",
  ).action(async (name: string, options: InTask) => (await organisers()).replaceToken(name, options));
}
