/** Takes the survey of each output as the segments pass. Every match is examined, and the wording in a sample of segments. */
import { once } from "../base/once.ts";
import { pace, type Steps } from "../base/steps.ts";
import { type Langs, type Segment, tagOf } from "../base/test-set.ts";
import { unspacedScriptOf } from "../language/codes.ts";
import type { Token } from "../language/language.ts";
import type { Outline } from "../metrics/outline.ts";
import { KeptSentences, type Locator } from "../terms/locator.ts";
import type { MatchedText, SegmentTerms } from "../terms/segment-terms.ts";
import { doubtOf, reasonsOfRival } from "./doubts.ts";
import { LanguageSample, otherLanguageIn } from "./language.ts";
import { PADDED_RATIO, SPARE_WORDS, type Suspicion, suspicionOf } from "./pasting.ts";
import { hasOwnNeighbour, pairAt, referenceWordsOf, roughStemOf } from "./reference-words.ts";
import type { Share, Survey } from "./survey.ts";

const SAMPLED_SEGMENTS = 1000;
const SUSPECTS_PER_STEP = 10;
const MOST_EXAMPLES = 5;
const MOST_DOUBTFUL = 50;
/** A match with less doubt than this is not worth an organiser's look. */
const LEAST_DOUBT = 0.1;
/**
 * An output's sentences with suspect matches are kept for the locator up to this many tokens, which take about 4 MB.
 * Later suspects are judged by `isGapFilled` instead.
 */
const MOST_TOKENS_KEPT = 40_000;
/** Vocabularies are compared up to this size. */
const MOST_STEMS = 2000;
/** A reference with more tokens than this shares most single words with any other, so it is compared by pairs of words. */
const MOST_TOKENS_BY_WORDS = 100;

/** These stand in for `PADDED_RATIO` where there is no reference. English has four times the characters of Chinese. */
const RATIO_TO_SOURCE = { spaced: 3, unspaced: 6 };
const SPARE_CHARACTERS = 30;

const spacesIn = (text: string): number => text.match(/\s\S/g)?.length ?? 0;

type Count = [part: number, whole: number];

/** Adds up a share, and keeps the segments in which it is worst. */
class Tally {
  #part = 0;
  #whole = 0;
  #worst: { segment: number; badness: number }[] = [];
  readonly #badnessOf: (count: Count) => number;

  constructor(badnessOf: (count: Count) => number) {
    this.#badnessOf = badnessOf;
  }

