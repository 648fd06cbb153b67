/** Declares `termboard metric` and `termboard scorer`. Their actions are imported on demand. */
import { type Command, Option } from "commander";
import { addCallInTask, addGroup } from "../../client/declare.ts";
import { examples, parseSlug, SERVER_HELP } from "../../terminal/options.ts";
import type { ExternalScorerOptions } from "./external-scorer.ts";
import type { CreateOptions, InReach, TokenOptions } from "./metrics.ts";

const metrics = (): Promise<typeof import("./metrics.ts")> => import("./metrics.ts");

const TASK = "--task med27";
const EXPIRES = ["--expires <date>", 'the token\'s end, such as "2027-03-01 AoE"; in 30 days by default'] as const;

function addAboutOne(parent: Command, name: string, does: string, more = ""): Command {
  return addCallInTask(parent, name, { does, who: "organiser", example: `comet ${TASK} ${more}` })
    .argument("<id>", "the metric, such as comet", parseSlug)
    .option("--testset <slug>", "for a metric of this test set alone", parseSlug);
}

export function addMetric(program: Command): void {
  const group = addGroup(program, "metric", "declare external metrics, such as COMET");

  addAboutOne(
    group,
    "create",
    "declare a metric for a whole task, and print its scorer's token",
    "--name COMET --signature wmt22-comet-da",
  )
    .addOption(
      new Option("--track <slug>", "for this track's test sets alone").argParser(parseSlug).conflicts("testset"),
    )
    .option("--name <text>", "as pages show it; the id by default")
    .requiredOption("--signature <text>", "the model, its version, and every setting that changes the number")
    .addOption(new Option("--kind <kind>", "what it measures").choices(["generic", "term"]).default("generic"))
    .option("--reference-free", "it needs no reference, and so can score a test set that has none")
    .option("--lower-is-better", "as for an error rate")
    .option(...EXPIRES)
    .action(async (id: string, options: CreateOptions) => (await metrics()).createMetric(id, options));

  addCallInTask(group, "list", {
    does: "list the external metrics, with their progress",
    who: "organiser",
    example: TASK,
  })
    .option("--testset <slug>", "only those that score this test set", parseSlug)
    .action(async (options: InReach) => (await metrics()).listMetrics(options));

  const token = addGroup(group, "token", "replace or revoke a scorer's token");
  addAboutOne(token, "replace", "print a new token, which ends the old one")
    .option(...EXPIRES)
    .action(async (id: string, options: TokenOptions) => (await metrics()).replaceToken(id, options));
  addAboutOne(token, "revoke", "end the token, and keep the scores").action(async (id: string, options: InReach) =>
    (await metrics()).revokeToken(id, options),
  );

  addAboutOne(group, "remove", "remove a metric with its scores; published results keep theirs").action(
    async (id: string, options: InReach) => (await metrics()).removeMetric(id, options),
  );
}

export function addExternalScorer(program: Command): void {
  program
    .command("scorer")
    .summary("score submissions with an outside command, such as COMET")
    .description(
      "Score submissions on an external metric. The command runs once for each, with no shell. It reads a line of " +
        "JSON for each segment (source, output, reference, references, id, doc, terms, sentences, handouts, testSet, " +
        'langs, condition), and prints a line for each: a number, or {"sum": a, "count": b}. ' +
        `${SERVER_HELP} That token is the metric's own, from \`termboard metric create\`.`,
    )
    .usage("--metric <id> [--watch] [--keep-running] -- <command...>")
    .argument("<command...>", "the program and its arguments")
    .requiredOption("--metric <id>", "must be the token's, so that no score goes to another metric")
    .option("--watch", "keep waiting for submissions, also through outages")
    .option("--keep-running", "start the command once; an empty line ends each submission, and each answer")
    .addHelpText(
      "after",
      examples(
        "termboard scorer --metric comet -- python3 adapters/comet_scores.py",
        "termboard scorer --metric bertscore --watch --keep-running -- python3 adapters/bertscore_f1.py --lang fr",
      ),
    )
    .action(async (command: string[], options: ExternalScorerOptions) =>
      (await import("./external-scorer.ts")).runExternalScorer(command, options),
    );
}
