import type { Command } from "commander";
import { examples, ORGANISER_HELP } from "../help.ts";
import { parseSlug } from "../slug.ts";
import type { TeamOptions } from "./teams.ts";

export function addTeam(program: Command): void {
  const example = examples('termboard team create "Team A" --task med27');
  program
    .command("team")
    .description("create a team")
    .addHelpText("after", example)
    .command("create")
    .summary("add an approved team")
    .description(`Adds an approved team, and prints its token. ${ORGANISER_HELP}`)
    .argument("<name>", "its name on the boards")
    .requiredOption("--task <slug>", "the task", parseSlug)
    .option("--contact <text>", "how to reach it, for the organiser alone")
    .option("--baseline", "mark its systems as the organiser's baselines")
    .option("--json", "print JSON")
    .addHelpText("after", example)
    .action(async (name: string, options: TeamOptions) => (await import("./teams.ts")).createTeam(name, options));
}
