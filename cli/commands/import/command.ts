import type { Command } from "commander";
import { examples, ORGANISER_HELP } from "../../terminal/options.ts";

const examplesOf = (slug: string): string[] => [
  `git clone https://github.com/wmt-conference/${slug}-terminology`,
  `termboard import ${slug} ${slug}-terminology`,
];

export function addImport(program: Command): void {
  const group = program
    .command("import")
    .description("load a published shared task")
    .addHelpText("after", examples(...examplesOf("wmt25")));
  const add = (slug: string, innerFolder: string): Command =>
    group
      .command(slug)
      .summary(`both tracks of the ${slug.toUpperCase()} terminology task`)
      .description(
        `Loads both tracks of the ${slug.toUpperCase()} terminology task as the task ${slug}, waits for its scores, ` +
          `and releases it. Running it again adds only what is missing. ${ORGANISER_HELP}`,
      )
      .argument("<folder>", `the task's repository, or its ${innerFolder} folder`)
      .addHelpText("after", examples(...examplesOf(slug)));

  add("wmt25", "ranking").action(async (folder: string) => (await import("./wmt25.ts")).importWmt25(folder));
  add("wmt26", "data").action(async (folder: string) => (await import("./wmt26.ts")).importWmt26(folder));
}
