/** CoTERM, by Hazem and Kageura: how correctly and how consistently an output translates each term. */
import type { Metric, OutcomeUnits } from "./metric.ts";
import { accepted, type Counted, concentration, preferred, wrong } from "./renderings.ts";
import { inDocuments, type Selection, termsOf } from "./selection.ts";
import { documentSettings, matcherSettings, perTerm, TERM_METRIC } from "./term-metric.ts";

// CoTERM⁺ is the mean over terms of Σ(fᵢ/|t|)²: the paper's equations 4 to 6.

const COTERM = { ...TERM_METRIC, canRank: true, version: 1 };

function overCorpus(counted: Counted): OutcomeUnits {
  return perTerm((outcomes) => [concentration(outcomes, counted), 1]);
}

function withinDocuments(counted: Counted): OutcomeUnits {
  return {
    unit: "term in document",
    *derive(selection) {
      for (const term of termsOf(selection)) {
        for (const { outcomes, weight } of inDocuments(term, selection)) {
          yield [weight * concentration(outcomes, counted), weight];
        }
      }
    },
  };
}

export const cotermFlexible: Metric = {
  ...COTERM,
  id: "coterm_flexible",
  name: "CoTERM⁺ flexible",
  summary: "Rewards translating each term correctly and in the same way throughout, with any accepted form.",
  units: overCorpus(accepted),
};

export const cotermRigid: Metric = {
  ...COTERM,
  id: "coterm_rigid",
  name: "CoTERM⁺ rigid",
  summary: "Rewards translating each term with exactly its preferred form throughout.",
  units: overCorpus(preferred),
};

export const cotermFlexibleDoc: Metric = {
  ...COTERM,
  id: "coterm_flexible_doc",
  name: "CoTERM⁺ flexible by document",
  summary: "Rewards translating each term correctly and in the same way within each document, with any accepted form.",
  settings: documentSettings,
  units: withinDocuments(accepted),
};

export const cotermRigidDoc: Metric = {
  ...COTERM,
  id: "coterm_rigid_doc",
  name: "CoTERM⁺ rigid by document",
  summary: "Rewards translating each term with exactly its preferred form, with every document weighing the same.",
  settings: documentSettings,
  units: withinDocuments(preferred),
};

// CoTERM⁻ is the mean of Σ(gⱼ/|t|)² over terms, where gⱼ counts a wrong rendering: the paper's equation 7.

const NEGATIVE = { ...TERM_METRIC, higherIsBetter: false, canRank: false, version: 1 };

export const cotermNegative: Metric = {
  ...NEGATIVE,
  id: "coterm_negative",
  name: "CoTERM⁻",
  summary: "How much of the terminology the output gets wrong in the same way each time.",
  units: perTerm((outcomes) => [concentration(outcomes, wrong), 1]),
};

export const cotermNegativeErring: Metric = {
  ...NEGATIVE,
  id: "coterm_negative_erring",
  name: "CoTERM⁻ (erring terms)",
  summary: "Among the terms that the output gets wrong at least once, how steadily it repeats the same error.",
  units: perTerm((outcomes) => [concentration(outcomes, wrong), outcomes.some(wrong) ? 1 : 0]),
};

/** Two sums of the same shares can differ in their last digits, which must not flip the formula. */
const ROUNDING = 1e-9;

/** Integrated CoTERM combines CoTERM⁺ and CoTERM⁻ by the paper's equation 8. */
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
