import { type Command, InvalidArgumentError, Option } from "commander";
import type { Droppable } from "../../../worker/api-types.ts";
import type { InTask } from "../../client/answer.ts";
import { addCallInTask } from "../../client/declare.ts";
import { addTestSetOptions, examples, ORGANISER_HELP, parseSlug } from "../../terminal/options.ts";
import { addTerm } from "../analysis/command.ts";
import { addVariants } from "../variants/command.ts";
import type { CreateOptions, DeclaredCondition, SourceOptions, UpdateOptions } from "./test-sets.ts";

const CREATE = "termboard testset create en-fr --task med27 --langs en-fr --testset test.jsonl";
const FROM_A_GLOSSARY =
  "termboard testset create en-de --task med27 --langs en-de --source text.en --reference text.de --terms terms.xlsx " +
  "--condition proper=terms.xlsx --condition noterm --dry-run";

const CORRECTION = "termboard testset create en-de --task med27 --reference corrected.de --dry-run";

/** This is a record and not a list, so that the type check fails if the API gets another part. */
const DROPPABLE: Record<Droppable, true> = {
  variants: true,
  "ruled-out": true,
  terms: true,
  banks: true,
  annotations: true,
  labels: true,
  references: true,
};

const work = (): Promise<typeof import("./test-sets.ts")> => import("./test-sets.ts");

function parseCondition(text: string, earlier: DeclaredCondition[] = []): DeclaredCondition[] {
  const [, name, path] = /^([^=]*)(?:=(.*))?$/s.exec(text) ?? [];
  if (!name.trim() || path === "") throw new InvalidArgumentError("Give a name, or a name, = and a file of terms.");
  return [...earlier, { name, path }];
}

/** Adds a command that acts on a test set that exists. */
function addAction(parent: Command, name: string, summary: string, description: string): Command {
  return parent
    .command(name)
    .summary(summary)
    .description(`${description} ${ORGANISER_HELP}`)
    .argument("<slug>", "the test set", parseSlug)
    .requiredOption("--task <slug>", "the task", parseSlug)
    .addHelpText("after", examples(`termboard testset ${name} en-fr --task med27`));
}

export function addTestSet(program: Command): void {
  const testSet = program
    .command("testset")
    .description("import, change, inspect, export, release or delete a test set")
    .addHelpText("after", examples(CREATE, "termboard testset release en-fr --task med27"));

  const create = testSet
    .command("create")
    .summary("import a test set, or a new version of one")
    .description(
      "Imports a hidden test set, and prints the import report. For a new version, give only what changed; " +
        `--reference "" keeps the reference in that place. ${ORGANISER_HELP}`,
    )
    .argument("<slug>", "its name in addresses; one that exists gets a new version", parseSlug)
    .requiredOption("--task <slug>", "the task", parseSlug);
  addTestSetOptions(create, { isPartial: true })
    .option("--condition <name[=file]>", "a condition, and the terms that it hands out; repeatable", parseCondition)
    .option("--title <text>", "its name on the site; by default its languages")
    .option("--development", "open all of it to everyone from the start")
    .option("--track <slug>", "the track that it joins", parseSlug)
    .option("--no-overall", "leave it out of the overall ranking")
    .addOption(
      new Option("--drop <part...>", "what a new version leaves out of the present one").choices(
        Object.keys(DROPPABLE),
      ),
    )
    .option("--allow-loss", "store a new version even if its files lose terms or accepted variants")
    .option("--based-on <version>", "refuse if this is no longer the newest version")
    .option("--dry-run", "print the report, with what a new version loses and how the boards move, and store nothing")
    .option("--json", "print JSON")
    .addHelpText("after", examples(CREATE, FROM_A_GLOSSARY, CORRECTION))
    .action(async (slug: string, options: CreateOptions) => (await work()).createTestSet(slug, options));

  addCallInTask(testSet, "update", {
    does: "retitle a test set, or move it to another track",
    who: "organiser",
    more: "On a terminal, it asks before it changes a final ranking.",
    example: "en-fr --task med27 --track documents",
  })
    .argument("<slug>", "the test set", parseSlug)
    .option("--title <text>", "its name on the site")
    .option("--track <slug>", "the track that it joins", parseSlug)
    .option("--no-track", "take it out of its track")
    .option("--overall", "count it towards its track's overall ranking")
    .option("--no-overall", "leave it out of that ranking")
    .action(async (slug: string, options: UpdateOptions, command: Command) => {
      if ([options.title, options.track, options.overall].every((setting) => setting === undefined))
        command.error("error: give at least one setting to change");
      await (await work()).updateTestSet(slug, options);
    });

  addAction(testSet, "report", "show the import report", "Prints the import report of the newest version.")
    .option("--json", "print JSON")
    .action(async (slug: string, options: InTask) => (await work()).showReport(slug, options));

  addAction(
    testSet,
    "export",
    "print a test set as Termboard JSONL",
    "Prints the newest version as Termboard JSONL, with its references, annotations and hand-outs.",
  ).action(async (slug: string, options: InTask) => (await work()).exportTestSet(slug, options));

  addTerm(testSet);
  addVariants(testSet);

  addAction(
    testSet,
    "release",
    "close a test set, and open all of it to everyone",
    "Closes a test set, and opens its references, annotations and outputs to everyone. This cannot be undone.",
  )
    .option("--json", "print JSON")
    .action(async (slug: string, options: InTask) => (await work()).releaseTestSet(slug, options));

  addAction(
    testSet,
    "delete",
    "delete a test set that has no submissions",
    "Deletes a test set with all its versions. One that has submissions is refused.",
  ).action(async (slug: string, options: InTask) => (await work()).deleteTestSet(slug, options));
}

export function addSource(program: Command): void {
  addCallInTask(program, "source", {
    does: "download the file to translate",
    who: "team",
    more: "It needs no token once the test set is released.",
    example: ["--task sample --testset en-fr", "--task wmt25 --testset en-de --condition proper --output source.jsonl"],
  })
    .requiredOption("--testset <slug>", "the test set", parseSlug)
    .option("--condition <name>", "whose terms to hand out; where there are several, none by default")
    .option("--format <name>", "such as text (no terms) or tagged (terms in tags); by default the test set's own")
    .option("--tags <tags>", "three tags for the tagged format, with spaces between them")
    .option("--output <file>", "where to write it; by default a new file, named after the test set")
    .action(async (options: SourceOptions) => (await work()).downloadSource(options));
}
