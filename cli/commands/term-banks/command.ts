import type { Command } from "commander";
import { examples } from "../../terminal/help.ts";
import { addBankCommands } from "./bank-command.ts";
import { addAnnotate, addPseudoTestSet } from "./constraint-commands.ts";
import { addExtract } from "./extract-command.ts";

const SUBCOMMANDS: ((terms: Command) => void)[] = [addExtract, addBankCommands, addAnnotate, addPseudoTestSet];

export function addTerms(program: Command): void {
  const terms = program
    .command("terms")
    .description("find terms in parallel text, and prepare data with them")
    .addHelpText("after", examples("termboard terms extract --langs en-fr --tmx memory.tmx"));
  for (const add of SUBCOMMANDS) add(terms);
}
