/**
 * Names what an output says in place of a term that it missed. The gap that the reference leaves (gaps.ts) is right
 * where the two are worded alike, so the source is asked as well. Each run of words in the output's sentence is scored
 * on the signs below, and the best one is the wrong rendering, unless even that has thin evidence.
 *
 * One sign is how often a word stands beside the source term in the whole output. So misses are noted as the segments
 * pass, and judged at the end. A verdict depends on the test set and that one output alone.
 */
import type { Pool } from "../base/pool.ts";
import type { Token } from "../language/language.ts";
import { dice, edgesOf, StemIndex } from "./cooccurrence.ts";
import { MOST_CHARACTERS, MOST_EXTRA_WORDS, type Place } from "./gaps.ts";
import type { Outcome } from "./outcome.ts";
import type { MatchedText, SegmentTerms } from "./segment-terms.ts";
import { overlap, type Stretch, wholeTokens } from "./stretch.ts";

/** In a longer segment every word meets every term, so a document's misses are judged by their gaps alone. */
export const LONGEST_SENTENCE = 1500;
/** So are the misses after this many tokens have been kept, which take about 10 MB. */
const MOST_TOKENS_KEPT = 100_000;

/** A word's signs, each from 0 to 1, are weighed by these. docs/term-matching.md says how the weights were set. */
const WORD_WEIGHTS = {
  isContentWord: -2.5,
  isFunctionWord: -1.1,
  /** It goes with the source term throughout the output. */
  association: 1.8,
  /** Its first or last letters do, as those of a compound may. */
  edgeAssociation: 1.6,
  /** It goes better with another word of the source sentence. */
  rivalAssociation: -2.5,
  /** That word is next to the term, so that the two may have become one. */
  neighbourAssociation: -1.7,
  /** It is spelt like a word of the source term, or of an accepted form. */
  likeness: 0.9,
  /** It is spelt like another word of the source sentence. */
  rivalLikeness: -1.6,
  /** The reference has it too, outside the term, and as often as the output has. */
  inReference: -2.9,
  /** It is spelt like a word of the reference that the output lacks, and so replaces that one. */
  likeReference: -1.2,
  inGap: 1.3,
};

/** A run's score is that of its words, plus its own signs weighed by these. */
const RUN_WEIGHTS = {
  isRun: 1.9,
  /** Each word of the source term has a word in the run that goes with it, or is spelt like it. */
  coverage: 4.5,
  isGap: 0.2,
  /** In a test set of a few segments, association says little, and the gap must decide. */
  isGapWithoutEvidence: 0.7,
  isWithoutEvidence: 1.3,
  /** The reference leaves no gap: the words around the term stand side by side in the output. */
  gapIsEmpty: -1.3,
  distanceFromGap: -0.3,
  /** The distance from the term's place in the source is a share of the sentence. */
  distanceFromSource: -3.2,
  /** The output has fewer words than the reference, so it may well have left the term out. */
  outputIsShort: -0.6,
  /** Many of the output's words are not the reference's, so this run's being new says little. */
  newWords: -0.5,
  functionWordsAtEnds: -4.3,
  extraWords: -1.9,
  /** The run has fewer or more letters than the source term, as the logarithm of their ratio. */
  shorterThanTerm: -3,
  longerThanTerm: 0.6,
};

type Signs<Weights> = Record<keyof Weights, number>;

function weigh<Name extends string>(signs: Record<Name, number>, weights: Record<Name, number>): number {
  let score = 0;
  for (const name in weights) score += weights[name] * signs[name];
  return score;
}

/** A miss, with what is known of it before the whole output has been read. */
interface Miss {
  occurrence: number;
  term: string;
  inSource: Stretch;
  place: Place | undefined;
  /** The folded words of its accepted forms. */
  formWords: string[];
}

/** What the locator keeps of a segment in which an output missed terms. */
export interface Sentence {
  source: readonly Token[];
  text: string;
  tokens: readonly Token[];
  /** For each token, whether a matched term has it. */
  isTaken: boolean[];
  inReference: boolean[];
  /** The words of the first reference that the output lacks. */
  lacking: string[];
  /** How many more words the first reference has than the output, terms aside. */
  shortfall: number;
  misses: Miss[];
}

