import { CommanderError } from "commander";
import { Refusal } from "../core/base/refusal.ts";
import { createProgram } from "./program.ts";
import { Failure, note } from "./terminal/terminal.ts";

const FAILED = 1;
const WRONG_USAGE = 2;

/** These refusals by `core` are about an option and not a file, so they count as wrong usage. */
const ABOUT_AN_OPTION = new Set(["invalid_langs", "unknown_metric", "unknown_condition", "unknown_encoding"]);

/** Tells the user, and gives the exit code. Any other error is a fault of ours, and keeps its stack. */
function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE;
  if (!(error instanceof Failure || error instanceof Refusal)) throw error;
  note(`error: ${error.message}`);
  return error instanceof Refusal && ABOUT_AN_OPTION.has(error.problems[0].code) ? WRONG_USAGE : FAILED;
}

// A reader such as `head` may leave before the end.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

// A command that is left waiting for nothing, as when its question gets no answer, must not pass for a success.
process.exitCode = FAILED;
void createProgram(process.argv[2])
  .parseAsync()
  .then(() => 0, report)
  .then((code) => {
    process.exitCode = code;
  });
