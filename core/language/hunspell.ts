import { hash } from "../base/hash.ts";

/** One way to make a form: take `strip` off an entry that meets the condition, and add the ending. */
export type Rule = [flag: string, condition: string, furtherFlags: string];

/** Each flag is one character here, whatever the dictionary's own notation is. */
export interface Header {
  /** The rules, by their ending and then by what they strip. */
  rules: Record<string, Record<string, Rule[]>>;
  /** Each distinct set of flags that an entry has. */
  flagSets: string[];
  /** The flags that make other words, such as agent nouns or diminutives, and no forms of the entry. */
  derivingFlags: string;
  /** The lemma of each entry that the dictionary marks as an irregular form. */
  irregular: [form: string, lemma: string][];
}

export function assetOf(dictionary: string): string {
  return `dictionaries/${dictionary}.bin`;
}

/** The file has the number of entries, their hashes in order, the index of each one's flags, and the header as JSON. */
export function encodeHunspell(header: Header, flagSetByHash: Map<number, number>): Uint8Array {
  const hashes = Uint32Array.from(flagSetByHash.keys()).sort();
  const flagSets = Uint16Array.from(hashes, (each) => flagSetByHash.get(each) ?? 0);
  const json = new TextEncoder().encode(JSON.stringify(header));
  const bytes = new Uint8Array(4 + 6 * hashes.length + json.length);
  new Uint32Array(bytes.buffer, 0, 1 + hashes.length).set([hashes.length]);
  bytes.set(new Uint8Array(hashes.buffer), 4);
  bytes.set(new Uint8Array(flagSets.buffer), 4 + hashes.byteLength);
  bytes.set(json, 4 + 6 * hashes.length);
  return bytes;
}

const BUCKET_SHIFT = 16;
const SHORTEST_GUESSED_STEM = 3;
const LONGEST_GUESSED_STRIP = 4;

/** Some rules, by their ending and then by what they strip. */
class RuleIndex {
  readonly byEnding = new Map<string, [strip: string, rules: Rule[]][]>();
  /** Every end of an ending is here, so that a word need not be cut where no ending can reach. */
  readonly #tails = new Set<string>();

  constructor(rules: Header["rules"], isWanted: (rule: Rule) => boolean) {
    for (const [ending, all] of Object.entries(rules)) {
      const byStrip = Object.entries(all).map(([strip, own]): [string, Rule[]] => [strip, own.filter(isWanted)]);
      const wanted = byStrip.filter(([, own]) => own.length > 0);
      if (wanted.length === 0) continue;
      this.byEnding.set(ending, wanted);
      for (let start = 0; start < ending.length; start++) this.#tails.add(ending.slice(start));
    }
  }

  /** Shows `visit` each word that some rules would turn into this one. Their conditions are yet to be checked. */
  undo(word: string, visit: (base: string, rules: Rule[], stemLength: number) => void): void {
    let cut = word.length;
    while (cut > 0 && this.#tails.has(word.slice(cut - 1))) cut--;
    for (; cut <= word.length; cut++) {
      const byStrip = this.byEnding.get(word.slice(cut));
      if (!byStrip) continue;
      const stem = word.slice(0, cut);
      for (const [strip, rules] of byStrip) visit(stem + strip, rules, cut);
    }
  }
}

export class Hunspell {
  readonly #hashes: Uint32Array;
  readonly #flagSetOfEntry: Uint16Array;
  /** The hashes are grouped by their first 16 bits, and a search starts at the first of its group. */
  readonly #firstInBucket = new Uint32Array(2 ** (32 - BUCKET_SHIFT));
  readonly #flagSets: string[];
  readonly #rules: RuleIndex;
  readonly #derivingFlags: string;
  readonly #irregular: Map<string, string>;
  /** The rules that hand flags on, so that a second ending can follow their own. */
  readonly #innerRules: RuleIndex;
  readonly #furtherFlags: Set<string>;
  readonly #conditions = new Map<string, RegExp>();

