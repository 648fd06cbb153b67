import type { Command } from "commander";
import { addCallInTask } from "../../client/declare.ts";
import { parseSlug } from "../../terminal/options.ts";
import type { OverallOptions } from "./boards.ts";
import type { SliceOptions } from "./slices.ts";

const boards = (): Promise<typeof import("./boards.ts")> => import("./boards.ts");

export function addBoards(program: Command): void {
  const add = (name: string, does: string, example: string): Command =>
    addCallInTask(program, name, { does, who: "anyone", example })
      .option("--condition <name>", "the first one by default")
      .option("--metric <id>", "ranks the systems; the official one by default")
      .option("--official", "only the primary systems and the baselines")
      .option("--final", "for an organiser: count the held-out segments before the close");

  add("board", "print a test set's board", "--task sample --testset en-fr --metric chrfpp")
    .requiredOption("--testset <slug>", "the test set", parseSlug)
    .option("--by <label>", "a column for each value of a label, such as domain; for an organiser until the release")
    .option("--slice <value>", "rank the systems within this slice")
    .action(async (options: SliceOptions) =>
      (options.by ?? options.slice) === undefined
        ? (await boards()).showBoard(options)
        : (await import("./slices.ts")).showSlices(options),
    );

  add("overall", "print the ranking across a track's test sets", "--task wmt25 --track track2 --condition proper")
    .option("--track <slug>", "the first one by default", parseSlug)
    .option("--direction <pair>", "rank one language pair's test sets alone, such as en-pl")
    .action(async (options: OverallOptions) => (await boards()).showOverall(options));
}
