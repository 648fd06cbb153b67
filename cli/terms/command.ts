import type { Command } from "commander";
import { addGroup } from "../client/declare.ts";

const SUBCOMMANDS: ((terms: Command) => void)[] = [];

export function addTerms(program: Command): void {
  const terms = addGroup(program, "terms", "find terms in parallel text, and prepare data with them");
  for (const add of SUBCOMMANDS) add(terms);
}