/** Gives nothing where the source cannot help: for a document, or for terms that are not found in it. */
export function sentenceOf(
  terms: SegmentTerms,
  output: MatchedText,
  places: Map<number, Place | undefined>,
): Sentence | undefined {
  const { text, tokens, matches } = output;
  if (places.size === 0 || Math.max(text.length, terms.sourceText.length) > LONGEST_SENTENCE) return undefined;
  const misses = [...places].flatMap(([occurrence, place]) => {
    const inSource = terms.inSource[occurrence];
    const { term, forms } = terms.dues[occurrence];
    const formWords = forms.flatMap((form) => form.tokens.map((token) => token.text));
    return inSource ? { occurrence, term, inSource: wholeTokens(inSource), place, formWords } : [];
  });
  if (misses.length === 0) return undefined;

  const isTaken = tokens.map(() => false);
  for (const match of matches) if (match?.tier !== "compound") isTaken.fill(true, match?.from ?? 0, match?.to ?? 0);
  const inReference = new Map<string, number>();
  for (const reference of terms.references) {
    const plain = reference.plain.map((position) => reference.tokens[position].stem);
    for (const [stem, { length }] of Map.groupBy(plain, (each) => each))
      inReference.set(stem, Math.max(length, inReference.get(stem) ?? 0));
  }
  const inOutput = Map.groupBy(tokens, ({ stem }) => stem);
  const isExplained = ({ stem }: Token): boolean => (inReference.get(stem) ?? 0) >= (inOutput.get(stem)?.length ?? 0);
  const [reference] = terms.references;
  const lacking = reference.plain
    .map((position) => reference.tokens[position])
    .filter(({ stem }) => !inOutput.has(stem));
  const shortfall = reference.plain.length + misses.length - output.plain.length;
  return {
    source: terms.sourceTokens,
    text,
    tokens,
    isTaken,
    inReference: tokens.map(isExplained),
    lacking: lacking.map((token) => token.text),
    shortfall,
    misses,
  };
}

const SHORTEST_LIKENESS = 3;

/** The share of the shorter word's runs of three letters that the other has too. A share under a half is chance. */
function likeness(a: string, b: string): number {
  if (a === b) return 1;
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  const runs = short.length - SHORTEST_LIKENESS + 1;
  if (runs < 2) return 0;
  let found = 0;
  for (let start = 0; start < runs; start++) if (long.includes(short.slice(start, start + SHORTEST_LIKENESS))) found++;
  return 2 * found >= runs ? found / runs : 0;
}

function highest<Item>(items: readonly Item[], measure: (item: Item) => number): number {
  return items.reduce((most, item) => Math.max(most, measure(item)), 0);
}

/** A word of the output that no matched term has, as a candidate for one miss. */
interface Word {
  signs: Signs<typeof WORD_WEIGHTS>;
  /** How well it renders each word of the source term. */
  links: number[];
}

interface Run extends Stretch {
  score: number;
}

/** With this many segments, association counts for half of what it does in a large test set. */
const FEW_SEGMENTS = 20;

/** Locates the wrong renderings of one output. */
export class Locator {
  readonly #sourceIndex: StemIndex;
  readonly #outputIndex = new StemIndex();
  readonly #functionWords: ReadonlySet<string>;
  readonly #sentences = new Map<number, Sentence>();
  #tokensKept = 0;

  /** The index of the source is shared by all outputs, and filled by the caller. */
  constructor(sourceIndex: StemIndex, functionWords: ReadonlySet<string>) {
    this.#sourceIndex = sourceIndex;
    this.#functionWords = functionWords;
  }

