import type { Command } from "commander";
import { addMetricOptions, addTestSetOptions, examples } from "../../terminal/options.ts";
import type { ScoreOptions } from "./score.ts";

export function addScore(program: Command): void {
  const command = program
    .command("score")
    .summary("score outputs offline")
    .description(
      "Scores outputs against a test set, with no server. Generic metrics need only a reference, and most term metrics only a source and its terms.",
    )
    .argument("<output...>", "a file for each system, or a zip of them");
  addMetricOptions(addTestSetOptions(command), "only these")
    .option("--ci", "add 95% intervals, and a paired test of each output against the first")
    .option("--by <label>", "add the scores for each value of a label, such as domain")
    .option("--explain", "list each term with its right and wrong renderings")
    .option("--json", "print JSON, with every metric at full precision")
    .addHelpText(
      "after",
      examples(
        "termboard score --langs en-fr --testset sample/testset.jsonl sample/outputs/*.txt",
        "termboard score --langs en-de --reference reference.de --metrics bleu,chrfpp --json output.de",
        "termboard score --langs en-de --source text.en --reference text.de --terms glossary.xlsx --explain new.de",
        "termboard score --langs en-de --source text.en --terms glossary.csv engine-a.de engine-b.de",
        "termboard score --langs en-de --testset test.xml --ci baseline.de new.de",
      ),
    )
    .action(async (outputs: string[], options: ScoreOptions) => (await import("./score.ts")).score(outputs, options));
}
