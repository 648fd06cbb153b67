import { type Command, Option } from "commander";
import { addCallInTask } from "../../client/declare.ts";
import { parseSlug } from "../../terminal/options.ts";
import type { FindingsOptions } from "./findings.ts";

const collect = (list: string, earlier: string[] = []): string[] => [...earlier, list];

export function addFindings(program: Command): void {
  addCallInTask(program, "findings", {
    does: "print a track's table of results",
    more: "It has a row for each system, and under each condition and metric the mean and each test set.",
    who: "anyone",
    example: ["--task wmt25 --track track2", "--task wmt25 --metrics chrfpp,term_accuracy --official --format latex"],
  })
    .option("--track <slug>", "the first one by default", parseSlug)
    .option("--metrics <ids>", "with commas, or all; by default the official one, and one of the other kind", collect)
    .option("--conditions <names>", "with commas; all by default", collect)
    .option("--metric <id>", "ranks the systems; the official one if it is shown, or else the first")
    .option("--condition <name>", "the systems are ranked under it; the first by default")
    .option("--official", "only the primary systems and the baselines")
    .option("--final", "for an organiser: count the held-out segments before the close")
    .addOption(new Option("--format <name>", "print a file").choices(["csv", "latex"]).conflicts("json"))
    .action(async (options: FindingsOptions) => (await import("./findings.ts")).showFindings(options));
}