  constructor(file: Uint8Array) {
    const { buffer, byteOffset } = file;
    const [count] = new Uint32Array(buffer, byteOffset, 1);
    this.#hashes = new Uint32Array(buffer, byteOffset + 4, count);
    this.#flagSetOfEntry = new Uint16Array(buffer, byteOffset + 4 + 4 * count, count);
    for (let bucket = 0, place = 0; bucket < this.#firstInBucket.length; bucket++) {
      while (place < count && this.#hashes[place] >>> BUCKET_SHIFT < bucket) place++;
      this.#firstInBucket[bucket] = place;
    }
    const header: Header = JSON.parse(new TextDecoder().decode(file.subarray(4 + 6 * count)));
    this.#flagSets = header.flagSets;
    this.#derivingFlags = header.derivingFlags;
    this.#irregular = new Map(header.irregular);
    this.#rules = new RuleIndex(header.rules, () => true);
    this.#innerRules = new RuleIndex(header.rules, ([, , further]) => further !== "");
    const all = this.#innerRules.byEnding.values().flatMap((byStrip) => byStrip.flatMap(([, rules]) => rules));
    this.#furtherFlags = new Set(all.flatMap(([, , further]) => [...further]));
  }

  /** Gives an entry's flags, which are empty where it takes no ending. A word that is no entry has none. */
  flagsOf(word: string): string | undefined {
    const wanted = hash(word);
    const hashes = this.#hashes;
    let place = this.#firstInBucket[wanted >>> BUCKET_SHIFT];
    while (place < hashes.length && hashes[place] < wanted) place++;
    return hashes[place] === wanted ? this.#flagSets[this.#flagSetOfEntry[place]] : undefined;
  }

  /**
   * Gives the entries that a word is made from. A derived word has no entry, so its lemma is that of its source with
   * the deriving flag after a slash.
   */
  lemmasOf(word: string): string[] {
    const lemmas = new Set<string>();
    const add = (entry: string, ...flags: string[]): void => {
      const deriving = flags.find((flag) => this.#derivingFlags.includes(flag));
      lemmas.add(deriving ? `${entry}/${deriving}` : (this.#irregular.get(entry) ?? entry));
    };
    if (this.#irregular.has(word)) add(word);
    this.#rules.undo(word, (base, rules) => {
      const flags = this.flagsOf(base);
      if (flags) for (const rule of rules) if (flags.includes(rule[0]) && this.#allows(rule, base)) add(base, rule[0]);
      if (base === word || !rules.some(([flag]) => this.#furtherFlags.has(flag))) return;
      this.#innerRules.undo(base, (entry, inner) => {
        const entryFlags = this.flagsOf(entry);
        if (!entryFlags) return;
        for (const first of inner) {
          if (!entryFlags.includes(first[0]) || !this.#allows(first, entry)) continue;
          for (const last of rules)
            if (first[2].includes(last[0]) && this.#allows(last, base)) add(entry, first[0], last[0]);
        }
      });
    });
    return [...lemmas];
  }

  /** Gives the lemmas of the words that can be derived from an entry. */
  derivedFrom(entry: string): string[] {
    return Array.from(this.#derivingFlags, (flag) => `${entry}/${flag}`);
  }

  /** Gives the entries that a word would be a form of, if the dictionary had them. */
  guessLemmas(word: string): string[] {
    const guesses = new Set<string>();
    this.#rules.undo(word, (base, rules, stemLength) => {
      if (stemLength < SHORTEST_GUESSED_STEM || base.length - stemLength > LONGEST_GUESSED_STRIP) return;
      if (rules.some((rule) => !this.#derivingFlags.includes(rule[0]) && this.#allows(rule, base))) guesses.add(base);
    });
    return [...guesses];
  }

  /** Gives the forms that one ending makes of an entry. */
  formsOf(entry: string): string[] {
    const flags = this.flagsOf(entry) ?? "";
    const makesForm = (rule: Rule): boolean =>
      flags.includes(rule[0]) && !this.#derivingFlags.includes(rule[0]) && this.#allows(rule, entry);
    const regular = [...this.#rules.byEnding].flatMap(([ending, byStrip]) =>
      byStrip
        .filter(([strip, rules]) => entry.endsWith(strip) && rules.some(makesForm))
        .map(([strip]) => entry.slice(0, entry.length - strip.length) + ending),
    );
    return [...regular, ...[...this.#irregular].flatMap(([form, lemma]) => (lemma === entry ? form : []))];
  }

  #allows([, condition]: Rule, entry: string): boolean {
    if (condition === "") return true;
    let pattern = this.#conditions.get(condition);
    if (!pattern) {
      pattern = new RegExp(`${condition}$`);
      this.#conditions.set(condition, pattern);
    }
    return pattern.test(entry);
  }
}
