import type { Steps } from "../base/steps.ts";
import type { Span } from "../base/test-set.ts";
import { dice, qValue } from "./association.ts";
import type { Candidate } from "./candidate.ts";
import type { PhrasePair } from "./phrase-pairs.ts";
import { Vocabulary } from "./vocabulary.ts";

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
