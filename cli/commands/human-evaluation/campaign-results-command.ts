import type { Command } from "commander";
import type { InTask } from "../../client/answer.ts";
import { addGroup } from "../../client/declare.ts";
import { addCallOnCampaign, EXAMPLE_ID } from "./campaign-call.ts";
import type { ExportOptions, ImportOptions } from "./campaign-results.ts";

const results = (): Promise<typeof import("./campaign-results.ts")> => import("./campaign-results.ts");

export function addCampaignResults(campaign: Command): void {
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
