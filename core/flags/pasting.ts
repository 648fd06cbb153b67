/**
 * Finds the matches of one segment that may have been pasted in, with the reasons (doubts.ts). A match is above
 * suspicion if it stands beside the same words as in a reference. For the others, the locator is asked later whether
 * the line renders the source term without them.
 */
import { countBelow } from "../base/binary-search.ts";
import { once } from "../base/once.ts";
import type { Token } from "../language/language.ts";
import { Gaps, outcomeAt } from "../terms/gaps.ts";
import { LONGEST_SENTENCE, type MissContext, missContextOf } from "../terms/miss-context.ts";
import type { MatchedText, SegmentTerms } from "../terms/segment-terms.ts";
import { type Stretch, wholeTokens } from "../terms/stretch.ts";
import type { Reason } from "./doubts.ts";
import { hasOwnNeighbour, pairAt, type ReferenceWords, referenceWordsOf, stemAt } from "./reference-words.ts";

export interface Suspect {
  occurrence: number;
  reasons: Reason[];
  /** Without the match, other words fill the gap that the reference leaves. This counts where the locator is not asked. */
  isGapFilled: boolean;
}

export interface Suspicion {
  suspects: Suspect[];
  /** The line without its suspects, for the locator. */
  sentence?: MissContext;
}

/** A match's surroundings reach this many tokens to either side. */
const WINDOW = 5;
/** This many fillers on either side of a match are looked past. */
const MOST_FILLERS = 3;
/** A place is far from another by this share of the segment. */
const FAR = 0.12;
/** This many words that are no terms count as running text. */
const RUN = 4;
/** A line is padded if it is this many times as long as its reference, and has this many words more. */
export const PADDED_RATIO = 1.7;
export const SPARE_WORDS = 5;
/** In a scrambled line, at most one in this many of the reference's words is followed by its own neighbour. */
const SCRAMBLED_WORDS_PER_PAIR = 5;
const SENTENCE_END = /^\p{Sentence_Terminal}$/u;

/** What stands around a term in the references, over all its occurrences in one segment. */
interface Surroundings {
  /** The stems on either side, singly and two in a row. */
  before: Set<string>;
  after: Set<string>;
  /** The content words in the window. */
  near: Set<string>;
  /** Its places as shares of the reference, in order. */
  places: number[];
}

const middleOf = ({ from, to }: Stretch, tokens: readonly Token[]): number => (from + to) / 2 / tokens.length;

function contentAround({ from, to }: Stretch, tokens: readonly Token[], { isContent }: ReferenceWords): string[] {
  const window = [...tokens.slice(Math.max(0, from - WINDOW), from), ...tokens.slice(to, to + WINDOW)];
  return window.filter(isContent).map(({ stem }) => stem);
}

const surroundingsByTerm = once((terms: SegmentTerms): Map<string, Surroundings> => {
  const byTerm = new Map<string, Surroundings>();
  for (const { tokens, matches } of terms.references) {
    for (const [occurrence, match] of matches.entries()) {
      if (!match) continue;
      const { term } = terms.dues[occurrence];
      const known = byTerm.get(term) ?? { before: new Set(), after: new Set(), near: new Set(), places: [] };
      byTerm.set(term, known);
      const { from, to } = wholeTokens(match);
      known.before.add(stemAt(tokens, from - 1)).add(pairAt(tokens, from - 2, from - 1));
      known.after.add(stemAt(tokens, to)).add(pairAt(tokens, to, to + 1));
      for (const stem of contentAround({ from, to }, tokens, referenceWordsOf(terms))) known.near.add(stem);
      known.places.push(middleOf(match, tokens));
    }
  }
  for (const { places } of byTerm.values()) places.sort((a, b) => a - b);
  return byTerm;
});

/** One segment of an output, with what all its matches are judged by. */
class Line {
  readonly #terms: SegmentTerms;
  readonly #output: MatchedText;
  readonly #referenceWords: ReferenceWords;
  readonly #isDocument: boolean;
  #plain?: Set<number>;
  #ownReasons?: Reason[];
  #endOfText?: number;
  #earlyStems?: Set<string>;

  constructor(terms: SegmentTerms, output: MatchedText) {
    this.#terms = terms;
    this.#output = output;
    this.#referenceWords = referenceWordsOf(terms);
    this.#isDocument = terms.sourceText.length > LONGEST_SENTENCE || this.#referenceWords.characters > LONGEST_SENTENCE;
  }

