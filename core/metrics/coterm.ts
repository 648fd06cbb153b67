import type { Metric, OutcomeUnits } from "./metric.ts";
import { accepted, type Counted, concentration, preferred } from "./renderings.ts";
import { inDocuments, termsOf } from "./selection.ts";
import { documentSettings, perTerm, TERM_METRIC } from "./term-metric.ts";

// CoTERM⁺ is the mean over terms of Σ(fᵢ/|t|)²: Hazem and Kageura's equations 4 to 6.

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
