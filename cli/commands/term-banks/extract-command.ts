import { type Command, InvalidArgumentError } from "commander";
import { examples, SERVER_HELP } from "../../terminal/help.ts";
import { parseSlug } from "../../terminal/slug.ts";
import type { ExtractCommandOptions } from "./extract.ts";
import { addParallelTextOptions } from "./parallel-text-options.ts";

function parseCount(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) < 1) throw new InvalidArgumentError("Give a whole number, from 1 up.");
  return Number(text);
}

export function addExtract(terms: Command): void {
  const command = terms
    .command("extract")
    .summary("list the term candidates of parallel text")
    .description(
      `Align parallel text, and list the pairs of phrases that could be terms, highest Q-value first. Only --task needs a server. ${SERVER_HELP}`,
    );
  addParallelTextOptions(command)
    .option("--alignments <file>", "another aligner's links in Pharaoh format, which count white-space tokens from 0")
    .option("--min-frequency <number>", "leave out pairs that were aligned less often", parseCount, 2)
    .option("--max-words <number>", "of a phrase, not counting function words (default: 5)", parseCount)
    .option("--limit <number>", "keep only so many of the best", parseCount)
    .option("--task <slug>", "for an organiser: upload the candidates to this task, for review", parseSlug)
    .option("--bank <slug>", "the term bank that gets them; by default the language pair", parseSlug)
    .hook("preAction", () => {
      const { task, bank } = command.opts<ExtractCommandOptions>();
      if (bank && !task) command.error("error: --bank needs --task");
    })
    .option("--json", "print JSON, with every candidate")
    .addHelpText(
      "after",
      examples(
        "termboard terms extract --langs en-fr --tmx memory.tmx --limit 200",
        "termboard terms extract --langs en-de --source train.en --reference train.de --json",
        "termboard terms extract --langs en-fr --tmx memory.tmx --task med27",
      ),
    )
    .action(async (options: ExtractCommandOptions) => (await import("./extract.ts")).extract(options));
}
