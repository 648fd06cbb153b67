/**
 * Makes a sample's items, shares them among the raters, and puts each rater's in order. Every choice follows from the
 * campaign's seed. A rater's order is worked out anew on each request, so a change here would upset running campaigns.
 */
import { hash } from "../base/hash.ts";
import type { Item, Judgement, Protocol, SampledSegment, SampledSystem, ShownOutput } from "./sample.ts";

/** A 32-bit number that depends on its parts alone. FNV hashes of similar texts lie close, so the bits are mixed. */
function seededHash(...parts: (string | number)[]): number {
  let bits = hash(JSON.stringify(parts));
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** The same `key` always gives the same order. It is the campaign's seed, followed by what the order is for. */
export function shuffled<Value>(values: readonly Value[], ...key: (string | number)[]): Value[] {
  return values
    .map((value, index) => ({ value, drawn: seededHash(...key, index) }))
    .sort((a, b) => a.drawn - b.drawn)
    .map(({ value }) => value);
}

export interface ItemPlan {
  protocol: Protocol;
  seed: string;
  raters: number;
  ratersPerItem: number;
}

type UnassignedItem = Pick<Item, "kind" | "outputs">;

/** Texts that differ only in their spaces or in their Unicode composition look the same in a browser. */
const asDisplayed = (text: string): string =>
  text
    .normalize()
    .replace(/[ \t]+/g, " ")
    .trim();

function distinctOutputs(systems: readonly SampledSystem[], texts: readonly string[]): ShownOutput[] {
  const alike = Map.groupBy(systems, (_, index) => asDisplayed(texts[index]));
  return Array.from(alike.values(), (writers) => ({ submissions: writers.map(({ submission }) => submission) }));
}

function itemsFor(segment: SampledSegment, systems: readonly SampledSystem[], protocol: Protocol): UnassignedItem[] {
  const outputs = distinctOutputs(
    systems,
    segment.outputs.map(({ text }) => text),
  );
  if (protocol === "scores") return outputs.map((output) => ({ kind: "scores", outputs: [output] }));
  const concealed = segment.concealed?.map((stretches) => stretches.join("\0"));
  const sides = concealed ? distinctOutputs(systems, concealed) : [];
  const comparisons = sides.flatMap((first, index) =>
    sides.slice(index + 1).map((second): UnassignedItem => ({ kind: "comparison", outputs: [first, second] })),
  );
  if (protocol === "comparison" || segment.occurrences.length === 0) return comparisons;
  return [...comparisons, ...outputs.map((output): UnassignedItem => ({ kind: "terms", outputs: [output] }))];
}

/**
 * All items of a segment go to the same raters, so that a strict rater costs every system alike. The segments with the
 * most items are assigned first, each to the raters who have the fewest so far. So no two raters' shares differ by more
 * than one segment's items.
 */
export function createItems(
  segments: readonly SampledSegment[],
  systems: readonly SampledSystem[],
  plan: ItemPlan,
): Item[] {
  const unassigned = segments.map((segment) => itemsFor(segment, systems, plan.protocol));
  const loads = new Array<number>(plan.raters).fill(0);
  const assigned = new Array<number[]>(segments.length);
  const order = shuffled([...segments.keys()], plan.seed, "deal");
  for (const segment of order.sort((a, b) => unassigned[b].length - unassigned[a].length)) {
    assigned[segment] = shuffled([...loads.keys()], plan.seed, "raters", segment)
      .sort((a, b) => loads[a] - loads[b])
      .slice(0, plan.ratersPerItem)
      .sort((a, b) => a - b);
    for (const rater of assigned[segment]) loads[rater] += unassigned[segment].length;
  }
  return unassigned
    .flatMap((ofSegment, segment) => ofSegment.map((item) => ({ ...item, segment, raters: assigned[segment] })))
    .map((item, id) => ({ id, ...item }));
}

/** An item as one rater sees it. */
export interface AssignedItem {
  item: Item;
  /** The rater sees a comparison's second output as A. */
  swapped: boolean;
}

/**
 * One rater's items, in that rater's order. A segment's items stay together, so that its source is read once. Term
 * checks come after all comparisons, since a rater who had seen an output's terms would recognise it in a comparison.
 */
export function assignedItems(items: readonly Item[], seed: string, rater: number): AssignedItem[] {
  const own = items.filter(({ raters }) => raters.includes(rater));
  const bySegment = [...Map.groupBy(own, ({ segment }) => segment)];
  return shuffled(bySegment, seed, "segments", rater)
    .flatMap(([segment, together]) => shuffled(together, seed, "items", rater, segment))
    .sort((a, b) => Number(a.kind === "terms") - Number(b.kind === "terms"))
    .map((item) => ({
      item,
      swapped: item.kind === "comparison" && seededHash(seed, "sides", rater, item.id) % 2 === 1,
    }));
}

const OTHER_SIDE = { a: "b", b: "a", equal: "equal" } as const;

/** Turns a judgement from the sides that the rater saw into the item's own sides, or back. */
export function swapSides(judgement: Judgement, { swapped }: AssignedItem): Judgement {
  return swapped && judgement.kind === "comparison"
    ? { ...judgement, better: OTHER_SIDE[judgement.better] }
    : judgement;
}
