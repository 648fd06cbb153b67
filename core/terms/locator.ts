/**
 * Names what an output says in place of a term that it missed. The gap that the reference leaves (gaps.ts) is right
 * where the two are worded alike, so the source is asked as well. Each run of words in the output's sentence is scored
 * on the signs below. The best run is the wrong rendering if its score is above 0, and else the evidence is too thin.
 * docs/languages.md says how the weights were set.
 *
 * One sign is how often a word stands beside the source term in the whole output. So misses are noted as the segments
 * pass, and judged at the end. A verdict depends on the test set and that one output alone.
 */
import type { Pool } from "../base/pool.ts";
import { Associations, type Segments, type StemIndex } from "./cooccurrence.ts";
import { MOST_CHARACTERS, MOST_EXTRA_WORDS } from "./gaps.ts";
import type { Miss, MissContext, PlainToken } from "./miss-context.ts";
import type { Outcome } from "./outcome.ts";
import { overlap, type Stretch } from "./stretch.ts";

/** The signs that a word renders the term. Each is from 0 to 1. */
const WORD = {
  isContentWord: -2.5,
  isFunctionWord: -1.1,
  /** It goes with the source term throughout the output. */
  association: 1.8,
  /** Its first or last letters do, as those of a compound may. */
  edgeAssociation: 1.6,
  /** It is spelt like a word of the source term, or of an accepted form. */
  likeness: 0.9,
  /** The reference has it too, outside the term. */
  inReference: -2.9,
  inGap: 1.3,
};

/** The signs that a word renders something else. They are slow to work out, and can only lower a score. */
const RIVAL = {
  /** It goes better with another word of the source sentence. */
  association: -2.5,
  /** It is long, and goes with the word next to the term, whose compound it may be. */
  neighbourAssociation: -1.7,
  /** It is spelt more like another word of the source sentence. */
  likeness: -1.6,
  /** It is spelt like a word of the reference that the output lacks, and so replaces that one. */
  likeReference: -1.2,
};

/** The signs of the sentence as a whole. */
const SENTENCE = {
  always: 1.9,
  /** In a test set of a few segments, no word can show much association. */
  lacksEvidence: 1.3,
  /** With no reference, nothing rules out the words that translate the rest. This stands in place of `lacksEvidence`. */
  lacksReference: -1,
  /** The words around the term in the reference stand side by side in the output. */
  gapIsEmpty: -1.3,
  /** The output has fewer words than the reference, so it may well have left the term out. */
  isShort: -0.6,
  /** Many of the output's words are not the reference's, so a word's being new says little. */
  newWords: -0.5,
};

/** The signs of a run of words. */
const RUN = {
  /** Each word of the source term has a word in the run that goes with it, or is spelt like it. */
  coverage: 4.5,
  isGap: 0.2,
  isGapWithoutEvidence: 0.7,
  distanceFromGap: -0.3,
  /** The distance from the term's place in the source is a share of the sentence. */
  distanceFromSource: -3.2,
  functionWordAtEnd: -4.3,
  extraWord: -1.9,
  /** The run has fewer or more letters than the source term, as the logarithm of their ratio. */
  shorterThanTerm: -3,
  longerThanTerm: 0.6,
};

/** With this many segments, association counts for half of what it does in a large test set. */
const FEW_SEGMENTS = 20;
const LONGEST_SIMPLE_WORD = 7;
const SHORTEST_LIKENESS = 3;

/** The share of the shorter word's runs of three letters that the other has too. A share under a half is chance. */
function likeness(a: string, b: string): number {
  if (a === b) return 1;
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  const runs = short.length - SHORTEST_LIKENESS + 1;
  if (runs < 2) return 0;
  let found = 0;
  // The search ends once half can no longer be reached.
  for (let start = 0; start < runs && 2 * (start - found) <= runs; start++) {
    if (long.includes(short.slice(start, start + SHORTEST_LIKENESS))) found++;
  }
  return 2 * found >= runs ? found / runs : 0;
}

function highest<Item>(items: readonly Item[], measure: (item: Item) => number): number {
  let most = 0;
  for (const item of items) most = Math.max(most, measure(item));
  return most;
}

/** A word of the output that no matched term has, as a candidate for one miss. */
interface Word {
  isFunctionWord: boolean;
  score: number;
  /** How well it renders each word of the source term. */
  links: number[];
  rivalScore(): number;
}

interface Run extends Stretch {
  score: number;
}

interface SourceWord {
  text: string;
  segments: Segments;
}

/** Keeps sentences for the locator, by their segment, until they have a number of tokens together. */
export class KeptSentences {
  readonly #sentences = new Map<number, MissContext>();
  #tokensLeft: number;

  constructor(mostTokens: number) {
    this.#tokensLeft = mostTokens;
  }

