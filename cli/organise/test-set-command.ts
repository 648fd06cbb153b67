import type { Command } from "commander";
import { examples, ORGANISER_HELP } from "../help.ts";
import { parseSlug } from "../slug.ts";
import { addTestSetOptions } from "../test-set-options.ts";
import type { CreateOptions, InTask } from "./test-sets.ts";

const CREATE = "termboard testset create en-fr --task med27 --langs en-fr --testset test.jsonl";
const RELEASE = "termboard testset release en-fr --task med27";

export function addTestSet(program: Command): void {
  const testSet = program
    .command("testset")
    .description("create or release a test set")
    .addHelpText("after", examples(CREATE, RELEASE));

  const create = testSet
    .command("create")
    .summary("import a test set, or a new version of one")
    .description(`Imports a hidden test set, and prints the import report. ${ORGANISER_HELP}`)
    .argument("<slug>", "its name in addresses; one that exists gets a new version", parseSlug)
    .requiredOption("--task <slug>", "the task", parseSlug);
  addTestSetOptions(create)
    .option("--title <text>", "its name on the site; by default its languages")
    .option("--development", "open all of it to everyone from the start")
    .option("--json", "print JSON")
    .addHelpText("after", examples(CREATE))
    .action(async (slug: string, options: CreateOptions) =>
      (await import("./test-sets.ts")).createTestSet(slug, options),
    );

  testSet
    .command("release")
    .summary("close a test set, and open all of it to everyone")
    .description(
      "Closes a test set, and opens its references, annotations and outputs to everyone. This cannot be undone. " +
        ORGANISER_HELP,
    )
    .argument("<slug>", "the test set", parseSlug)
    .requiredOption("--task <slug>", "the task", parseSlug)
    .option("--json", "print JSON")
    .addHelpText("after", examples(RELEASE))
    .action(async (slug: string, options: InTask) => (await import("./test-sets.ts")).releaseTestSet(slug, options));
}
