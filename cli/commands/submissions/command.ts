import type { Command } from "commander";
import type { Printing, Saving } from "../../client/answer.ts";
import { addCall, addCallInTask, addGroup, type Call } from "../../client/declare.ts";
import { addMetricOptions, examples, parseSlug, SERVER_HELP } from "../../terminal/options.ts";
import { addEvidence } from "../flags/command.ts";
import type { SubmitOptions } from "./receipts.ts";
import type { ListOptions } from "./submissions.ts";

export function addSubmit(program: Command): void {
  const submit = program
    .command("submit")
    .summary("send an output, or a zip or a folder of them, and wait for the scores")
    .description(
      "Sends an output, and prints its receipt and scores. Sending it again is free. A name such as " +
        "my-system.en-fr.proper.txt, or one of WMT25's or WMT26's, says where its file goes. " +
        `If one file of a zip or a folder is refused, none is stored. ${SERVER_HELP}`,
    )
    .argument("<file>", "the system's output, or a zip or a folder of outputs")
    .requiredOption("--task <slug>", "the task", parseSlug)
    .option("--testset <slug>", "the test set; not needed where the file's name gives it", parseSlug)
    .option(
      "--system <name>",
      "the system's name on the board; not needed where the file's name gives it, or for a check",
    )
    .option("--condition <name>", "what the system was given, where the test set has several conditions")
    .option("--team <name>", "for an organiser: whose system it is; without this it is a baseline")
    .option("--encoding <name>", "of a file that was not saved as UTF-8, such as windows-1252")
    .option("--check", "only say what submitting would do, which stores nothing and uses no quota");
  addMetricOptions(submit, "print only the official metric and these")
    .option("--json", "print JSON, with every metric")
    .addHelpText(
      "after",
      examples(
        "termboard submit --task sample --testset en-fr --check output.fr",
        "termboard submit --task sample --testset en-fr --system my-system output.fr",
        "termboard submit --task sample outputs.zip",
        "termboard submit --task wmt26 my-system.proper.medical.enpl.json",
      ),
    )
    .action(async (file: string, options: SubmitOptions, command: Command) =>
      (await import("./submit.ts")).submit(file, options, command),
    );
}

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

  addEvidence(group);

  add("clear", "rank an entry in spite of the flags that it has", "organiser")
    .option("--unset", "let the flags stand again")
    .action(async (id: string, options: Printing & { unset?: boolean }) => (await submissions()).clear(id, options));

  add("retry", "score a failed submission again", "organiser").action(async (id: string, options: Printing) =>
    (await submissions()).actOn(id, "retry", options),
  );
}
