import type { Command } from "commander";
import { examples, SERVER_HELP } from "../../terminal/help.ts";
import type { ScorerOptions } from "./scorer.ts";

export function addScorer(program: Command): void {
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
    .action(async (command: string[], options: ScorerOptions) =>
      (await import("./scorer.ts")).runScorer(command, options),
    );
}
