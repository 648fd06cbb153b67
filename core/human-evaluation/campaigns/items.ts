import type { Protocol } from "./judgement.ts";
import { shuffled } from "./lots.ts";
import type { Item, SampledSegment, SampledSystem, ShownOutput } from "./sample.ts";

export interface Design {
  protocol: Protocol;
  seed: string;
  raters: number;
  ratersPerItem: number;
}

type Question = Pick<Item, "kind" | "outputs">;

/** A browser shows texts alike that differ only in their spaces, or in how their letters are composed. */
const asRead = (text: string): string =>
  text
    .normalize()
    .replace(/[ \t]+/g, " ")
    .trim();

function distinct(systems: readonly SampledSystem[], texts: readonly string[]): ShownOutput[] {
  const alike = Map.groupBy(systems, (_, index) => asRead(texts[index]));
  return Array.from(alike.values(), (writers) => ({ submissions: writers.map(({ submission }) => submission) }));
}

function questionsOn(segment: SampledSegment, systems: readonly SampledSystem[], protocol: Protocol): Question[] {
  const outputs = distinct(
    systems,
    segment.outputs.map(({ text }) => text),
  );
  if (protocol === "scores") return outputs.map((output) => ({ kind: "scores", outputs: [output] }));
  const concealed = segment.concealed?.map((stretches) => stretches.join("\0"));
  const sides = concealed ? distinct(systems, concealed) : [];
  const comparisons = sides.flatMap((first, index) =>
    sides.slice(index + 1).map((second): Question => ({ kind: "comparison", outputs: [first, second] })),
  );
  if (protocol === "comparison" || segment.occurrences.length === 0) return comparisons;
  return [...comparisons, ...outputs.map((output): Question => ({ kind: "terms", outputs: [output] }))];
}

/**
 * A segment goes whole to its raters, so that a strict rater costs every system alike. The largest are dealt first,
 * each to those who have least so far, and so no two raters' shares differ by more than one segment's items.
 */
export function dealItems(
  segments: readonly SampledSegment[],
  systems: readonly SampledSystem[],
  design: Design,
): Item[] {
  const questions = segments.map((segment) => questionsOn(segment, systems, design.protocol));
  const loads = new Array<number>(design.raters).fill(0);
  const dealt = new Array<number[]>(segments.length);
  const order = shuffled([...segments.keys()], design.seed, "deal");
  for (const segment of order.sort((a, b) => questions[b].length - questions[a].length)) {
    dealt[segment] = shuffled([...loads.keys()], design.seed, "raters", segment)
      .sort((a, b) => loads[a] - loads[b])
      .slice(0, design.ratersPerItem)
      .sort((a, b) => a - b);
    for (const rater of dealt[segment]) loads[rater] += questions[segment].length;
  }
  return questions
    .flatMap((asked, segment) => asked.map((question) => ({ ...question, segment, raters: dealt[segment] })))
    .map((item, id) => ({ id, ...item }));
}
