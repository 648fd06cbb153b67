/** What `termboard score` says of the glossary entries that stand in the source, and are not scored there. */
import { count, listSome, quote } from "../../../core/base/wording.ts";
import type { NotScoredTerm } from "../../../core/formats/import-report.ts";
import { NOT_SCORED_REASONS, notScoredTable } from "../../../core/reports/import-report.ts";
import { terminalTable } from "../../terminal/table.ts";
import { note } from "../../terminal/terminal.ts";
import { TERMS_PER_TABLE } from "./explain.ts";

const occurrencesOf = (terms: NotScoredTerm[]): string =>
  count(
    terms.reduce((sum, { occurrences }) => sum + occurrences, 0),
    "occurrence",
  );

/** Gives a line for each reason. `isListed` says that stdout has the whole list. */
export function noteNotScored(terms: NotScoredTerm[], isListed: boolean): void {
  for (const [reason, own] of Map.groupBy(terms, (term) => term.reason)) {
    const examples = listSome(own.map(({ source }) => quote(source)));
    note(
      `not scored: ${occurrencesOf(own)} of ${count(own.length, "term")}, ${NOT_SCORED_REASONS[reason]}: ${examples}`,
    );
  }
  if (terms.length > 0 && !isListed)
    note("note: --explain lists the entries that are not scored, with their segments.");
}

export function describeNotScored(terms: NotScoredTerm[]): string {
  const parts = Map.groupBy(terms, (_, index) => Math.floor(index / TERMS_PER_TABLE));
  const tables = [...parts.values()].map((rows) => terminalTable(notScoredTable(rows)));
  return `Not scored: ${occurrencesOf(terms)} of glossary entries in the source.\n${tables.join("\n\n")}`;
}
