import { type Command, Option } from "commander";

export interface ParallelTextOptions {
  langs: string;
  source?: string;
  reference?: string;
  tmx?: string;
}

export function addParallelTextOptions(command: Command): Command {
  return command
    .requiredOption("--langs <pair>", "the source and target languages, such as en-fr")
    .option("--source <file>", "the source text, a sentence a line")
    .option("--reference <file>", "its translation, line by line")
    .addOption(new Option("--tmx <file>", "a translation memory, in their place").conflicts(["source", "reference"]))
    .hook("preAction", () => {
      const { source, reference, tmx } = command.opts<ParallelTextOptions>();
      if (!tmx && !(source && reference)) command.error("error: give either --tmx, or both --source and --reference");
    });
}
