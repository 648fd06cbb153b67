/** Extracts term candidates from parallel text: it aligns phrases, counts the pairs, and ranks them by Q-value. */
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
  /** Give each pair's links between white-space tokens to use them in place of our own alignment. */
  links?: Link[][];
  /** Neither this nor `limit` changes a candidate's figures. */
  minFrequency?: number;
  limit?: number;
}

/** Training the aligner takes about this share of the time to extract. */
const TRAINING_SHARE = 0.6;

/** The candidates come with the highest Q first. */
export function* extractCandidates(
  pairs: readonly SentencePair[],
  languages: Languages,
  options: ExtractOptions = {},
): Steps<Candidate[]> {
  const { links, mostWords, minFrequency = 1, limit, onProgress, onTooLong } = options;
  const trained = links ? 0 : TRAINING_SHARE;
  const align = links
    ? alignerOfLinks(languages, mostWords)
    : yield* trainPhraseAligner(pairs, languages, { ...options, onProgress: (share) => onProgress?.(share * trained) });

  const table = new PhraseTable();
  for (const [index, pair] of pairs.entries()) {
    const aligned = align(pair, links?.[index] ?? []);
    if (!aligned) onTooLong?.(index);
    for (const phrases of aligned ?? []) table.add(index, phrases);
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
  const { instances, ...figures } = ranked;
  const seen = instances.map((number): Example => {
    const { sentence, sourceSpan, targetSpan } = table.instance(number);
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

/** An instance is one place where a pair of phrases was aligned. */
interface Instance {
  sentence: number;
  sourceSpan: Span;
  targetSpan: Span;
}

interface RankedPair extends Pick<Candidate, "frequency" | "q" | "dice"> {
  /** These are the numbers of its instances in the table, in the order of the text. */
  instances: number[];
}

/** An instance's place takes five numbers: its sentence, and the ends of its two spans. */
const FIELDS = 5;

/** Holds every aligned pair of phrases in a corpus. There are millions, so they are kept as numbers. */
class PhraseTable {
  readonly #sourceKeys = new Vocabulary();
  readonly #targetKeys = new Vocabulary();
  /** These three arrays run by the number of the instance. */
  readonly #sources: number[] = [];
  readonly #targets: number[] = [];
  readonly #places: number[] = [];

  add(sentence: number, { sourceKey, targetKey, sourceSpan, targetSpan }: PhrasePair): void {
    this.#sources.push(this.#sourceKeys.add(sourceKey));
    this.#targets.push(this.#targetKeys.add(targetKey));
    this.#places.push(sentence, ...sourceSpan, ...targetSpan);
  }

  instance(number: number): Instance {
    const [sentence, a, b, c, d] = this.#places.slice(number * FIELDS, (number + 1) * FIELDS);
    return { sentence, sourceSpan: [a, b], targetSpan: [c, d] };
  }

  /**
   * Ranks by Q, then Dice, then frequency, then the source's first place. Pairs that are rarer than `leastFrequency`
   * are not listed, but still count in the figures of the others.
   */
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
    const ranked = frequent.map((instances) => {
      const [source, target, frequency] = [sources[instances[0]], targets[instances[0]], instances.length];
      return {
        frequency,
        q: qValue(frequency, ofSource.types[source], ofTarget.types[target]),
        dice: dice(frequency, ofSource.frequency[source], ofTarget.frequency[target]),
        instances,
      };
    });
    return ranked.sort((a, b) => b.q - a.q || b.dice - a.dice || b.frequency - a.frequency);
  }
}
