import { countWhile } from "../../base/binary-search.ts";
import { allSegments, type Occurrence, type Source, type Span } from "../../base/test-set.ts";
import type { Reading } from "../reading.ts";
import { align, UNSEEN } from "../segments/alignment.ts";
import { collectSegments } from "../segments/segment-checks.ts";
import type { TermLine } from "./term-format.ts";
import { tidy } from "./tidy.ts";

/** The occurrences that a per-segment list gives to each segment of a test set, scored or not. */
export function collectList(reading: Reading, lines: Iterable<TermLine>, testSet: Source): Occurrence[][] {
  const segments = allSegments(testSet);
  const collected = collectSegments(reading, withTermsChecked(reading, lines), ({ source }) => [source ?? ""]);
  return align(reading, collected, { name: "the test set", segments }).map(({ source, tags = [] }, index) => {
    const moved = source && segments[index].source ? spanMover(source, segments[index].source) : undefined;
    return tags.map(({ source, targets, span }) => ({
      source,
      targets,
      ...(span && moved && { sourceSpan: moved(span) }),
    }));
  });
}

function* withTermsChecked(reading: Reading, lines: Iterable<TermLine>): Generator<TermLine> {
  for (const entry of lines) {
    reading.tally("termForms", entry.tags.length, entry.line);
    const tags = entry.tags.flatMap((tag) => {
      const tidied = { ...tag, source: tidy(tag.source), targets: tag.targets.map(tidy) };
      if (tidied.source && !tidied.targets.includes("")) return tidied;
      reading.flawed.add("incomplete", [tag.source, ...tag.targets], entry.line);
      return [];
    });
    yield { ...entry, tags };
  }
}

/** Carries spans over between two texts that differ only in white space. */
function spanMover(from: string, to: string): (span: Span) => Span {
  const visible = (text: string): number[] =>
    Array.from(text.replace(UNSEEN, (run) => " ".repeat(run.length)).matchAll(/[^ ]/g), ({ index }) => index);
  const [ours, theirs] = [visible(from), visible(to)];
  const before = (offset: number): number => countWhile(ours, (index) => index < offset);
  return ([start, end]) => [theirs[before(start)], theirs[before(end) - 1] + 1];
}