  add(segment: number, tokens: readonly Token[], sentence: Sentence | undefined): void {
    this.#outputIndex.add(segment, tokens);
    if (!sentence || this.#tokensKept > MOST_TOKENS_KEPT) return;
    this.#tokensKept += sentence.tokens.length + sentence.source.length;
    this.#sentences.set(segment, sentence);
  }

  /** Gives the outcomes of each noted segment's misses, by occurrence. All segments must have been added. */
  *locate(pool: Pool): Generator<[segment: number, outcomes: Map<number, Outcome>]> {
    const evidence = this.#sourceIndex.size / (this.#sourceIndex.size + FEW_SEGMENTS);
    for (const [segment, sentence] of this.#sentences) {
      const outcomes = new Map<number, Outcome>();
      const named: { term: string; run: Stretch }[] = [];
      for (const miss of sentence.misses) {
        // A term that is missed twice has two renderings. Different terms may share a compound.
        const isFree = (run: Run): boolean =>
          !named.some((other) => other.term === miss.term && overlap(run, other.run));
        const runs = runsOf(this.#wordsFor(miss, sentence, evidence), miss, sentence, evidence).filter(isFree);
        const best = runs.reduce<Run | undefined>((a, b) => (b.score > (a?.score ?? 0) ? b : a), undefined);
        if (best) named.push({ term: miss.term, run: best });
        outcomes.set(miss.occurrence, best ? wrongRendering(best, sentence, pool) : withoutRendering(miss));
      }
      yield [segment, outcomes];
    }
  }

  /** Gives the signs of each token that can be a part of the rendering. */
  #wordsFor({ inSource, place, formWords }: Miss, sentence: Sentence, evidence: number): (Word | undefined)[] {
    const { source, tokens, isTaken, inReference, lacking } = sentence;
    const termTokens = source.slice(inSource.from, inSource.to).filter(({ isWord }) => isWord);
    const withSegments = ({ text, stem }: Token): { text: string; segments: readonly number[] } => ({
      text,
      segments: this.#sourceIndex.segmentsWith([stem]),
    });
    const isRival = ({ isWord, stem }: Token): boolean => isWord && !termTokens.some((token) => token.stem === stem);
    const termWords = termTokens.map(withSegments);
    const rivals = source.filter(isRival).map(withSegments);
    const neighbours = source
      .slice(Math.max(0, inSource.from - 1), inSource.to + 1)
      .filter(isRival)
      .map(withSegments);
    const ofTerm = this.#sourceIndex.segmentsWith(termTokens.map(({ stem }) => stem));

    return tokens.map(({ text, stem, isWord }, at) => {
      if (!isWord || isTaken[at]) return undefined;
      const own = this.#outputIndex.segmentsWith([stem]);
      const goesWith = ({ segments }: { segments: readonly number[] }): number => evidence * dice(segments, own);
      const isLike = (word: { text: string }): number => likeness(word.text, text);
      const edges = edgesOf(stem).map((edge) => this.#outputIndex.segmentsWith([edge]));
      const goesWithEdge = ({ segments }: { segments: readonly number[] }): number =>
        evidence * highest(edges, (edge) => dice(segments, edge));
      const association = Math.max(goesWith({ segments: ofTerm }), highest(termWords, goesWith));
      const like = Math.max(
        highest(termWords, isLike),
        highest(formWords, (word) => likeness(word, text)),
      );
      const isFunctionWord = this.#functionWords.has(text);
      const signs = {
        isContentWord: Number(!isFunctionWord),
        isFunctionWord: Number(isFunctionWord),
        association,
        edgeAssociation: highest(termWords, goesWithEdge),
        rivalAssociation: Math.max(0, highest(rivals, goesWith) - association),
        neighbourAssociation: text.length > LONGEST_SIMPLE_WORD ? highest(neighbours, goesWith) : 0,
        likeness: like,
        rivalLikeness: Math.max(0, highest(rivals, isLike) - like),
        inReference: Number(inReference[at] && !isFunctionWord),
        likeReference: inReference[at] ? 0 : highest(lacking, (word) => likeness(word, text)),
        inGap: Number(place !== undefined && at >= place.gap.from && at < place.gap.to),
      };
      return { signs, links: termWords.map((word) => Math.max(goesWith(word), goesWithEdge(word), isLike(word))) };
    });
  }
}

const LONGEST_SIMPLE_WORD = 7;

/** Scores each run of words that is short enough to be the rendering. */
function runsOf(words: (Word | undefined)[], { inSource, place }: Miss, sentence: Sentence, evidence: number): Run[] {
  const { source, tokens, inReference, shortfall } = sentence;
  const gap = place?.gap;
  const expected = place?.words ?? inSource.to - inSource.from;
  const termLength = source[inSource.to - 1].end - source[inSource.from].start;
  const newWords = words.filter((word, at) => word?.signs.isContentWord && !inReference[at]).length;
  const joins = (at: number): boolean =>
    /^[-']$/.test(tokens[at]?.text) &&
    tokens[at - 1]?.end === tokens[at].start &&
    tokens[at + 1]?.start === tokens[at].end;
  const runs: Run[] = [];
  for (const [from, first] of words.entries()) {
    if (!first) continue;
    let { links } = first;
    let [ofWords, count] = [0, 0];
    for (let to = from + 1; to <= words.length && count < expected + MOST_EXTRA_WORDS; to++) {
      const last = words[to - 1];
      const length = tokens[to - 1].end - tokens[from].start;
      if (length > MOST_CHARACTERS || (!last && !joins(to - 1))) break;
      if (!last) continue;
      ofWords += weigh(last.signs, WORD_WEIGHTS);
      count += last.signs.isContentWord;
      links = links.map((link, index) => Math.max(link, last.links[index]));
      const isGap = Number(gap?.from === from && gap.to === to);
      const signs = {
        isRun: 1,
        coverage: links.reduce((sum, link) => sum + link, 0) / (links.length || 1),
        isGap,
        isGapWithoutEvidence: isGap * (1 - evidence),
        isWithoutEvidence: 1 - evidence,
        gapIsEmpty: Number(gap !== undefined && gap.from === gap.to),
        distanceFromGap: gap ? Math.log1p(Math.max(0, gap.from - to, from - gap.to)) : 0,
        distanceFromSource: Math.abs((from + to) / tokens.length - (inSource.from + inSource.to) / source.length) / 2,
        outputIsShort: Math.max(-1, Math.min(1, shortfall / 2)),
        newWords: Math.log1p(newWords),
        functionWordsAtEnds: first.signs.isFunctionWord + (last === first ? 0 : last.signs.isFunctionWord),
        extraWords: Math.max(0, count - expected),
        shorterThanTerm: Math.max(0, Math.log(termLength / length)),
        longerThanTerm: Math.max(0, Math.log(length / termLength)),
      };
      runs.push({ from, to, score: ofWords + weigh(signs, RUN_WEIGHTS) });
    }
  }
  return runs;
}

function wrongRendering({ from, to }: Stretch, { text, tokens }: Sentence, pool: Pool): Outcome {
  const span = pool.span([tokens[from].start, tokens[to - 1].end]);
  const stems = tokens.slice(from, to).flatMap(({ isWord, stem }) => (isWord ? stem : []));
  return { kind: "wrong", text: pool.text(text.slice(...span)), rendering: pool.text(stems.join(" ")), span };
}

function withoutRendering({ place }: Miss): Outcome {
  return { kind: place && place.gap.from === place.gap.to ? "omitted" : "unknown" };
}