  /** Says whether there was room. */
  add(segment: number, sentence: MissContext): boolean {
    if (this.#tokensLeft < 0) return false;
    this.#tokensLeft -= sentence.tokens.length + sentence.source.length;
    this.#sentences.set(segment, sentence);
    return true;
  }

  [Symbol.iterator](): Iterator<[segment: number, sentence: MissContext]> {
    return this.#sentences.entries();
  }
}

/** Locates the wrong renderings of one output, once all its segments have passed. */
export class Locator {
  readonly #sourceIndex: StemIndex;
  readonly #outputIndex: StemIndex;
  readonly #functionWords: ReadonlySet<string>;
  readonly #associations = new Associations();

  constructor(sourceIndex: StemIndex, outputIndex: StemIndex, functionWords: ReadonlySet<string>) {
    this.#sourceIndex = sourceIndex;
    this.#outputIndex = outputIndex;
    this.#functionWords = functionWords;
  }

  /** Gives the outcome of each miss, by occurrence. */
  outcomesIn(sentence: MissContext, pool: Pool): Map<number, Outcome> {
    return new Map(
      this.#locate(sentence).map(([miss, run]) => [
        miss.occurrence,
        run ? wrongRendering(run, sentence, pool) : withoutRendering(miss),
      ]),
    );
  }

  /** Gives the score of each miss's rendering, by occurrence. It is above 0 where there is one. */
  scoresIn(sentence: MissContext): Map<number, number> {
    return new Map(this.#locate(sentence).map(([miss, run]) => [miss.occurrence, run?.score ?? 0]));
  }

  #locate(sentence: MissContext): [Miss, Run | undefined][] {
    const evidence = this.#sourceIndex.size / (this.#sourceIndex.size + FEW_SEGMENTS);
    const named: { term: string; run: Stretch }[] = [];
    return sentence.misses.map((miss) => {
      // A term that is missed twice has two renderings. Different terms may share a compound.
      const isFree = (run: Run): boolean => !named.some((other) => other.term === miss.term && overlap(run, other.run));
      const words = this.#wordsFor(miss, sentence, evidence);
      // With few segments the signs are weak, and a sentence that differs in one place says more than they do.
      const best =
        (evidence < 0.5 && onlyChange(words, miss, sentence)) ||
        bestOf(runsOf(words, miss, sentence, evidence).filter(isFree), words);
      if (best) named.push({ term: miss.term, run: best });
      return [miss, best];
    });
  }

  /** Scores each token that can be a part of the rendering. */
  #wordsFor({ inSource, place, formWords }: Miss, sentence: MissContext, evidence: number): (Word | undefined)[] {
    const { source, tokens, isTaken, inReference, lacking } = sentence;
    const termTokens = source.slice(inSource.from, inSource.to).filter(({ isWord }) => isWord);
    const toSourceWord = ({ text, stem }: PlainToken): SourceWord => ({
      text,
      segments: this.#sourceIndex.find(stem)[0],
    });
    const isRival = ({ isWord, stem }: PlainToken): boolean =>
      isWord && !termTokens.some((token) => token.stem === stem);
    const termWords = termTokens.map(toSourceWord);
    const rivals = [...new Map(source.filter(isRival).map((token) => [token.text, token])).values()].map(toSourceWord);
    const neighbours = source
      .slice(Math.max(0, inSource.from - 1), inSource.to + 1)
      .filter(isRival)
      .map(toSourceWord);
    const ofPhrase = termTokens.length > 1 ? this.#sourceIndex.findAll(termTokens.map(({ stem }) => stem)) : [];

    return tokens.map(({ text, stem, isWord }, at) => {
      if (!isWord || isTaken[at]) return undefined;
      const [own, ofBeginning = [], ofEnd = []] = this.#outputIndex.find(stem);
      const isFunctionWord = this.#functionWords.has(text);
      let association = evidence * this.#associations.between(ofPhrase, own);
      let edgeAssociation = 0;
      let like = highest(formWords, (word) => likeness(word, text));
      const links = termWords.map((word) => {
        const byStem = evidence * this.#associations.between(word.segments, own);
        const byEdge =
          evidence *
          Math.max(
            this.#associations.between(word.segments, ofBeginning),
            this.#associations.between(word.segments, ofEnd),
          );
        const bySpelling = likeness(word.text, text);
        association = Math.max(association, byStem);
        edgeAssociation = Math.max(edgeAssociation, byEdge);
        like = Math.max(like, bySpelling);
        return Math.max(byStem, byEdge, bySpelling);
      });
      const score =
        (isFunctionWord ? WORD.isFunctionWord : WORD.isContentWord + WORD.inReference * Number(inReference[at])) +
        WORD.association * association +
        WORD.edgeAssociation * edgeAssociation +
        WORD.likeness * like +
        WORD.inGap * Number(place !== undefined && at >= place.gap.from && at < place.gap.to);
      const goesWith = ({ segments }: SourceWord): number => evidence * this.#associations.between(segments, own);
      const againstRivals = (): number =>
        RIVAL.association * Math.max(0, highest(rivals, goesWith) - association) +
        RIVAL.neighbourAssociation * (text.length > LONGEST_SIMPLE_WORD ? highest(neighbours, goesWith) : 0) +
        RIVAL.likeness * Math.max(0, highest(rivals, (word) => likeness(word.text, text)) - like) +
        RIVAL.likeReference * (inReference[at] ? 0 : highest(lacking, (word) => likeness(word, text)));
      // Many runs share a word.
      let known: number | undefined;
      const rivalScore = (): number => {
        known ??= againstRivals();
        return known;
      };
      return { isFunctionWord, score, links, rivalScore };
    });
  }
}

