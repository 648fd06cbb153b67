import { hash } from "../base/hash.ts";
import type { Item, Judgement, Protocol, SampledSegment, SampledSystem, ShownOutput } from "./sample.ts";

/** A 32-bit number that depends on its parts alone. FNV's values for like texts lie close, so they are stirred. */
export function lot(...parts: (string | number)[]): number {
  let bits = hash(JSON.stringify(parts));
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** The same `purpose`, which starts with the seed, gives the same order. */
export function shuffled<Value>(values: readonly Value[], ...purpose: (string | number)[]): Value[] {
  return values
    .map((value, index) => ({ value, drawn: lot(...purpose, index) }))
    .sort((a, b) => a.drawn - b.drawn)
    .map(({ value }) => value);
}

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

/** An item as one rater meets it. */
export interface Turn {
  item: Item;
  /** The rater sees a comparison's second output as A. */
  swapped: boolean;
}

/**
 * A segment's items stay together, so that its source is read once. Term checks come after every comparison, since
 * an output that was seen with its terms would be known again in the next pair.
 */
export function turnsOf(items: readonly Item[], seed: string, rater: number): Turn[] {
  const own = items.filter(({ raters }) => raters.includes(rater));
  const bySegment = [...Map.groupBy(own, ({ segment }) => segment)];
  return shuffled(bySegment, seed, "segments", rater)
    .flatMap(([segment, together]) => shuffled(together, seed, "items", rater, segment))
    .sort((a, b) => Number(a.kind === "terms") - Number(b.kind === "terms"))
    .map((item) => ({ item, swapped: item.kind === "comparison" && lot(seed, "sides", rater, item.id) % 2 === 1 }));
}

const OTHER_SIDE = { a: "b", b: "a", equal: "equal" } as const;

/** From the sides that the rater saw to the item's own, and back. */
export function turned(judgement: Judgement, { swapped }: Turn): Judgement {
  return swapped && judgement.kind === "comparison"
    ? { ...judgement, better: OTHER_SIDE[judgement.better] }
    : judgement;
}
