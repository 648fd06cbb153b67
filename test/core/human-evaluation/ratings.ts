/** Makes a small campaign with scripted judgements. Systems are letters, and segment i has the terms that `terms(i)` names. */
export function ratingsOf({ protocol, segments, items, terms = () => ["buoy"], raters = ["R1", "R2", "R3"] }) {
  const names = ["A", "B", "C"];
  const listed = items.map(({ kind = "scores", segment, outputs }, id) => ({
    ...{ id, kind, segment, raters: [...raters.keys()] },
    outputs: outputs.map((letters) => ({ submissions: [...letters] })),
  }));
  return {
    ...{ protocol, raters, seed: "seed", items: listed },
    systems: names.map((name) => ({ submission: name, team: "team", system: name })),
    segments: Array.from({ length: segments }, (_, index) => ({
      number: index + 1,
      occurrences: terms(index).map((term) => ({ term, source: term })),
      source: { text: '=1+1; "a", b\nc; d' },
      outputs: names.map((name) => ({ text: `${name}; x` })),
    })),
    judgements: items.flatMap(({ kind = "scores", given = [] }, item) =>
      given.map((value, rater) => ({ rater, item, value: { kind, ...value } })),
    ),
  };
}

export const scores = (...values) => values.map((value) => ({ overall: value, rigid: value, flexible: value }));
export const votes = (...choices) => choices.map((better) => ({ better }));
