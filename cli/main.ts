// Each feature's command.ts holds only its options and help, and imports the work when it runs. So --help is fast.
import { Command, CommanderError } from "commander";
import { Refusal } from "../core/refusal.ts";
import manifest from "../package.json" with { type: "json" };
import { Failure, UsageError } from "./failure.ts";
import { addServe } from "./serve/command.ts";
import { note } from "./terminal.ts";

const COMMANDS = [addServe];

const FAILED = 1;
const WRONG_USAGE = 2;

/** Tells the user, and gives the exit code. Any other error is a fault of ours, and keeps its stack. */
function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE;
  if (!(error instanceof Failure || error instanceof Refusal)) throw error;
  note(`error: ${error.message}`);
  return error instanceof UsageError ? WRONG_USAGE : FAILED;
}

const program = new Command("termboard")
  .description(manifest.description)
  .version(manifest.version)
  .configureOutput({ outputError: (text) => note(text.trimEnd()) })
  .showHelpAfterError("(add --help for the options and an example)")
  .exitOverride();
for (const add of COMMANDS) add(program);

// A reader such as `head` may leave before the end.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

process.exitCode = await program.parseAsync().then(() => 0, report);
