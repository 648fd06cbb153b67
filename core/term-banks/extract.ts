import type { Link } from "../alignment/links.ts";
import { Vocabulary } from "../alignment/words.ts";
import type { Steps } from "../base/steps.ts";
import type { Span } from "../base/test-set.ts";
import type { Languages } from "../language/language.ts";
import {
  type AlignerOptions,
  alignerOfLinks,
  type PhrasePair,
  type SentencePair,
  trainPhraseAligner,
} from "./aligned-phrases.ts";
import { type Candidate, dice, type Example, MOST_EXAMPLES, qValue } from "./bank.ts";

export interface ExtractOptions extends AlignerOptions {
  /** Each pair's links between white-space tokens, in place of our own alignment. */
  links?: Link[][];
  /** Neither this nor `limit` changes a candidate's figures. */
  minFrequency?: number;
  limit?: number;
}

/** Of the time to extract, roughly. */
const TRAINING_SHARE = 0.6;

/** The term candidates of parallel text, highest Q first. */
export function* extractCandidates(
  pairs: readonly SentencePair[],
  languages: Languages,
  options: ExtractOptions = {},
): Steps<Candidate[]> {
  const { links, minFrequency = 1, limit, onProgress } = options;
  const trained = links ? 0 : TRAINING_SHARE;
  const align = links
    ? alignerOfLinks(links, languages, options)
    : yield* trainPhraseAligner(pairs, languages, { ...options, onProgress: (share) => onProgress?.(share * trained) });

  const table = new PhraseTable();
  for (const [index, pair] of pairs.entries()) {
    for (const phrases of align(pair, index)) table.add(index, phrases);
    onProgress?.(trained + ((1 - trained) * index) / pairs.length);
    yield;
  }

  const candidates: Candidate[] = [];
  for (const ranked of (yield* table.rank(minFrequency)).slice(0, limit)) {
    candidates.push(candidateOf(ranked, table, pairs));
    yield;
  }
  return candidates;
}

function candidateOf(ranked: RankedPair, table: PhraseTable, pairs: readonly SentencePair[]): Candidate {
  const { sightings, ...figures } = ranked;
  const seen = sightings.map((number): Example => {
    const { sentence, sourceSpan, targetSpan } = table.sighting(number);
    return { source: pairs[sentence].source, target: pairs[sentence].target, sourceSpan, targetSpan };
  });
  const sourceForms = commonestFirst(seen.map(({ source, sourceSpan }) => source.slice(...sourceSpan)));
  const targetForms = commonestFirst(seen.map(({ target, targetSpan }) => target.slice(...targetSpan)));
  const bySentence = Map.groupBy(seen, ({ source }) => source);
  const examples = Array.from(bySentence.values().take(MOST_EXAMPLES), ([first]) => first);
  return { source: sourceForms[0], target: targetForms[0], ...figures, sourceForms, targetForms, examples };
}

function commonestFirst(texts: string[]): string[] {
  const forms = Map.groupBy(texts, (text) => text.replace(/\s+/g, " "));
  return [...forms].sort(([, a], [, b]) => b.length - a.length).map(([form]) => form);
}

/** Where a pair of phrases was aligned. */
export interface Sighting {
  sentence: number;
  sourceSpan: Span;
  targetSpan: Span;
}

export interface RankedPair extends Pick<Candidate, "frequency" | "q" | "dice"> {
  /** Their numbers in the table, in the order of the text. */
  sightings: number[];
}

/** A sighting's sentence and the ends of its two spans. */
const FIELDS = 5;

/** Every aligned pair of phrases in a corpus. There are millions, so they are kept as numbers. */
export class PhraseTable {
  readonly #sourceKeys = new Vocabulary();
  readonly #targetKeys = new Vocabulary();
  /** By sighting. */
  readonly #sources: number[] = [];
  readonly #targets: number[] = [];
  readonly #places: number[] = [];

  add(sentence: number, { sourceKey, targetKey, sourceSpan, targetSpan }: PhrasePair): void {
    this.#sources.push(this.#sourceKeys.add(sourceKey));
    this.#targets.push(this.#targetKeys.add(targetKey));
    this.#places.push(sentence, ...sourceSpan, ...targetSpan);
  }

  sighting(number: number): Sighting {
    const [sentence, a, b, c, d] = this.#places.slice(number * FIELDS, (number + 1) * FIELDS);
    return { sentence, sourceSpan: [a, b], targetSpan: [c, d] };
  }

  /** By Q, then Dice, then frequency, then the source's first place. Rare pairs count, though they are not listed. */
  *rank(leastFrequency: number): Steps<RankedPair[]> {
    const [sources, targets] = [this.#sources, this.#targets];
    const [ofSource, ofTarget] = [this.#sourceKeys, this.#targetKeys].map(({ size }) => ({
      frequency: new Int32Array(size),
      types: new Int32Array(size),
    }));
    const order = Array.from(sources.keys()).sort((a, b) => sources[a] - sources[b] || targets[a] - targets[b]);
    const frequent: number[][] = [];
    for (let start = 0, end = 0; start < order.length; start = end) {
      const [source, target] = [sources[order[start]], targets[order[start]]];
      while (end < order.length && sources[order[end]] === source && targets[order[end]] === target) end++;
      ofSource.frequency[source] += end - start;
      ofTarget.frequency[target] += end - start;
      ofSource.types[source]++;
      ofTarget.types[target]++;
      if (end - start < leastFrequency) continue;
      frequent.push(order.slice(start, end));
      yield;
    }
    const ranked = frequent.map((sightings) => {
      const [source, target, frequency] = [sources[sightings[0]], targets[sightings[0]], sightings.length];
      return {
        frequency,
        q: qValue(frequency, ofSource.types[source], ofTarget.types[target]),
        dice: dice(frequency, ofSource.frequency[source], ofTarget.frequency[target]),
        sightings,
      };
    });
    return ranked.sort((a, b) => b.q - a.q || b.dice - a.dice || b.frequency - a.frequency);
  }
}
