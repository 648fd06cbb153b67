/** Declares `termboard campaign`. Its actions are imported on demand, so that other commands start without them. */
import { type Command, Option } from "commander";
import type { InTask } from "../../client/answer.ts";
import { addCallInTask, addGroup, type Call, parseNumber } from "../../client/declare.ts";
import { parseSlug } from "../../terminal/options.ts";
import type { BoardOptions, CreateOptions, DeleteOptions, LinkOptions } from "./campaigns.ts";
import type { ExportOptions, ImportOptions } from "./results.ts";

const EXAMPLE_ID = "3f9c2a7be01d54c86a10";

function addCallOnCampaign(parent: Command, name: string, call: Omit<Call, "who">): Command {
  return addCallInTask(parent, name, { ...call, who: "organiser" }).argument("<campaign>", "its id");
}

const results = (): Promise<typeof import("./results.ts")> => import("./results.ts");

function addResultCommands(campaign: Command): void {
  addCallOnCampaign(campaign, "results", {
    does: "show the human scores, the raters' agreement, and which metric is closest to them",
    example: `${EXAMPLE_ID} --task med27`,
  }).action(async (id: string, options: InTask) => (await results()).showResults(id, options));

  const judgements = addGroup(campaign, "judgements", "export and import judgements as CSV");
  addCallOnCampaign(judgements, "export", {
    does: "save the judgements as CSV",
    example: `${EXAMPLE_ID} --task med27 -o rated.csv`,
  })
    .option("-o, --output <file>", "where to save them")
    .option("--full", "add the texts, and a row for each judgement that is still due")
    .action(async (id: string, options: ExportOptions) => (await results()).exportJudgements(id, options));

  addCallOnCampaign(judgements, "import", {
    does: "import judgements from CSV",
    more: "If a row is wrong, or differs from a stored judgement, nothing is stored.",
    example: `${EXAMPLE_ID} rated.csv --task med27`,
  })
    .argument("<file>", "with the columns of an export")
    .option("--replace", "replace stored judgements that differ")
    .option("--encoding <name>", "if the file is not UTF-8, such as windows-1252")
    .action(async (id: string, file: string, options: ImportOptions) =>
      (await results()).importJudgements(id, file, options),
    );
}

const campaigns = (): Promise<typeof import("./campaigns.ts")> => import("./campaigns.ts");

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const days = (): Option => new Option("--days <n>", "how long a link works (default: 30)").argParser(parseNumber);
const replace = (): Option => new Option("--replace", "let its scores take the place of another campaign's");

function addAboutOne(parent: Command, name: string, does: string, rest = ""): Command {
  return addCallOnCampaign(parent, name, { does, example: `${EXAMPLE_ID} ${rest}--task med27` });
}

function addAboutLink(parent: Command, name: string, does: string): Command {
  return addAboutOne(parent, name, does, "R1 ").argument("<rater>", "a name or an id");
}

export function addCampaign(program: Command): void {
  const group = addGroup(program, "campaign", "have people rate outputs");

  addCallInTask(group, "create", {
    does: "start a campaign, and print each rater's link",
    who: "organiser",
    more: "The protocol scores asks for scores from 1 to 5, comparison for the better of two outputs with their terms concealed, and terms for that and then a check of each term.",
    example: "--task med27 --testset en-fr --protocol scores --rater R1 --rater R2 --rater R3",
  })
    .requiredOption("--testset <slug>", "the test set", parseSlug)
    .option("--condition <name>", "where the test set has several")
    .addOption(
      new Option("--protocol <name>", "what raters are asked")
        .choices(["scores", "comparison", "terms"])
        .makeOptionMandatory(),
    )
    .requiredOption("--rater <name>", "repeat it for each rater", collect)
    .option("--raters-per-item <n>", "how many see each item (default: 3, or all if fewer)", parseNumber)
    .option(
      "--system <name>",
      "a name, TEAM/SYSTEM or a submission's id; repeat it (default: the primary ones that are not flagged)",
      collect,
    )
    .option("--segments <n>", "the sample's size (default: 50)", parseNumber)
    .addOption(
      new Option("--sampling <how>", "from all segments, or those where terms differ").choices(["random", "differing"]),
    )
    .option("--whole-documents", "rate a long document whole, and not one passage of it")
    .option("--seed <text>", "draws the same sample and order again")
    .option("--title <text>", "raters never see it")
    .addOption(days())
    .option("--early", "start before the close, though raters see references; it is logged")
    .action(async (plan: CreateOptions) => (await campaigns()).createCampaign(plan));

  addCallInTask(group, "list", { does: "list a task's campaigns", who: "organiser", example: "--task med27" }).action(
    async (options: InTask) => (await campaigns()).listCampaigns(options),
  );

  addAboutOne(group, "show", "show a campaign, and how far each rater is").action(async (id: string, options: InTask) =>
    (await campaigns()).showCampaign(id, options),
  );

  addAboutOne(group, "close", "close a campaign for good, which ends its links")
    .option("--board", "put its scores on the public board, if they replace none (default: ask; in a script, yes)")
    .option("--no-board", "keep its scores off the board")
    .addOption(replace())
    .action(async (id: string, options: BoardOptions) => (await campaigns()).closeCampaign(id, options));

  const board = addGroup(group, "board", "choose which campaign a board shows");
  addAboutOne(board, "add", "put a closed campaign's scores on its public board")
    .addOption(replace())
    .action(async (id: string, options: BoardOptions) => (await campaigns()).addToBoard(id, options));
  addAboutOne(board, "remove", "take a campaign's scores off its board").action(async (id: string, options: InTask) =>
    (await campaigns()).removeFromBoard(id, options),
  );

  addAboutOne(group, "delete", "delete a campaign for good, with its links and judgements")
    .option("--force", "even if it has judgements")
    .action(async (id: string, options: DeleteOptions) => (await campaigns()).deleteCampaign(id, options));

  addResultCommands(group);

  const link = addGroup(group, "link", "replace or revoke a rater's link");
  addAboutLink(link, "replace", "print a new link, which ends the old one")
    .addOption(days())
    .action(async (id: string, rater: string, options: LinkOptions) =>
      (await campaigns()).replaceLink(id, rater, options),
    );
  addAboutLink(link, "revoke", "end a link, and keep the rater's judgements").action(
    async (id: string, rater: string, options: InTask) => (await campaigns()).revokeLink(id, rater, options),
  );
}
