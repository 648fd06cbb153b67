/** Measures how often a word of the source and a word of an output stand in the same segments. */
import { countBelow } from "../base/binary-search.ts";
import type { Token } from "../language/language.ts";

/** An index stops at either limit, after some 5,000 sentences. It then takes about 4 MB. */
const MOST_WORDS = 100_000;
const MOST_STEMS = 12_000;

/** The indices of some segments, in order. */
export type Segments = readonly number[];

const NOWHERE: Segments[] = [[]];

/** The stems of a segment's words, and its number of tokens. */
export interface Stems {
  segment: number;
  stems: readonly string[];
  tokens: number;
}

export function stemsOf(segment: number, tokens: readonly Token[]): Stems {
  const stems: string[] = [];
  for (const { stem, isWord } of tokens) if (isWord) stems.push(stem);
  return { segment, stems, tokens: tokens.length };
}

/** Collects the segments of one text, a source or an output, as many as an index takes. They must come in order. */
export class StemLog {
  readonly segments: Stems[] = [];
  #tokens = 0;

  get isFull(): boolean {
    return this.#tokens > MOST_WORDS;
  }

  add(stems: Stems): void {
    if (this.isFull) return;
    this.#tokens += stems.tokens;
    this.segments.push(stems);
  }
}

/** Says which segments of one text have each stem. Filling several indexes side by side is five times slower. */
export class StemIndex {
  readonly #byStem = new Map<string, number[][]>();
  readonly #byBeginning = new Map<string, number[]>();
  readonly #byEnd = new Map<string, number[]>();
  /** How many segments have been indexed. */
  readonly size: number = 0;

  constructor(log: StemLog) {
    for (const { segment, stems } of log.segments) {
      if (this.#byStem.size > MOST_STEMS) break;
      this.size++;
      for (const stem of stems) {
        for (const segments of this.#byStem.get(stem) ?? this.#addStem(stem)) {
          if (segments.length === 0 || segments[segments.length - 1] !== segment) segments.push(segment);
        }
      }
    }
  }

  /**
   * Gives the segments that have a stem, and then those with a stem that begins, and that ends, as it does. These edges
   * stand in for the parts of a compound: "Datentyp" and "Kontotyp" end alike.
   */
  find(stem: string): readonly Segments[] {
    return this.#byStem.get(stem) ?? NOWHERE;
  }

  /** Gives the segments that have all of these stems. */
  findAll(stems: readonly string[]): Segments {
    const [first = [], ...others] = stems.map((stem) => this.find(stem)[0]);
    return others.reduce((sofar, segments) => sofar.filter((segment) => has(segments, segment)), first);
  }

  #addStem(stem: string): number[][] {
    const lists: number[][] =
      stem.length < 3 ? [[]] : [[], listIn(this.#byBeginning, stem.slice(0, 4)), listIn(this.#byEnd, stem.slice(-3))];
    this.#byStem.set(stem, lists);
    return lists;
  }
}

function listIn(lists: Map<string, number[]>, edge: string): number[] {
  const known = lists.get(edge);
  if (known) return known;
  const list: number[] = [];
  lists.set(edge, list);
  return list;
}

function has(segments: Segments, wanted: number): boolean {
  return segments[countBelow(segments, wanted)] === wanted;
}

/** Lists that differ this much in length have a coefficient near 0, and are not worth comparing. */
const MOST_LOPSIDED = 30;

/**
 * Dice's coefficient: 1 for two words that stand in the same segments, and 0 for two that never meet. Half a segment is
 * added to each word's count, so that meeting once counts for less than meeting often.
 */
function dice(shorter: Segments, longer: Segments): number {
  let shared = 0;
  let at = 0;
  for (const segment of shorter) {
    while (at < longer.length && longer[at] < segment) at++;
    if (at < longer.length && longer[at] === segment) shared++;
  }
  return (2 * shared) / (shorter.length + longer.length + 1);
}

/** Two lists that are shorter together are compared sooner than they are looked up. */
const SHORTEST_REMEMBERED = 80;
/** This many coefficients take about 2 MB. */
const MOST_REMEMBERED = 40_000;

/** Gives Dice's coefficient, and remembers it for common words, which meet again in sentence after sentence. */
export class Associations {
  readonly #known = new Map<Segments, Map<Segments, number>>();
  #count = 0;

  between(source: Segments, target: Segments): number {
    const shorter = source.length < target.length ? source : target;
    const longer = shorter === source ? target : source;
    if (longer.length > MOST_LOPSIDED * shorter.length) return 0;
    if (shorter.length + longer.length < SHORTEST_REMEMBERED) return dice(shorter, longer);
    const ofSource = this.#known.get(source);
    const known = ofSource?.get(target);
    if (known !== undefined) return known;
    const value = dice(shorter, longer);
    if (!ofSource) this.#known.set(source, new Map([[target, value]]));
    else ofSource.set(target, value);
    if (++this.#count % MOST_REMEMBERED === 0) this.#known.clear();
    return value;
  }
}
