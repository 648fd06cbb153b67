// A command's own file holds only its options and help, and imports the work when it runs. So --help is fast.
import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { addBackup } from "./backup/command.ts";
import { examples } from "./help.ts";
import { addImport } from "./import/command.ts";
import { addCampaign } from "./organise/campaign-command.ts";
import { addMetric } from "./organise/metric-command.ts";
import { addOrganiser } from "./organise/organiser-command.ts";
import { addTask } from "./organise/task-command.ts";
import { addTeam } from "./organise/team-command.ts";
import { addTestSet } from "./organise/test-set-command.ts";
import { addBoards } from "./results/board-command.ts";
import { addSubmission } from "./results/submission-command.ts";
import { addScore } from "./score/command.ts";
import { addScorer } from "./scorer/command.ts";
import { addServe } from "./serve/command.ts";
import { addSource } from "./source/command.ts";
import { addSubmit } from "./submit/command.ts";
import { note } from "./terminal.ts";
import { addTerms } from "./terms/command.ts";

const COMMANDS = [
  addServe,
  addScore,
  addSource,
  addSubmit,
  addSubmission,
  addBoards,
  addTask,
  addTestSet,
  addTeam,
  addOrganiser,
  addMetric,
  addScorer,
  addCampaign,
  addTerms,
  addImport,
  addBackup,
];

export function createProgram(): Command {
  const program = new Command("termboard")
    .description(manifest.description)
    .version(manifest.version)
    .configureOutput({ outputError: (text) => note(text.trimEnd()) })
    .showHelpAfterError("(add --help for the options and an example)")
    .addHelpText("after", examples("termboard serve --sample", "termboard score --help"))
    .exitOverride();
  for (const add of COMMANDS) add(program);
  return program;
}
