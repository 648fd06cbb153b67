/** Inflected words in real sentences, from the Universal Dependencies treebanks. docs/development.md has their credit. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Tier } from "../core/terms/form-index.ts";
import { type Matcher, Search } from "../core/terms/matcher.ts";

export const INFLECTION_LANGUAGES = "cs de en es et eu fi fr hu is ko lt pl ru tr uk".split(" ");

export interface Inflection {
  pos: "NOUN" | "ADJ" | "VERB";
  sentence: string;
  lemma: string;
  /** The treebank's most similar different lemma. */
  other: string | null;
}

export function readInflections(dataFolder: string, code: string): Inflection[] {
  const text = readFileSync(join(dataFolder, `inflections/${code}.jsonl`), "utf8");
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Gives the best tier at which a term stands in a text. */
export function tierIn(matcher: Matcher, term: string, text: string): Tier | undefined {
  const search = new Search([{ term, forms: [matcher.form(term)] }], matcher);
  return search.scan(matcher.tokenize(text)).candidates[0].at(0)?.tier;
}

/** Gives the percentage of sentences that have their lemma, and of those that are taken to have the other one. */
export function scoreInflections(
  cases: readonly Inflection[],
  has: (term: string, sentence: string) => boolean,
): { found: number; mistaken: number } {
  const share = (hits: boolean[]): number => (100 * hits.filter(Boolean).length) / hits.length;
  return {
    found: share(cases.map(({ lemma, sentence }) => has(lemma, sentence))),
    mistaken: share(cases.flatMap(({ other, sentence }) => (other === null ? [] : has(other, sentence)))),
  };
}
