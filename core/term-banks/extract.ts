import type { Link } from "../alignment/symmetrise.ts";
import type { Steps } from "../base/steps.ts";
import type { Languages } from "../language/language.ts";
import { type AlignerOptions, type SentencePair, trainPhraseAligner } from "./aligned-phrases.ts";
import { type Candidate, type Example, MOST_EXAMPLES } from "./candidate.ts";
import { alignerOfLinks } from "./pharaoh.ts";
import { PhraseTable, type RankedPair } from "./phrase-table.ts";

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
