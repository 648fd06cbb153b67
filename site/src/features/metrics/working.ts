/** Steps through a metric's formula on the example. A test checks that the last step reaches the scorer's own number. */
import {
  accepted,
  type Counted,
  concentration,
  frequencies,
  preferred,
  wrong,
} from "../../../../core/metrics/renderings.ts";
import { type Selection, termsOf } from "../../../../core/metrics/selection.ts";

export interface Step {
  label: string;
  sum: string;
  /** The step's result, from 0 to 1. */
  value: number;
}

type Working = (selection: Selection) => Step[];

function mean(label: string, steps: Step[]): Step {
  const values = steps.map(({ value }) => value);
  const sum = `(${values.map((value) => Number(value.toFixed(4))).join(" + ")}) / ${values.length}`;
  return { label, sum, value: values.reduce((a, b) => a + b) / values.length };
}

const accuracy: Working = (selection) => {
  const terms = termsOf(selection).map(({ source, outcomes }) => ({
    source,
    matched: outcomes.filter(accepted).length,
    due: outcomes.length,
  }));
  const [matched, due] = [terms.map((term) => term.matched), terms.map((term) => term.due)];
  return [
    ...terms.map((term) => ({
      label: term.source,
      sum: `${term.matched} / ${term.due}`,
      value: term.matched / term.due,
    })),
    {
      label: "All occurrences",
      sum: `(${matched.join(" + ")}) / (${due.join(" + ")})`,
      value: matched.reduce((a, b) => a + b) / due.reduce((a, b) => a + b),
    },
  ];
};

function coterm(counted: Counted, label = "Mean of the terms"): Working {
  return (selection) => {
    const terms = termsOf(selection).map(({ source, outcomes }) => {
      const squares = frequencies(outcomes, counted).map((uses) => `(${uses}/${outcomes.length})²`);
      return { label: source, sum: squares.join(" + ") || "none counts", value: concentration(outcomes, counted) };
    });
    return [...terms, mean(label, terms)];
  };
}

function cotermByDocument(counted: Counted): Working {
  return (selection) => {
    const documents = Map.groupBy(selection.segments, (index) => selection.outline.segments[index].doc);
    const parts = [...documents].map(([doc, segments]) => coterm(counted, `“${doc}”`)({ ...selection, segments }));
    const means = parts.flatMap((steps) => steps.slice(-1));
    return [...parts.flat(), mean("Mean of the documents", means)];
  };
}

export const WORKINGS: Partial<Record<string, Working>> = {
  term_accuracy: accuracy,
  coterm_flexible: coterm(accepted),
  coterm_rigid: coterm(preferred),
  coterm_flexible_doc: cotermByDocument(accepted),
  coterm_rigid_doc: cotermByDocument(preferred),
  coterm_negative: coterm(wrong),
};