  add(segment: number, count: Count): void {
    this.#part += count[0];
    this.#whole += count[1];
    const badness = this.#badnessOf(count);
    if (badness <= (this.#worst.at(MOST_EXAMPLES - 1)?.badness ?? 0)) return;
    this.#worst = [...this.#worst, { segment, badness }].sort((a, b) => b.badness - a.badness).slice(0, MOST_EXAMPLES);
  }

  share(): Share {
    return { part: this.#part, whole: this.#whole, segments: this.#worst.map(({ segment }) => segment) };
  }
}

const unitOf = (tokens: readonly Token[], at: number, byPairs: boolean): string =>
  byPairs ? pairAt(tokens, at, at + 1) : roughStemOf(tokens[at]);

/** The words of the first reference that only a translation would have. */
const unitsOf = once((terms: SegmentTerms): { units: Set<string>; byPairs: boolean } => {
  const [{ tokens, plain }] = terms.references;
  const byPairs = tokens.length > MOST_TOKENS_BY_WORDS;
  const translated = plain.filter((at) => referenceWordsOf(terms).isTranslated(tokens[at]));
  return { units: new Set(translated.map((at) => unitOf(tokens, at, byPairs))), byPairs };
});

/** What one line adds to its output's survey. Outputs that have the same line share it. */
export interface LineSurvey extends Suspicion {
  matches: number;
  wording?: Record<"own" | "chance" | "loose" | "copied", Count> & { stems: string[] };
}

/** The survey of one output, while it is taken. */
class OutputSurvey {
  readonly tallies = {
    padded: new Tally(([padded]) => padded),
    own: new Tally(([shared, all]) => (all - shared) / (shared + 1)),
    chance: new Tally(() => 0),
    loose: new Tally(([loose]) => loose),
    copied: new Tally(([copied, all]) => 2 * copied - all),
    pasted: new Tally(([pasted]) => pasted),
  };
  readonly stems = new Set<string>();
  readonly language: LanguageSample;
  readonly #sentences = new KeptSentences(MOST_TOKENS_KEPT);
  readonly #waiting = new Map<number, LineSurvey>();
  #doubtful: (Survey["doubtful"][number] & { doubt: number })[] = [];

  constructor(segments: number) {
    this.language = new LanguageSample(segments);
  }

  add(segment: number, line: LineSurvey): void {
    const { wording, sentence } = line;
    if (wording) {
      for (const name of ["own", "chance", "loose", "copied"] as const) this.tallies[name].add(segment, wording[name]);
      if (this.stems.size < MOST_STEMS) for (const stem of wording.stems) this.stems.add(stem);
    }
    if (sentence && this.#sentences.add(segment, sentence)) this.#waiting.set(segment, { ...line, wording: undefined });
    else this.#settle(segment, line, new Map());
  }

  /** Asks the locator about the suspects that wait for it. */
  *settleRest(locator: Locator): Steps<void> {
    const isStepDone = pace(SUSPECTS_PER_STEP);
    for (const [segment, sentence] of this.#sentences) {
      const line = this.#waiting.get(segment);
      if (line) this.#settle(segment, line, locator.scoresIn(sentence));
      if (isStepDone(sentence.misses.length)) yield;
    }
  }

  doubtful(): Survey["doubtful"] {
    this.#keepMostDoubtful();
    return this.#doubtful.map(({ doubt, ...match }) => match);
  }

  #settle(segment: number, { suspects, matches }: LineSurvey, rivals: Map<number, number>): void {
    let pasted = 0;
    for (const suspect of suspects) {
      const reasons = [
        ...reasonsOfRival(rivals.get(suspect.occurrence) ?? Number(suspect.isGapFilled)),
        ...suspect.reasons,
      ];
      const doubt = doubtOf(reasons);
      if (doubt > 0.5) pasted++;
      if (doubt >= LEAST_DOUBT) this.#doubtful.push({ segment, occurrence: suspect.occurrence, reasons, doubt });
    }
    this.tallies.pasted.add(segment, [pasted, matches]);
    if (this.#doubtful.length > 2 * MOST_DOUBTFUL) this.#keepMostDoubtful();
  }

  #keepMostDoubtful(): void {
    this.#doubtful = this.#doubtful.sort((a, b) => b.doubt - a.doubt || a.segment - b.segment).slice(0, MOST_DOUBTFUL);
  }
}

export class Surveyor {
  readonly #langs: Langs;
  readonly #hasReferences: boolean;
  readonly #outputs: OutputSurvey[];
  /** Many short words are padding too, where the references show how many there should be. */
  readonly #countsWords: boolean;
  readonly #stride: number;
  readonly #ratioToSource: number;
  readonly #referenceLanguage: LanguageSample;
  readonly #sourceStems = new Set<string>();
  /** The units of this segment's reference and of the last sampled one's, each without those of the other. */
  #compared?: { own: string[]; other: string[]; byPairs: boolean };
  #lastUnits = new Set<string>();
  #isSampled = false;
  #mostCharacters = 0;
  #mostSpaces = Infinity;
  #due = 0;

  constructor({ langs, segments, references }: Outline, outputs: number) {
    this.#langs = langs;
    this.#hasReferences = references > 0;
    this.#outputs = Array.from({ length: outputs }, () => new OutputSurvey(segments.length));
    this.#ratioToSource = RATIO_TO_SOURCE[unspacedScriptOf(langs.source) ? "unspaced" : "spaced"];
    this.#countsWords = this.#hasReferences && !unspacedScriptOf(langs.target);
    this.#stride = Math.ceil(segments.length / SAMPLED_SEGMENTS);
    this.#referenceLanguage = new LanguageSample(segments.length);
  }

  /** Whether the segment's wording is examined, even if it has no terms. */
  samples(index: number): boolean {
    return index % this.#stride === 0;
  }

  /** Comes before a segment's lines. `terms` is there for a sampled segment, and for one with terms. */
  begin(index: number, { source, references }: Segment, terms: SegmentTerms | undefined): void {
    this.#isSampled = this.samples(index);
    const longest = Math.max(...references.map(({ length }) => PADDED_RATIO * length));
    this.#mostCharacters = SPARE_CHARACTERS + (this.#hasReferences ? longest : this.#ratioToSource * source.length);
    if (this.#countsWords) this.#mostSpaces = SPARE_WORDS + PADDED_RATIO * Math.max(...references.map(spacesIn));
    this.#referenceLanguage.add(references.at(0) ?? "");
    if (!terms) return;
    this.#due += terms.dues.filter(({ forms }) => forms.length > 0).length;
    if (!this.#isSampled) return;
    if (this.#sourceStems.size < MOST_STEMS)
      for (const { stem, isWord } of terms.sourceTokens) if (isWord) this.#sourceStems.add(stem);
    if (!this.#hasReferences) return;
    const { units, byPairs } = unitsOf(terms);
    const other = [...this.#lastUnits.difference(units)].filter((unit) => unit.includes(" ") === byPairs);
    this.#compared = { own: [...units.difference(this.#lastUnits)], other, byPairs };
    this.#lastUnits = units;
  }

  examine(terms: SegmentTerms, output: MatchedText): LineSurvey {
    const matches = output.matches.reduce((sum, match) => sum + Number(match !== undefined), 0);
    const suspicion = matches > 0 ? suspicionOf(terms, output) : { suspects: [] };
    return { ...suspicion, matches, wording: this.#isSampled ? this.#compareWording(terms, output) : undefined };
  }

  add(output: number, index: number, text: string, line: LineSurvey | undefined): void {
    const survey = this.#outputs[output];
    const hasManyWords = text.length > 2 * this.#mostSpaces && spacesIn(text) > this.#mostSpaces;
    survey.tallies.padded.add(index, [Number(text.length > this.#mostCharacters || hasManyWords), 1]);
    survey.language.add(text);
    if (line) survey.add(index, line);
  }

  /** Gives an output's survey, once every segment has been added. */
  *finish(output: number, locator: Locator): Steps<Survey> {
    const survey = this.#outputs[output];
    yield* survey.settleRest(locator);
    const { padded, own, chance, loose, copied, pasted } = survey.tallies;
    const target = tagOf(this.#langs, "target");
    const language = otherLanguageIn(survey.language, target);
    return {
      padded: padded.share(),
      own: own.share(),
      chance: chance.share(),
      loose: loose.share(),
      copied: copied.share(),
      variety: { part: survey.stems.size, whole: this.#sourceStems.size, segments: [] },
      pasted: pasted.share(),
      due: this.#due,
      doubtful: survey.doubtful(),
      hasReferences: this.#hasReferences,
      // Where the references seem to be in another language too, the test is at fault and not the output.
      language: language && !otherLanguageIn(this.#referenceLanguage, target) ? language : undefined,
    };
  }

  #compareWording(terms: SegmentTerms, { tokens, plain }: MatchedText): LineSurvey["wording"] {
    const referenceWords = referenceWordsOf(terms);
    const { stems, isContent, inSource } = referenceWords;
    const { own = [], other = [], byPairs = false } = this.#compared ?? {};
    const units = new Set(plain.map((at) => unitOf(tokens, at, byPairs)));
    const sharedOf = (wanted: string[]): Count => [wanted.filter((unit) => units.has(unit)).length, wanted.length];
    const shared = plain.filter((at) => isContent(tokens[at]) && stems.has(tokens[at].stem));
    const isLoose = (at: number): boolean => !hasOwnNeighbour(tokens, at, referenceWords);
    return {
      own: sharedOf(own),
      chance: sharedOf(other),
      loose: [shared.filter(isLoose).length, shared.length],
      copied: [plain.filter((at) => inSource.has(tokens[at].text)).length, plain.length],
      stems: plain.map((at) => tokens[at].stem),
    };
  }
}
