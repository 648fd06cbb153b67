import type { Command } from "commander";
import { examples, ORGANISER_HELP } from "../../terminal/options.ts";

export function addImport(program: Command): void {
  const example = examples(
    "git clone https://github.com/wmt-conference/wmt25-terminology",
    "termboard import wmt25 wmt25-terminology",
  );
  program
    .command("import")
    .description("load a published shared task")
    .addHelpText("after", example)
    .command("wmt25")
    .summary("both tracks of the WMT25 terminology task")
    .description(
      "Loads both tracks of the WMT25 terminology task as the task wmt25, waits for its scores, and releases it. " +
        `Running it again adds only what is missing. ${ORGANISER_HELP}`,
    )
    .argument("<folder>", "the task's repository, or its ranking folder")
    .addHelpText("after", example)
    .action(async (folder: string) => (await import("./wmt25.ts")).importWmt25(folder));
}
