import type { Metric } from "./metric.ts";
import { accepted, type Counted, concentration, preferred, wrong } from "./renderings.ts";
import { inDocuments, type Selection, termsOf } from "./selection.ts";
import { documentSettings, matcherSettings, TERM_METRIC } from "./term-metric.ts";

/** Two sums of the same shares can differ in their last digits, which must not flip the formula. */
const ROUNDING = 1e-9;

/** Hazem and Kageura's equation 8, from CoTERM⁺ and CoTERM⁻. */
export function integrate(positive: number, negative: number): number {
  return positive > negative + ROUNDING ? (positive + negative) / 2 : (positive - negative) / 2;
}

export const INTEGRATED_COTERMS: readonly Metric[] = [
  integrated("flexible", accepted, false),
  integrated("rigid", preferred, false),
  integrated("flexible", accepted, true),
  integrated("rigid", preferred, true),
];

function integrated(scenario: string, counted: Counted, byDocument: boolean): Metric {
  const variant = byDocument ? `${scenario} by document` : scenario;
  return {
    ...TERM_METRIC,
    id: `coterm_integrated_${scenario}${byDocument ? "_doc" : ""}`,
    name: `CoTERM integrated ${variant}`,
    canRank: false,
    summary: `Combines CoTERM⁺ ${variant} with CoTERM⁻, from −50 to 50; below 0, consistent errors outweigh right terms.`,
    version: 1,
    settings: byDocument ? documentSettings : matcherSettings,
    units: { unit: "term", derive: (selection) => rows(selection, counted, byDocument) },
    formula: (sums) => integrate(100 * (sums[0] / sums[1]), 100 * (sums[2] / sums[3])),
  };
}

/** The unit is the term, with all its documents, so that both halves of the formula see the same resample. */
function* rows(selection: Selection, counted: Counted, byDocument: boolean): Generator<number[]> {
  for (const term of termsOf(selection)) {
    const { outcomes } = term;
    let [positive, weights] = [0, 0];
    for (const part of byDocument ? inDocuments(term, selection) : [{ outcomes, weight: 1 }]) {
      positive += part.weight * concentration(part.outcomes, counted);
      weights += part.weight;
    }
    yield [positive, weights, concentration(outcomes, wrong), 1];
  }
}
