import type { BareOutcome, Found, Outcome } from "../terms/outcome.ts";

/** Names the rendering that an outcome counts as, or nothing if it does not count. */
export type Counted = (outcome: BareOutcome) => string | undefined;

export const accepted: Counted = (outcome) => (outcome.kind === "matched" ? outcome.rendering : undefined);

export const preferred: Counted = (outcome) =>
  outcome.kind === "matched" && outcome.tier === "exact" && outcome.preferred ? outcome.rendering : undefined;

export const wrong: Counted = (outcome) =>
  outcome.kind === "wrong" || outcome.kind === "forbidden" ? outcome.rendering : undefined;

export const keyOf = ({ kind, rendering }: Found): string => `${kind} ${rendering}`;

export const rightOrWrong: Counted = (outcome) => ("rendering" in outcome ? keyOf(outcome) : undefined);

/** How often each rendering is used, in order of first use. */
export function frequencies(outcomes: readonly Outcome[], counted: Counted): number[] {
  // Most terms have one rendering, and are not worth a map.
  const first = outcomes.length > 0 ? counted(outcomes[0]) : undefined;
  if (outcomes.every((outcome, index) => index === 0 || counted(outcome) === first)) {
    return first === undefined ? [] : [outcomes.length];
  }
  const counts = new Map<string, number>();
  for (const outcome of outcomes) {
    const rendering = counted(outcome);
    if (rendering !== undefined) counts.set(rendering, (counts.get(rendering) ?? 0) + 1);
  }
  return [...counts.values()];
}

/** The Herfindahl–Hirschman index Σ(fᵢ/n)², where n counts all the outcomes given. It is 0 for none. */
export function concentration(outcomes: readonly Outcome[], counted: Counted): number {
  const squares = frequencies(outcomes, counted).reduce((sum, frequency) => sum + frequency ** 2, 0);
  return squares && squares / outcomes.length ** 2;
}
