import { type Command, Option } from "commander";
import { addCallInTask } from "../../client/declare.ts";
import { parseSlug } from "../../terminal/options.ts";
import type { ComparisonOptions } from "./comparisons.ts";

const comparisons = (): Promise<typeof import("./comparisons.ts")> => import("./comparisons.ts");

export function addComparisons(program: Command): void {
  const add = (name: string, does: string, example: string): Command =>
    addCallInTask(program, name, { does, more: "It covers a whole track, or one test set.", who: "anyone", example })
      .option("--track <slug>", "the first one by default", parseSlug)
      .option("--direction <pair>", "only the track's test sets of this language pair")
      .addOption(new Option("--testset <slug>", "one test set").argParser(parseSlug).conflicts(["track", "direction"]))
      .option("--generic <id>", "the generic metric")
      .option("--term <id>", "the term metric")
      .option("--official", "only the primary systems and the baselines")
      .option("--final", "for an organiser: count the held-out segments before the close");

  add("disagreement", "print where a generic metric and a term metric disagree", "--task sample --testset en-fr")
    .option("--condition <name>", "the first one by default")
    .action(async (options: ComparisonOptions) => (await comparisons()).showDisagreement(options));

  add("effect", "print what each system gains from one condition to another", "--task wmt25 --track track2")
    .option("--to <name>", "the condition that gains are measured to; proper, or else the first")
    .action(async (options: ComparisonOptions) => (await comparisons()).showEffect(options));
}