/** Gives each run of words that is short enough to be the rendering, and scores above 0 before its rivals are asked. */
function runsOf(
  words: (Word | undefined)[],
  { inSource, place }: Miss,
  sentence: MissContext,
  evidence: number,
): Run[] {
  const { source, tokens, inReference, shortfall, hasReference } = sentence;
  const gap = place?.gap;
  const expected = place?.words ?? inSource.to - inSource.from;
  const termLength = source[inSource.to - 1].end - source[inSource.from].start;
  const newWords = words.filter((word, at) => word && !word.isFunctionWord && !inReference[at]).length;
  const ofSentence =
    SENTENCE.always +
    (hasReference ? SENTENCE.lacksEvidence * (1 - evidence) : SENTENCE.lacksReference) +
    SENTENCE.gapIsEmpty * Number(gap !== undefined && gap.from === gap.to) +
    SENTENCE.isShort * Math.max(-1, Math.min(1, shortfall / 2)) +
    SENTENCE.newWords * Math.log1p(newWords);
  const joinsWords = (at: number): boolean =>
    (tokens[at].text === "-" || tokens[at].text === "'") &&
    tokens[at - 1].end === tokens[at].start &&
    tokens[at + 1]?.start === tokens[at].end;
  const runs: Run[] = [];
  for (let from = 0; from < words.length; from++) {
    const first = words[from];
    if (!first) continue;
    const links = [...first.links];
    let ofWords = 0;
    let count = 0;
    for (let to = from + 1; to <= words.length && count < expected + MOST_EXTRA_WORDS; to++) {
      const last = words[to - 1];
      const length = tokens[to - 1].end - tokens[from].start;
      if (length > MOST_CHARACTERS || (!last && !joinsWords(to - 1))) break;
      if (!last) continue;
      ofWords += last.score;
      count += Number(!last.isFunctionWord);
      let covered = 0;
      for (let index = 0; index < links.length; index++) {
        links[index] = Math.max(links[index], last.links[index]);
        covered += links[index];
      }
      const score =
        ofSentence +
        ofWords +
        RUN.coverage * (covered / (links.length || 1)) +
        (RUN.isGap + RUN.isGapWithoutEvidence * (1 - evidence)) * Number(gap?.from === from && gap.to === to) +
        RUN.distanceFromGap * (gap ? Math.log1p(Math.max(0, gap.from - to, from - gap.to)) : 0) +
        RUN.distanceFromSource *
          (Math.abs((from + to) / tokens.length - (inSource.from + inSource.to) / source.length) / 2) +
        RUN.functionWordAtEnd * (Number(first.isFunctionWord) + Number(last !== first && last.isFunctionWord)) +
        RUN.extraWord * Math.max(0, count - expected) +
        (length < termLength ? RUN.shorterThanTerm : RUN.longerThanTerm) * Math.abs(Math.log(length / termLength));
      if (score > 0) runs.push({ from, to, score });
    }
  }
  return runs;
}

/** Gives the gap if it is short enough, and all that the output does not share with the reference. */
function onlyChange(
  words: (Word | undefined)[],
  { place }: Miss,
  { tokens, inReference }: MissContext,
): Run | undefined {
  if (!place || place.gap.from === place.gap.to) return undefined;
  const { from, to } = place.gap;
  const isNewElsewhere = words.some(
    (word, at) => word && !word.isFunctionWord && !inReference[at] && (at < from || at >= to),
  );
  const count = tokens.slice(from, to).filter(({ isWord }) => isWord).length;
  const isShort = count <= place.words + MOST_EXTRA_WORDS && tokens[to - 1].end - tokens[from].start <= MOST_CHARACTERS;
  return isShort && !isNewElsewhere ? { from, to, score: Infinity } : undefined;
}

/** Gives the best run that still scores above 0 once its words' rivals are asked. */
function bestOf(runs: Run[], words: (Word | undefined)[]): Run | undefined {
  let best: Run | undefined;
  for (const run of runs.toSorted((a, b) => b.score - a.score)) {
    if (best && run.score <= best.score) break;
    const score = words.slice(run.from, run.to).reduce((sum, word) => sum + (word?.rivalScore() ?? 0), run.score);
    if (score > (best?.score ?? 0)) best = { ...run, score };
  }
  return best;
}

function wrongRendering({ from, to }: Stretch, { text, tokens }: MissContext, pool: Pool): Outcome {
  const span = pool.span([tokens[from].start, tokens[to - 1].end]);
  const stems = tokens.slice(from, to).flatMap(({ isWord, stem }) => (isWord ? stem : []));
  return { kind: "wrong", text: pool.text(text.slice(...span)), rendering: pool.text(stems.join(" ")), span };
}

function withoutRendering({ place }: Miss): Outcome {
  return { kind: place && place.gap.from === place.gap.to ? "omitted" : "unknown" };
}
