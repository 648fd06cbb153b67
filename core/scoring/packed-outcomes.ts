/**
 * An output's outcomes as they are stored: a code for each occurrence, and each text once. The views of a whole board
 * work on them in this form, since making objects of them would be nearly all their work.
 *
 * An occurrence is known here by its number, which counts through the segments from 0.
 */
import type { Span } from "../base/test-set.ts";
import { TIERS } from "../terms/form-index.ts";
import type { BareOutcome, Outcome } from "../terms/outcome.ts";
import { type OutcomeName, outcomeNameOf } from "./outcome-names.ts";

/** A match's form, or a miss's text, with its rendering. */
type OutcomeText = [text: string, rendering: string];

/** This part is enough to count all the outcomes, and to name the wrong and the forbidden renderings. */
export interface PackedMisses {
  /** A code is `CASE_ROOM` times the index of its text, plus the index of its case. */
  codes: Uint32Array;
  misses: OutcomeText[];
}

export interface PackedOutcomes extends PackedMisses {
  matches: OutcomeText[];
  /** Each occurrence has a start and an end here. */
  spans: Uint32Array;
  /** This gives the number of occurrences in each segment. */
  sizes: number[];
}

/** These are all the outcomes that there can be, but for their text. Stored codes depend on their order. */
const CASES: BareOutcome[] = [
  ...(["omitted", "unknown", "avoided"] as const).map((kind) => ({ kind })),
  ...(["wrong", "forbidden"] as const).map((kind) => ({ kind, text: "", rendering: "" })),
  ...TIERS.flatMap((tier) =>
    [false, true].map((preferred) => ({ kind: "matched" as const, tier, preferred, form: "", rendering: "" })),
  ),
];
const CASE_ROOM = 16;
const NAME_OF_CASE = CASES.map(outcomeNameOf);

function caseOf(outcome: Outcome): number {
  return CASES.findIndex((each) =>
    each.kind === "matched" && outcome.kind === "matched"
      ? each.tier === outcome.tier && each.preferred === outcome.preferred
      : each.kind === outcome.kind,
  );
}

class OutcomeTexts {
  readonly list: OutcomeText[] = [];
  readonly #indices = new Map<string, number>();

  /** Adds the pair if it is new. A text nearly always has one rendering, so only its latest is remembered. */
  indexOf(text: string, rendering: string): number {
    const known = this.#indices.get(text);
    if (known !== undefined && this.list[known][1] === rendering) return known;
    this.#indices.set(text, this.list.length);
    return this.list.push([text, rendering]) - 1;
  }
}

export function packOutcomes(outcomes: readonly (readonly Outcome[])[]): PackedOutcomes {
  const all = outcomes.flat();
  const [codes, spans] = [new Uint32Array(all.length), new Uint32Array(2 * all.length)];
  const [matches, misses] = [new OutcomeTexts(), new OutcomeTexts()];
  for (const [number, outcome] of all.entries()) {
    codes[number] = caseOf(outcome);
    if (!("span" in outcome)) continue;
    const { rendering, span } = outcome;
    const textIndex =
      outcome.kind === "matched" ? matches.indexOf(outcome.form, rendering) : misses.indexOf(outcome.text, rendering);
    codes[number] += CASE_ROOM * textIndex;
    [spans[2 * number], spans[2 * number + 1]] = span;
  }
  return { codes, misses: misses.list, matches: matches.list, spans, sizes: outcomes.map(({ length }) => length) };
}

export function outcomeNameAt({ codes }: PackedMisses, number: number): OutcomeName {
  return NAME_OF_CASE[codes[number] % CASE_ROOM];
}

/** Gives any outcome but a match, whose text is not in this part. */
export function missAt({ codes, misses }: PackedMisses, number: number): BareOutcome | undefined {
  const { kind } = CASES[codes[number] % CASE_ROOM];
  if (kind === "matched") return undefined;
  if (kind !== "wrong" && kind !== "forbidden") return { kind };
  const [text, rendering] = misses[Math.floor(codes[number] / CASE_ROOM)];
  return { kind, text, rendering };
}

export function outcomeAt({ codes, misses, matches, spans }: PackedOutcomes, number: number): Outcome {
  const found = CASES[codes[number] % CASE_ROOM];
  if (!("rendering" in found)) return { kind: found.kind };
  const [text, rendering] = (found.kind === "matched" ? matches : misses)[Math.floor(codes[number] / CASE_ROOM)];
  const span: Span = [spans[2 * number], spans[2 * number + 1]];
  if (found.kind !== "matched") return { kind: found.kind, text, rendering, span };
  return { kind: found.kind, tier: found.tier, form: text, preferred: found.preferred, rendering, span };
}

export function unpackOutcomes(packed: PackedOutcomes): Outcome[][] {
  let number = 0;
  return packed.sizes.map((size) => {
    const outcomes: Outcome[] = [];
    while (outcomes.length < size) outcomes.push(outcomeAt(packed, number++));
    return outcomes;
  });
}
