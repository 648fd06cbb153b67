import type { Command } from "commander";
import { addCallInTask } from "../../client/declare.ts";
import { parseSlug } from "../../terminal/options.ts";
import type { BoardOptions, RankingOptions } from "./boards.ts";

const boards = (): Promise<typeof import("./boards.ts")> => import("./boards.ts");

export function addBoards(program: Command): void {
  const add = (name: string, does: string, example: string): Command =>
    addCallInTask(program, name, { does, who: "anyone", example })
      .option("--condition <name>", "the first one by default")
      .option("--metric <id>", "ranks the systems; the task's own by default")
      .option("--official", "only the primary systems and the baselines")
      .option("--final", "for an organiser: count the held-out segments before the close");

  add("board", "print a test set's board", "--task sample --testset en-fr --metric chrfpp")
    .requiredOption("--testset <slug>", "the test set", parseSlug)
    .action(async (options: BoardOptions) => (await boards()).showBoard(options));

  add("overall", "print the ranking across a task's test sets", "--task wmt25 --condition proper --official").action(
    async (options: RankingOptions) => (await boards()).showOverall(options),
  );
}
