/** Judges the terms of several outputs as the segments pass, and takes the surveys that their flags rest on. */
import { Pool } from "../base/pool.ts";
import { pace, type Steps } from "../base/steps.ts";
import type { Survey } from "../flags/survey.ts";
import { type LineSurvey, Surveyor } from "../flags/surveyor.ts";
import type { Comparison, SegmentContext, Setup } from "../metrics/metric.ts";
import { termsInOutput, termsOfSegment } from "../metrics/term-metric.ts";
import { StemIndex, StemLog, type Stems, stemsOf } from "../terms/cooccurrence.ts";
import { type Judgement, judge } from "../terms/judge.ts";
import { KeptSentences, Locator } from "../terms/locator.ts";
import { LONGEST_SENTENCE } from "../terms/miss-context.ts";
import type { Outcome } from "../terms/outcome.ts";
import { PreferredForms } from "../terms/preferred-forms.ts";
import type { SegmentTerms } from "../terms/segment-terms.ts";

/** After this many tokens, which take about 10 MB, an output's misses are judged by their gaps alone. */
const MOST_TOKENS_KEPT = 100_000;
const SENTENCES_PER_STEP = 10;

/** What is found in one translation of a segment. */
export interface JudgedLine extends Judgement {
  /** The locator learns from the stems of every sentence, with or without terms. */
  stems: Stems;
  survey?: LineSurvey;
}

export interface Judged {
  outcomes: Outcome[][];
  survey: Survey;
}

export class Judging {
  readonly #setup: Setup;
  readonly #outputs: { outcomes: Outcome[][]; stems: StemLog; withMisses: KeptSentences }[];
  readonly #preferredForms: PreferredForms;
  readonly #surveyor: Surveyor;
  readonly #sourceStems = new StemLog();
  readonly #pool = new Pool();
  readonly #hasTerms: boolean;
  /** These describe the present segment. */
  #index = -1;
  #terms?: SegmentTerms;
  #isIndexed = false;

  constructor(setup: Setup, outputs: number) {
    const { outline } = setup;
    this.#setup = setup;
    this.#outputs = Array.from({ length: outputs }, () => ({
      outcomes: [],
      stems: new StemLog(),
      withMisses: new KeptSentences(MOST_TOKENS_KEPT),
    }));
    this.#preferredForms = new PreferredForms(outline.langs);
    this.#surveyor = new Surveyor(outline, outputs);
    this.#hasTerms = outline.segments.some(({ terms }) => terms.length > 0);
  }

  /** Goes on to the next segment. */
  begin(item: SegmentContext): void {
    const { segment } = item;
    const index = ++this.#index;
    const terms = segment.terms.length > 0 || this.#surveyor.samples(index) ? termsOfSegment(item) : undefined;
    if (terms) this.#preferredForms.add(segment.terms, terms);
    this.#surveyor.begin(index, segment, terms);
    this.#terms = terms;
    this.#isIndexed = this.#hasTerms && segment.source.length <= LONGEST_SENTENCE;
    if (!this.#isIndexed || this.#sourceStems.isFull) return;
    this.#sourceStems.add(stemsOf(index, terms?.sourceTokens ?? this.#setup.languages.source.tokenize(segment.source)));
  }

  /** The result holds for every output that has this translation. */
  judge(comparison: Comparison): JudgedLine {
    const isIndexed = this.#isIndexed && comparison.output.length <= LONGEST_SENTENCE;
    if (!this.#terms) {
      const isWanted = isIndexed && this.#outputs.some(({ stems }) => !stems.isFull);
      const tokens = isWanted ? this.#setup.languages.target.tokenize(comparison.output) : [];
      return { outcomes: [], stems: stemsOf(this.#index, tokens) };
    }
    const output = termsInOutput(comparison);
    const { outcomes, sentence } = judge(this.#terms, output, this.#pool);
    const stems = stemsOf(this.#index, isIndexed ? output.tokens : []);
    return { outcomes, sentence, stems, survey: this.#surveyor.examine(this.#terms, output) };
  }

  add(output: number, text: string, line: JudgedLine): void {
    const { outcomes, stems, withMisses } = this.#outputs[output];
    outcomes.push(line.outcomes);
    stems.add(line.stems);
    if (line.sentence) withMisses.add(this.#index, line.sentence);
    this.#surveyor.add(output, this.#index, text, line.survey);
  }

  *finish(): Steps<Judged[]> {
    const sourceIndex = new StemIndex(this.#sourceStems);
    const preferredKeys = this.#preferredForms.keys();
    const isStepDone = pace(SENTENCES_PER_STEP);
    const judged: Judged[] = [];
    for (const [output, { outcomes, stems, withMisses }] of this.#outputs.entries()) {
      const locator = new Locator(sourceIndex, new StemIndex(stems), this.#setup.languages.target.functionWords);
      for (const [segment, sentence] of withMisses) {
        const located = locator.outcomesIn(sentence, this.#pool);
        outcomes[segment] = outcomes[segment].map((outcome, occurrence) => located.get(occurrence) ?? outcome);
        if (isStepDone(located.size)) yield;
      }
      markPreferred(outcomes, preferredKeys);
      judged.push({ outcomes, survey: yield* this.#surveyor.finish(output, locator) });
    }
    return judged;
  }
}

/** Marks the matches that have their occurrence's preferred form. `preferredKeys` has one key for each occurrence. */
export function markPreferred(outcomes: readonly Outcome[][], preferredKeys: readonly string[]): void {
  let index = 0;
  for (const ofSegment of outcomes) {
    for (const outcome of ofSegment) {
      if (outcome.kind === "matched") outcome.preferred = outcome.rendering === preferredKeys[index];
      index++;
    }
  }
}
