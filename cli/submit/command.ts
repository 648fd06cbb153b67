import type { Command } from "commander";
import { examples, SERVER_HELP } from "../help.ts";
import { parseSlug } from "../slug.ts";
import type { SubmitOptions } from "./submit.ts";

export function addSubmit(program: Command): void {
  program
    .command("submit")
    .summary("send an output, and wait for its scores")
    .description(`Sends an output, and prints its receipt and scores. Sending it again is free. ${SERVER_HELP}`)
    .argument("<file>", "the system's output")
    .requiredOption("--task <slug>", "the task", parseSlug)
    .requiredOption("--testset <slug>", "the test set", parseSlug)
    .option("--system <name>", "the system's name on the board; required unless you only check")
    .option("--condition <name>", "what the system was given, where the test set has several conditions")
    .option("--team <name>", "for an organiser: whose system it is; without this it is a baseline")
    .option("--check", "only check the file, which stores nothing and uses no quota")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "termboard submit --task sample --testset en-fr --check output.fr",
        "termboard submit --task sample --testset en-fr --system my-system output.fr",
      ),
    )
    .action(async (file: string, options: SubmitOptions, command: Command) => {
      const { check, submit } = await import("./submit.ts");
      if (options.check) return check(file, options);
      return submit(
        file,
        options.system ?? command.error("error: required option '--system <name>' not specified"),
        options,
      );
    });
}
