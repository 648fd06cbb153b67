import { runThrough } from "../../../../core/base/steps.ts";
import type { Languages } from "../../../../core/language/language.ts";
import type { ScoringSettings } from "../../../../core/metrics/metric.ts";
import { outlineOf } from "../../../../core/metrics/outline.ts";
import type { Selection } from "../../../../core/metrics/selection.ts";
import { createScorer, type Scorer } from "../../../../core/scoring/scorer.ts";
import type { SiteContext } from "../../../../worker/api-types.ts";
import { EXAMPLE, SENTENCES, SYSTEMS } from "./example.ts";

const SETTINGS: ScoringSettings = { matching: "inflected", tokenizer: "13a" };

export interface ScoredSystem {
  name: string;
  scores: Record<string, number>;
  /** Its outcomes in the whole example. */
  selection: Selection;
}

export interface ScoredExample extends Pick<Scorer, "signatures" | "absent"> {
  systems: ScoredSystem[];
}

function score(languages: Languages): ScoredExample {
  const scorer = createScorer(EXAMPLE, languages, SETTINGS);
  const outputs = SYSTEMS.map((_, system) => SENTENCES.map((sentence) => sentence.outputs[system]));
  const whole = { outline: outlineOf(EXAMPLE), segments: [...EXAMPLE.segments.keys()] };
  const systems = runThrough(scorer.measure(outputs)).map((measurement, system) => ({
    name: SYSTEMS[system],
    scores: scorer.scores(measurement),
    selection: { ...whole, outcomes: measurement.outcomes },
  }));
  return { signatures: scorer.signatures, absent: scorer.absent, systems };
}

let scored: ScoredExample | undefined;

/** The example is scored once, by the scorer that scores every board, so the pages cannot drift from it. */
export async function scoreExample({ loadLanguages }: Pick<SiteContext, "loadLanguages">): Promise<ScoredExample> {
  scored ??= score(await loadLanguages(EXAMPLE.langs));
  return scored;
}
