import type { Command } from "commander";
import { examples, SERVER_HELP } from "../../terminal/help.ts";
import { parseSlug } from "../../terminal/slug.ts";

export interface SubmitOptions {
  task: string;
  testset?: string;
  system?: string;
  condition?: string;
  team?: string;
  encoding?: string;
  check?: boolean;
  json?: boolean;
}

async function run(path: string, options: SubmitOptions, command: Command): Promise<void> {
  const { isZip } = await import("../../../core/formats/files/archives.ts");
  const file = (await import("../../terminal/files.ts")).inputFile(path);
  if (isZip(file)) {
    const { checkZip, submitZip } = await import("./zip.ts");
    return options.check ? checkZip(file, options) : submitZip(file, options);
  }
  const required = (name: "testset" | "system"): string =>
    options[name] ?? command.error(`error: --${name} is required, unless the file is a zip`);
  const { check, submit } = await import("./submit.ts");
  const set = required("testset");
  return options.check ? check(file, set, options) : submit(file, set, required("system"), options);
}

export function addSubmit(program: Command): void {
  program
    .command("submit")
    .summary("send an output or a zip of them, and wait for the scores")
    .description(
      "Sends an output, and prints its receipt and scores. Sending it again is free. In a zip, each file's name " +
        `says where it goes, as in my-system.en-fr.proper.txt, and if one is refused none is stored. ${SERVER_HELP}`,
    )
    .argument("<file>", "the system's output, or a zip of outputs")
    .requiredOption("--task <slug>", "the task", parseSlug)
    .option("--testset <slug>", "the test set; not needed for a zip", parseSlug)
    .option("--system <name>", "the system's name on the board; not needed for a zip or a check")
    .option("--condition <name>", "what the system was given, where the test set has several conditions")
    .option("--team <name>", "for an organiser: whose system it is; without this it is a baseline")
    .option("--encoding <name>", "of a file that was not saved as UTF-8, such as windows-1252")
    .option("--check", "only say what submitting would do, which stores nothing and uses no quota")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "termboard submit --task sample --testset en-fr --check output.fr",
        "termboard submit --task sample --testset en-fr --system my-system output.fr",
        "termboard submit --task sample outputs.zip",
      ),
    )
    .action(run);
}
