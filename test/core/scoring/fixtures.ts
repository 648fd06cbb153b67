import { runThrough } from "../../../core/base/steps.ts";
import { createScorer } from "../../../library/index.ts";

/** Makes an occurrence, with its accepted forms written as `a|b`. */
export const due = (source, targets, more = {}) => ({ source, targets: targets.split("|"), ...more });

/** Each row has a `reference` or `references`, and may have `source`, `doc`, `terms` and an `output`. */
export function testSetOf(rows, langs = "en-fr") {
  const [source, target] = langs.split("-");
  return {
    langs: { source, target },
    conditions: [{ name: "default", handout: rows.map(() => []) }],
    segments: rows.map((row, index) => ({
      id: String(index + 1),
      doc: row.doc ?? "doc",
      source: row.source ?? "",
      references: row.references ?? [row.reference ?? ""],
      terms: row.terms ?? [],
    })),
  };
}

export function measureAll(testSet, outputs, { matching = "inflected", metrics } = {}) {
  const scorer = createScorer(testSet, { matching, tokenizer: "13a" }, { metrics });
  const measurements = runThrough(scorer.measure(outputs));
  return { scorer, measurements, scores: measurements.map((measurement) => scorer.scores(measurement)) };
}

/** Scores the rows' own outputs. */
export function score(rows, options = {}) {
  const all = measureAll(testSetOf(rows, options.langs), [rows.map(({ output }) => output)], options);
  return { scorer: all.scorer, measurement: all.measurements[0], scores: all.scores[0] };
}

/** Gives the outcomes of one segment, each with the output's text at its span as `found`. */
export function outcomesOf(row, options = {}) {
  return score([row], { ...options, metrics: ["term_accuracy"] }).measurement.outcomes[0].map((outcome) => ({
    ...outcome,
    found: outcome.span && row.output.slice(...outcome.span),
  }));
}

/** Pastes the terms that an output missed onto one end of each line. */
export function stuffed(testSet, lines, { outcomes }, end) {
  return lines.map((line, segment) => {
    const missed = testSet.segments[segment].terms.filter((_, index) => outcomes[segment][index].kind !== "matched");
    const pasted = missed.map(({ targets }) => targets[0]);
    return (end === "start" ? [...pasted, line] : [line, ...pasted]).join(" ");
  });
}

export const termsAlone = ({ segments }) =>
  segments.map(({ terms }) => terms.map(({ targets }) => targets[0]).join(" "));

/** Gives a measurement with its statistics in doubles, as it is stored. */
export const inDoubles = ({ statistics, ...judged }) => ({
  statistics: new Map([...statistics].map(([id, cells]) => [id, Float64Array.from(cells)])),
  ...judged,
});
