import { type Command, Option } from "commander";
import { BANK_FORMATS } from "../../../core/term-banks/bank-formats.ts";
import { addCallInTask } from "../../client/declare.ts";
import { parseSlug } from "../../terminal/slug.ts";
import type { ApplyOptions, ExportOptions } from "./bank.ts";

const work = (): Promise<typeof import("./bank.ts")> => import("./bank.ts");

export function addBankCommands(terms: Command): void {
  addCallInTask(terms, "export", {
    does: "download a term bank as CSV or TBX",
    who: "organiser",
    example: "en-fr --task med27 --format tbx",
  })
    .argument("<bank>", "the term bank", parseSlug)
    .addOption(new Option("--format <name>", "the file's format").choices(BANK_FORMATS).default("csv"))
    .option("--output <file>", "where to write it; by default a new file named after the bank")
    .action(async (bank: string, options: ExportOptions) => (await work()).exportBank(bank, options));

  addCallInTask(terms, "apply", {
    does: "annotate a test set with a term bank",
    who: "organiser",
    more: "It makes a new version, and prints its report. The test set's own annotations and hand-outs stay.",
    example: "en-fr --task med27 --testset en-fr --dry-run",
  })
    .argument("<bank>", "the term bank", parseSlug)
    .requiredOption("--testset <slug>", "the test set", parseSlug)
    .option("--dry-run", "print the report, and store nothing")
    .action(async (bank: string, options: ApplyOptions) => (await work()).applyBank(bank, options));
}
