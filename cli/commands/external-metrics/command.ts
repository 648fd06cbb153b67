/** Declares `termboard metric` and `termboard scorer`. Their actions are imported on demand. */
import { type Command, Option } from "commander";
import { addCallInTask, addGroup } from "../../client/declare.ts";
import { examples, parseSlug, SERVER_HELP } from "../../terminal/options.ts";
import type { ExternalScorerOptions } from "./external-scorer.ts";
import type { CreateOptions, InSet, TokenOptions } from "./metrics.ts";

const metrics = (): Promise<typeof import("./metrics.ts")> => import("./metrics.ts");

const SET = "--task med27 --testset en-fr";
const EXPIRES = ["--expires <date>", 'the token\'s end, such as "2027-03-01 AoE"; in 30 days by default'] as const;

function addInSet(parent: Command, name: string, does: string, example: string): Command {
  const call = addCallInTask(parent, name, { does, who: "organiser", example });
  return call.requiredOption("--testset <slug>", "the test set", parseSlug);
}

function addAboutOne(parent: Command, name: string, does: string, more = ""): Command {
  return addInSet(parent, name, does, `comet ${SET} ${more}`).argument("<id>", "the metric, such as comet", parseSlug);
}

export function addMetric(program: Command): void {
  const group = addGroup(program, "metric", "declare external metrics, such as COMET");

  addAboutOne(
    group,
    "create",
    "declare a metric, and print its scorer's token",
    "--name COMET --signature wmt22-comet-da",
  )
    .option("--name <text>", "as pages show it; the id by default")
    .requiredOption("--signature <text>", "the model, its version, and every setting that changes the number")
    .addOption(new Option("--kind <kind>", "what it measures").choices(["generic", "term"]).default("generic"))
    .option("--reference-free", "it needs no reference, and so can score a test set that has none")
    .option("--lower-is-better", "as for an error rate")
    .option(...EXPIRES)
    .action(async (id: string, options: CreateOptions) => (await metrics()).createMetric(id, options));

  addInSet(group, "list", "list a test set's external metrics, with their progress", SET).action(
    async (options: InSet) => (await metrics()).listMetrics(options),
  );

  const token = addGroup(group, "token", "replace or revoke a scorer's token");
  addAboutOne(token, "replace", "print a new token, which ends the old one")
    .option(...EXPIRES)
    .action(async (id: string, options: TokenOptions) => (await metrics()).replaceToken(id, options));
  addAboutOne(token, "revoke", "end the token, and keep the scores").action(async (id: string, options: InSet) =>
    (await metrics()).revokeToken(id, options),
  );

  addAboutOne(group, "remove", "remove a metric with its scores; published results keep theirs").action(
    async (id: string, options: InSet) => (await metrics()).removeMetric(id, options),
  );
}

export function addExternalScorer(program: Command): void {
  program
    .command("scorer")
    .summary("score submissions with an outside command, such as COMET")
    .description(
      "Score submissions on an external metric. The command runs once for each, with no shell. It reads a line of " +
        "JSON for each segment (source, output, reference, references), and prints a number a line. " +
        `${SERVER_HELP} That token is the metric's own, from \`termboard metric create\`.`,
    )
    .usage("--metric <id> [--watch] -- <command...>")
    .argument("<command...>", "the program and its arguments")
    .requiredOption("--metric <id>", "must be the token's, so that no score goes to another metric")
    .option("--watch", "keep waiting for submissions, also through outages")
    .addHelpText(
      "after",
      examples(
        "termboard scorer --metric comet -- python3 adapters/comet_scores.py",
        "termboard scorer --metric bertscore --watch -- python3 adapters/bertscore_f1.py --lang fr",
      ),
    )
    .action(async (command: string[], options: ExternalScorerOptions) =>
      (await import("./external-scorer.ts")).runExternalScorer(command, options),
    );
}
