import { count } from "../../../core/base/wording.ts";
import { type Explanation, type Rendering, type TermExplanation, total } from "../../../core/scoring/tally.ts";
import { table } from "../../terminal/table.ts";

const COUNTS = ["due", "right", "wrong", "omitted", "unknown"];
/** Keeps the headings in sight. The time to lay out one table also grows with the square of its rows. */
const TERMS_PER_TABLE = 50;

function listOf(label: string, renderings: Rendering[]): string[] {
  if (renderings.length === 0) return [];
  return [`${label}: ${renderings.map(({ text, count }) => `"${text}" ×${count}`).join(", ")}`];
}

function rowOf({ source, occurrences, right, wrong, omitted, unknown }: TermExplanation): string[] {
  const counts = [occurrences, total(right), total(wrong), omitted, unknown].map(String);
  return [source, ...counts, [...listOf("right", right), ...listOf("wrong", wrong)].join("; ")];
}

export function explanationTable(system: string, { terms, misses, locatedShare }: Explanation): string {
  const occurrences = terms.reduce((sum, term) => sum + term.occurrences, 0);
  const located =
    locatedShare === undefined ? "" : ` A wrong rendering was located for ${locatedShare.toFixed(1)}% of the misses.`;
  const pages = Map.groupBy(terms.map(rowOf), (_, index) => Math.floor(index / TERMS_PER_TABLE));
  const tables = [...pages.values()].map((rows) =>
    table([["term", ...COUNTS, "renderings"], ...rows], ["left", ...COUNTS.map(() => "right" as const)]),
  );
  return `${system} misses ${misses} of ${count(occurrences, "term occurrence")}.${located}\n${tables.join("\n\n")}`;
}
