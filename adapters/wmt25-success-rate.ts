/**
 * The term success rate of WMT25's track 2, times 100, for `termboard scorer`, with or without --keep-running.
 *
 * A glossary entry counts in a document if its source term stands in the source, and one of its targets in the
 * reference. It scores the count of its targets in the output over the count of its source term, 1 at most. All counts
 * are of lower-cased substrings. The argument names the condition whose glossary counts, and is `proper` by default.
 */
import { createInterface } from "node:readline";

interface Segment {
  source: string;
  output: string;
  reference?: string;
  handouts: Record<string, { source: string; targets: string[] }[] | undefined>;
}

const [condition = "proper"] = process.argv.slice(2);

const countIn = (text: string, term: string): number => text.split(term.trim().toLowerCase()).length - 1;

function rate(segment: Segment): { sum: number; count: number } {
  const [source, output, reference] = [segment.source, segment.output, segment.reference ?? ""].map((text) =>
    text.toLowerCase(),
  );
  // A test set that lacks the condition has nothing to count.
  const successes = (segment.handouts[condition] ?? []).flatMap(({ source: term, targets }) => {
    const due = countIn(source, term);
    if (due === 0 || !targets.some((target) => reference.includes(target.toLowerCase()))) return [];
    return Math.min(1, targets.reduce((found, target) => found + countIn(output, target), 0) / due);
  });
  return { sum: 100 * successes.reduce((sum, success) => sum + success, 0), count: successes.length };
}

for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
  console.log(line === "" ? "" : JSON.stringify(rate(JSON.parse(line))));
}
