/**
 * Puts the commands together. Each folder's command.ts holds only options and help, and imports the code that does the
 * work when its command runs. So no command, nor --help, waits for the others' libraries to load.
 */

import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { addOrganiser } from "./commands/access/command.ts";
import { addBackup } from "./commands/backups/command.ts";
import { addBoards } from "./commands/boards/command.ts";
import { addComparisons } from "./commands/comparisons/command.ts";
import { addExternalScorer, addMetric } from "./commands/external-metrics/command.ts";
import { addFindings } from "./commands/findings/command.ts";
import { addFlags } from "./commands/flags/command.ts";
import { addHandout } from "./commands/handouts/command.ts";
import { addCampaign } from "./commands/human-evaluation/command.ts";
import { addImport } from "./commands/import/command.ts";
import { addScore } from "./commands/scoring/command.ts";
import { addServe } from "./commands/serve/command.ts";
import { addSubmission, addSubmit } from "./commands/submissions/command.ts";
import { addTask } from "./commands/tasks/command.ts";
import { addTeam } from "./commands/teams/command.ts";
import { addTerms } from "./commands/term-banks/command.ts";
import { addModel } from "./commands/term-model/command.ts";
import { addSource, addTestSet } from "./commands/test-sets/command.ts";
import { addTrack } from "./commands/tracks/command.ts";
import { examples } from "./terminal/options.ts";
import { note } from "./terminal/terminal.ts";

const COMMANDS = [
  addServe,
  addScore,
  addSource,
  addHandout,
  addSubmit,
  addSubmission,
  addFlags,
  addBoards,
  addFindings,
  addComparisons,
  addTask,
  addTrack,
  addTestSet,
  addTeam,
  addOrganiser,
  addMetric,
  addExternalScorer,
  addCampaign,
  addTerms,
  addModel,
  addImport,
  addBackup,
];

/** Where the first argument names a command, those after it in the list are left out, which saves defining them. */
export function createProgram(firstArgument?: string): Command {
  const program = new Command("termboard")
    .description(manifest.description)
    .version(manifest.version)
    .configureOutput({ outputError: (text) => note(text.trimEnd()) })
    .showHelpAfterError("(add --help for the options and an example)")
    .addHelpText("after", examples("termboard serve --sample", "termboard score --help"))
    .exitOverride();
  for (const add of COMMANDS) {
    add(program);
    if (program.commands.some((command) => command.name() === firstArgument)) break;
  }
  return program;
}