  /** Gives nothing for a match that is above suspicion. */
  reasonsFor(occurrence: number, match: Stretch): Reason[] | undefined {
    const { tokens } = this.#output;
    const { from, to } = match;
    const known = surroundingsByTerm(this.#terms).get(this.#terms.dues[occurrence].term);
    if (!known) return this.#reasonsBySource(occurrence, match);
    const { isContent, longest } = this.#referenceWords;
    if (this.#isSurplus(match)) return ["surplus"];
    const [hasLeft, hasRight] = [known.before.has(stemAt(tokens, from - 1)), known.after.has(stemAt(tokens, to))];
    // An article or a full stop is often the right neighbour by chance, so it takes the next word too.
    const isJoined =
      (hasLeft && (hasRight || isContent(tokens[from - 1]) || known.before.has(pairAt(tokens, from - 2, from - 1)))) ||
      (hasRight && (isContent(tokens[to]) || known.after.has(pairAt(tokens, to, to + 1))));
    if (isJoined && !this.#reasonsOfLine().some((reason) => reason === "frame" || reason === "copied"))
      return undefined;

    const reasons = [...this.#reasonsOfLine()];
    if (hasLeft || hasRight) reasons.push("commonNeighbour");
    else if (from >= this.#textEnd()) reasons.push("outside");
    if (this.#referenceWords.pairs.has(tokens, from - 1, to)) reasons.push("splits");
    else if (!this.#isDocument && this.#splitsWithFillers(match)) reasons.push("splitsWithFillers");
    const isFar = this.#isFar(occurrence, match, known.places);
    if (isFar) reasons.push("far");
    if (!this.#isDocument) return tokens.length - longest >= to - from + 2 ? [...reasons, "longer"] : reasons;

    if (isFar) reasons.push("farInDocument");
    if (!contentAround(match, tokens, this.#referenceWords).some((stem) => known.near.has(stem)))
      reasons.push("strange");
    if ((!hasLeft && this.#isTermAt(from - 1)) || (!hasRight && this.#isTermAt(to))) reasons.push("listed");
    return reasons;
  }

  /** Languages order their words differently, so the source shows less than a reference does. */
  #reasonsBySource(occurrence: number, match: Stretch): Reason[] | undefined {
    const { inSource, sourceTokens } = this.#terms;
    const due = inSource[occurrence];
    if (!due) return undefined;
    const reasons: Reason[] = [];
    if (this.#isFar(occurrence, match, [])) reasons.push("far");
    const { tokens, plain } = this.#output;
    const sourceWords = plainSourceWords(this.#terms);
    if (sourceWords.length < RUN) return reasons;
    const isAlone = plain.length === 0;
    const isAfter = match.from >= endOfSentences(tokens, plain) && due.from < endOfSentences(sourceTokens, sourceWords);
    const isBefore =
      !isAlone && match.to <= plain[0] && opensSentence(tokens, plain[0]) && sourceWords[RUN - 2] < due.from;
    return isAlone || isAfter || isBefore ? [...reasons, "outside"] : reasons;
  }

  #reasonsOfLine(): Reason[] {
    if (this.#ownReasons) return this.#ownReasons;
    const { text, tokens, plain } = this.#output;
    const { stems, pairs, longest, characters, contentWords, isContent, inSource } = this.#referenceWords;
    const isHollow = contentWords >= RUN / 2 && !plain.some((at) => this.#isTranslatedAt(at));
    const isTooLong = text.length > Math.max(LONGEST_SENTENCE, PADDED_RATIO * characters);
    const shared = plain.filter((at) => stems.has(tokens[at].stem));
    const inPairs = shared.filter((at) => pairs.has(tokens, at, at + 1));
    const signs: [Reason, boolean][] = [
      ["hollow", isHollow],
      ["frame", isHollow && (2 * tokens.length <= longest || !plain.some((at) => isContent(tokens[at])))],
      ["copied", isHollow && plain.length >= RUN / 2 && plain.every((at) => inSource.has(tokens[at].text))],
      ["padded", tokens.length > PADDED_RATIO * longest + SPARE_WORDS || isTooLong],
      ["unread", isTooLong && !this.#isDocument],
      ["scrambled", shared.length >= RUN && inPairs.length <= shared.length / SCRAMBLED_WORDS_PER_PAIR],
      ["nothingNew", !isHollow && plain.length > 0 && shared.length === plain.length],
    ];
    this.#ownReasons = signs.filter(([, holds]) => holds).map(([reason]) => reason);
    return this.#ownReasons;
  }

  /**
   * Whether the match stands well past the length of the longest reference, in a line that is padded. This catches a
   * second translation that was appended for its terms, whose neighbours look right. A match whose words all stand in
   * the line's first part is not counted, since a system that loops repeats them honestly.
   */
  #isSurplus({ from, to }: Stretch): boolean {
    const { tokens } = this.#output;
    const end = this.#referenceWords.longest + RUN;
    if (from < end || tokens.length <= PADDED_RATIO * this.#referenceWords.longest) return false;
    this.#earlyStems ??= new Set(tokens.slice(0, end).map(({ stem }) => stem));
    return tokens.slice(from, to).some(({ stem }) => !this.#earlyStems?.has(stem));
  }

  #isTermAt(at: number): boolean {
    this.#plain ??= new Set(this.#output.plain);
    return this.#output.tokens[at]?.isWord && !this.#plain.has(at);
  }

  /** Whether a content word of the references stands here, which is not just copied from the source. */
  #isTranslatedAt(at: number): boolean {
    return this.#referenceWords.isTranslated(this.#output.tokens[at]) && !this.#isTermAt(at);
  }

  /** Gives the position after the full stop that follows the last two words in a row that a reference has too. */
  #textEnd(): number {
    const { tokens, plain } = this.#output;
    if (this.#endOfText === undefined) {
      const isShared = (at: number): boolean =>
        this.#referenceWords.isTranslated(tokens[at]) && hasOwnNeighbour(tokens, at, this.#referenceWords);
      const last = plain.findLast(isShared);
      this.#endOfText = last === undefined ? Infinity : afterSentenceEnd(tokens, last);
    }
    return this.#endOfText;
  }

  #isFar(occurrence: number, match: Stretch, places: readonly number[]): boolean {
    const { inSource, sourceTokens } = this.#terms;
    const own = middleOf(match, this.#output.tokens);
    if (places[countBelow(places, own - FAR)] <= own + FAR) return false;
    const due = inSource[occurrence];
    return !due || Math.abs(middleOf(due, sourceTokens) - own) > FAR;
  }

  #splitsWithFillers({ from, to }: Stretch): boolean {
    const { tokens } = this.#output;
    const isPair = (left: number, right: number): boolean => this.#referenceWords.pairs.has(tokens, left, right);
    for (let left = from - 1; left >= Math.max(-1, from - 1 - MOST_FILLERS); left--) {
      for (let right = to; right <= Math.min(tokens.length, to + MOST_FILLERS); right++) {
        if (isPair(left, right) && !isPair(left, left + 1) && !isPair(right - 1, right)) return true;
        if (this.#isTranslatedAt(right)) break;
      }
      if (this.#isTranslatedAt(left)) break;
    }
    return false;
  }
}

const plainSourceWords = once(({ sourceTokens, inSource }: SegmentTerms): number[] => {
  const isTerm = sourceTokens.map(() => false);
  for (const stretch of inSource) if (stretch) isTerm.fill(true, Math.floor(stretch.from), Math.ceil(stretch.to));
  return [...sourceTokens.keys()].filter((at) => sourceTokens[at].isWord && !isTerm[at]);
});

/** A full stop inside a number or a name ends no sentence, and nor does that of an abbreviation such as "z. B.". */
function afterSentenceEnd(tokens: readonly Token[], from: number): number {
  for (let at = from + 1; at < tokens.length; at++) {
    const { text, end } = tokens[at];
    const isInside = text === "." && (tokens[at + 1]?.start === end || tokens[at - 1].text.length === 1);
    if (SENTENCE_END.test(text) && !isInside) return at + 1;
  }
  return Infinity;
}

/** Gives the position after the last sentence, where what follows has too few words to be one. */
function endOfSentences(tokens: readonly Token[], plain: readonly number[]): number {
  return afterSentenceEnd(tokens, plain.at(-RUN) ?? plain.at(-1) ?? tokens.length);
}

/** A sentence shows its start by a capital, or by a full stop before it. */
function opensSentence(tokens: readonly Token[], at: number): boolean {
  return /^\p{Lu}\p{Ll}*$/u.test(tokens[at].written) || SENTENCE_END.test(tokens[at - 1].text);
}

/** Takes the suspects out of a line, and with them every other use of an accepted form that no occurrence has taken. */
function without(suspects: ReadonlySet<number>, { text, tokens, matches, plain }: MatchedText): MatchedText {
  const isKept = tokens.map(({ isWord }) => !isWord);
  for (const at of plain) isKept[at] = true;
  for (const keeps of [true, false]) {
    for (const [occurrence, match] of matches.entries()) {
      if (match && suspects.has(occurrence) !== keeps) isKept.fill(keeps, Math.floor(match.from), Math.ceil(match.to));
    }
  }
  let dropped = 0;
  const shifts = isKept.map((kept) => (kept ? dropped : dropped++));
  return {
    text,
    tokens: tokens.filter((_, at) => isKept[at]),
    plain: plain.filter((at) => isKept[at]).map((at) => at - shifts[at]),
    matches: matches.map((match) => {
      if (!match || isKept.slice(Math.floor(match.from), Math.ceil(match.to)).includes(false)) return undefined;
      const shift = shifts[Math.floor(match.from)];
      return { ...match, from: match.from - shift, to: match.to - shift };
    }),
  };
}

export function suspicionOf(terms: SegmentTerms, output: MatchedText): Suspicion {
  const line = new Line(terms, output);
  const suspects: Suspect[] = [];
  for (const [occurrence, match] of output.matches.entries()) {
    const reasons = match && line.reasonsFor(occurrence, wholeTokens(match));
    if (reasons) suspects.push({ occurrence, reasons, isGapFilled: false });
  }
  if (suspects.length === 0 || output.text.length > LONGEST_SENTENCE) return { suspects };

  const rest = without(new Set(suspects.map(({ occurrence }) => occurrence)), output);
  const gaps = new Gaps(terms, rest);
  const places = new Map(suspects.map(({ occurrence }) => [occurrence, gaps.placeOf(occurrence)]));
  for (const suspect of suspects)
    suspect.isGapFilled = outcomeAt(places.get(suspect.occurrence), rest).kind === "wrong";
  return { suspects, sentence: missContextOf(terms, rest, places) };
}
