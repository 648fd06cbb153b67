import type { Command } from "commander";
import type { Printing, Saving } from "../../client/answer.ts";
import { addCall, addCallInTask, addGroup, type Call } from "../../client/declare.ts";
import { parseSlug } from "../../terminal/slug.ts";
import type { ListOptions } from "./submissions.ts";

const submissions = (): Promise<typeof import("./submissions.ts")> => import("./submissions.ts");

export function addSubmission(program: Command): void {
  const group = addGroup(program, "submission", "list, download, withdraw, reinstate and moderate submissions");
  const add = (name: string, does: string, who: Call["who"], rest = ""): Command =>
    addCall(group, name, { does, who, example: `5f2c9a41d07be3861c4e ${rest}` }).argument(
      "<id>",
      "from its receipt, or from `termboard submission list`",
    );

  addCallInTask(group, "list", {
    does: "list your team's submissions, or for an organiser all",
    who: "team",
    example: "--task med27",
  })
    .option("--testset <slug>", "only those to this test set", parseSlug)
    .option("--team <team>", "for an organiser: only those of this team")
    .action(async (options: ListOptions) => (await submissions()).listSubmissions(options));

  add("show", "show a submission's status and scores", "anyone").action(async (id: string, options: Printing) =>
    (await submissions()).showSubmission(id, options),
  );

  add("download", "download a submission's file, as it was sent", "team", "--output output.fr")
    .option("--output <file>", "where to write it; by default a new file, named after the submission")
    .action(async (id: string, options: Saving) => (await submissions()).downloadSubmission(id, options));

  add("withdraw", "take a submission off its board; until the deadline it can be reinstated", "team").action(
    async (id: string, options: Printing) => (await submissions()).actOn(id, "withdraw", options),
  );

  add("reinstate", "make a withdrawn or replaced file its system's entry again", "team").action(
    async (id: string, options: Printing) => (await submissions()).reinstate(id, options),
  );

  add("hide", "hide an entry", "organiser", '--reason "Trained on the test set"')
    .requiredOption("--reason <text>", "which its team reads")
    .action(async (id: string, options: Printing & { reason: string }) =>
      (await submissions()).moderate(id, { hiddenReason: options.reason }, options),
    );

  add("unhide", "show a hidden entry again", "organiser").action(async (id: string, options: Printing) =>
    (await submissions()).moderate(id, { hiddenReason: null }, options),
  );

  add("clear", "rank an entry although it is flagged for term stuffing", "organiser")
    .option("--unset", "let the flag stand again")
    .action(async (id: string, options: Printing & { unset?: boolean }) =>
      (await submissions()).moderate(id, { stuffingCleared: !options.unset }, options),
    );

  add("retry", "score a failed submission again", "organiser").action(async (id: string, options: Printing) =>
    (await submissions()).actOn(id, "retry", options),
  );
}
