import { type Command, Option } from "commander";
import type { InTask } from "../../client/answer.ts";
import { addCallInTask, addGroup, type Call, parseNumber } from "../../client/declare.ts";
import { parseSlug } from "../../terminal/options.ts";
import type { NewTeamOptions, OfTeam } from "./teams.ts";

const teams = (): Promise<typeof import("./teams.ts")> => import("./teams.ts");

const IN_TASK = "--task med27";
const TEAM = `"Team A" ${IN_TASK}`;

function addJoining(group: Command): void {
  const add = (name: string, does: string, who: Call["who"]): Command =>
    addCallInTask(group, name, { does, who, example: `${TEAM} --contact team-a@example.org` })
      .argument("<name>", "its name on the boards")
      .option("--contact <text>", "how to reach it, for the organiser alone");

  add("register", "register your team, and print its token", "anyone").action(
    async (name: string, options: NewTeamOptions) => (await teams()).registerTeam(name, options),
  );

  add("create", "add an approved team, and print its token", "organiser")
    .option("--baseline", "mark its systems as the organiser's baselines")
    .action(async (name: string, options: NewTeamOptions) => (await teams()).createTeam(name, options));
}

function addDecisions(group: Command): void {
  const add = (name: string, does: string, rest = ""): Command =>
    addCallInTask(group, name, { does, who: "organiser", example: `${TEAM} ${rest}` }).argument(
      "<team>",
      "its name or id",
    );

  addCallInTask(group, "list", { does: "list the teams", who: "organiser", example: IN_TASK }).action(
    async (options: InTask) => (await teams()).listTeams(options),
  );

  add("approve", "let a team in").action(async (team: string, options: InTask) =>
    (await teams()).changeTeam(team, { status: "approved" }, options),
  );

  add("reject", "keep a team out, and take its entries off the boards").action(async (team: string, options: InTask) =>
    (await teams()).changeTeam(team, { status: "rejected" }, options),
  );

  add("extend", "give a team its own deadline", '--until "2027-07-03 AoE"')
    .option("--until <instant>", "the deadline, with its time zone")
    .addOption(new Option("--unset", "take the extension back").conflicts("until"))
    .action(async (team: string, options: InTask & { until?: string; unset?: boolean }, command: Command) => {
      if (options.until === undefined && !options.unset) command.error("error: give either --until or --unset");
      await (await teams()).changeTeam(team, { extension: options.until ?? null }, options);
    });

  add("grant", "give a team more submissions than the quota", "--extra 2")
    .requiredOption("--extra <number>", "how many, in place of any earlier grant; 0 takes it back", parseNumber)
    .action(async (team: string, options: InTask & { extra: number }) =>
      (await teams()).changeTeam(team, { extraQuota: options.extra }, options),
    );
}

/** Adds what a team does for itself, and an organiser can do for it with --team. */
function addOwnAffairs(group: Command): void {
  const add = (parent: Command, name: string, does: string, example: Call["example"]): Command =>
    addCallInTask(parent, name, { does, who: "team", example }).option(
      "--team <team>",
      "for an organiser: the team's name or id",
    );
  const either = [IN_TASK, `${IN_TASK} --team "Team A"`];

  add(group, "show", "show a team's status and systems", either).action(async (options: OfTeam) =>
    (await teams()).showTeam(options),
  );

  add(group, "checklist", "show what a team has sent, with its dates and quota", either).action(
    async (options: OfTeam) => (await teams()).showChecklist(options),
  );

  add(group, "primary", "mark the system that counts in the official ranking", `my-system ${IN_TASK}`)
    .argument("<system>", "its name")
    .option("--track <slug>", "the track to mark it in; all of them by default", parseSlug)
    .option("--unset", "take the mark off, so that the latest system counts")
    .action(async (system: string, options: OfTeam & { track?: string; unset?: boolean }) =>
      (await teams()).changeSystem({ system, primary: !options.unset, track: options.track }, options),
    );

  add(group, "describe", "describe a system", `my-system "Constrained decoding" ${IN_TASK}`)
    .argument("<system>", "its name")
    .argument("<description>", "what the boards say about it")
    .action(async (system: string, description: string, options: OfTeam) =>
      (await teams()).changeSystem({ system, description }, options),
    );

  const token = addGroup(group, "token", "replace or revoke a team's token");
  add(token, "replace", "print a new token, which ends the old one", either).action(async (options: OfTeam) =>
    (await teams()).replaceToken(options),
  );
  add(token, "revoke", "end a token; only an organiser can then issue another", either).action(
    async (options: OfTeam) => (await teams()).revokeToken(options),
  );
}

export function addTeam(program: Command): void {
  const group = addGroup(program, "team", "register, approve and look after teams");
  for (const add of [addJoining, addDecisions, addOwnAffairs]) add(group);
}
