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
export function encodeHunspell(header: Header, hashes: Uint32Array, flagSets: Uint16Array): Uint8Array {
  const json = new TextEncoder().encode(JSON.stringify(header));
  const bytes = new Uint8Array(4 + 6 * hashes.length + json.length);
  new Uint32Array(bytes.buffer, 0, 1 + hashes.length).set([hashes.length]);
  bytes.set(new Uint8Array(hashes.buffer), 4);
  bytes.set(new Uint8Array(flagSets.buffer), 4 + hashes.byteLength);
  bytes.set(json, 4 + 6 * hashes.length);
  return bytes;
}

const BUCKET_SHIFT = 16;
const BUCKETS = 2 ** (32 - BUCKET_SHIFT);
/** Once they are parsed and indexed, the rules take about this many times the bytes of their JSON. */
const GROWTH_OF_RULES = 12;

/** Estimates the memory that a dictionary takes once it is open, its file included. */
export function bytesWhenOpen({ buffer, byteOffset, byteLength }: Uint8Array): number {
  const [count] = new Uint32Array(buffer, byteOffset, 1);
  return byteLength + 4 * BUCKETS + GROWTH_OF_RULES * (byteLength - 6 * count);
}

const SHORTEST_GUESSED_STEM = 3;
const LONGEST_GUESSED_STRIP = 4;

/** The rules that have the same ending, and strip the same. */
interface Group {
  strip: string;
  rules: Rule[];
}

/** A node of a trie of endings, which are read from their last letter. It may have no rules of its own. */
interface Ending {
  length: number;
  groups: Group[];
  shorter: Ending | undefined;
  /** The endings with one more letter in front, by its code. */
  longer: Map<number, Ending> | undefined;
}

/** Some rules, by their ending and then by what they strip. */
class RuleIndex {
  readonly byEnding = new Map<string, Group[]>();
  readonly #empty: Ending = { length: 0, groups: [], shorter: undefined, longer: undefined };

  constructor(rules: Header["rules"], isWanted: (rule: Rule) => boolean) {
    for (const [ending, all] of Object.entries(rules)) {
      const groups = Object.entries(all).map(([strip, own]) => ({ strip, rules: own.filter(isWanted) }));
      const wanted = groups.filter((group) => group.rules.length > 0);
      if (wanted.length === 0) continue;
      this.byEnding.set(ending, wanted);
      this.#nodeFor(ending).groups = wanted;
    }
  }

  /** Gives the longest ending that a word has. The others follow from it, by `shorter`. */
  endingOf(word: string): Ending | undefined {
    let ending = this.#empty;
    for (let at = word.length - 1; at >= 0; at--) {
      const longer = ending.longer?.get(word.charCodeAt(at));
      if (!longer) break;
      ending = longer;
    }
    return ending;
  }

  #nodeFor(text: string): Ending {
    let node = this.#empty;
    for (let at = text.length - 1; at >= 0; at--) {
      const code = text.charCodeAt(at);
      const next = node.longer?.get(code) ?? { length: node.length + 1, groups: [], shorter: node, longer: undefined };
      node.longer = (node.longer ?? new Map()).set(code, next);
      node = next;
    }
    return node;
  }
}

export class Hunspell {
  readonly #hashes: Uint32Array;
  readonly #flagSetOfEntry: Uint16Array;
  /** The hashes are grouped by their first 16 bits, and a search starts at the first of its group. */
  readonly #firstInBucket = new Uint32Array(BUCKETS);
  readonly #flagSets: string[];
  readonly #rules: RuleIndex;
  readonly #derivingFlags: string;
  readonly #irregular: Map<string, string>;
  /** The rules that hand flags on, so that a second ending can follow their own. */
  readonly #innerRules: RuleIndex;
  /** The groups with a rule that can be such a second ending. */
  readonly #secondEndings: Set<Group>;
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
    const inner = [...this.#innerRules.byEnding.values()].flat().flatMap(({ rules }) => rules);
    const further = new Set(inner.flatMap(([, , flags]) => [...flags]));
    const groups = [...this.#rules.byEnding.values()].flat();
    this.#secondEndings = new Set(groups.filter(({ rules }) => rules.some(([flag]) => further.has(flag))));
  }

  /** Gives an entry's flags, which are empty where it takes no ending. A word that is no entry has none. */
  flagsOf(word: string): string | undefined {
    return this.#flagsByHash(hash(word));
  }

  /**
   * Gives the entries that a word is made from. A derived word has no entry, so its lemma is that of its source with
   * the deriving flag after a slash.
   */
  lemmasOf(word: string): string[] {
    const lemmas = this.#irregular.has(word) ? [this.#lemmaOf(word, [])] : [];
    for (let ending = this.#rules.endingOf(word); ending; ending = ending.shorter) {
      if (ending.groups.length === 0) continue;
      const stem = word.slice(0, word.length - ending.length);
      const hashOfStem = hash(stem);
      for (const group of ending.groups) {
        // Most bases are no entries, which their hash tells before they are written out.
        const flags = this.#flagsByHash(hash(group.strip, hashOfStem));
        const mayBeSecond = this.#secondEndings.has(group);
        if (!flags && !mayBeSecond) continue;
        const base = stem + group.strip;
        for (const rule of flags ? group.rules : []) {
          if (flags?.includes(rule[0]) && this.#allows(rule, base)) lemmas.push(this.#lemmaOf(base, [rule]));
        }
        if (mayBeSecond && base !== word) lemmas.push(...this.#lemmasBefore(group.rules, base));
      }
    }
    return lemmas.length > 1 ? [...new Set(lemmas)] : lemmas;
  }

  /** Gives the lemmas of the words that can be derived from an entry. */
  derivedFrom(entry: string): string[] {
    return Array.from(this.#derivingFlags, (flag) => `${entry}/${flag}`);
  }

  /** Gives the entries that a word would be a form of, if the dictionary had them. */
  guessLemmas(word: string): string[] {
    const guesses: string[] = [];
    for (let ending = this.#rules.endingOf(word); ending; ending = ending.shorter) {
      const stem = word.slice(0, word.length - ending.length);
      if (stem.length < SHORTEST_GUESSED_STEM) continue;
      for (const { strip, rules } of ending.groups) {
        const base = stem + strip;
        if (strip.length > LONGEST_GUESSED_STRIP || guesses.includes(base)) continue;
        if (rules.some((rule) => !this.#derivingFlags.includes(rule[0]) && this.#allows(rule, base)))
          guesses.push(base);
      }
    }
    return guesses;
  }

  /** Gives the forms that one ending makes of an entry. */
  formsOf(entry: string): string[] {
    const flags = this.flagsOf(entry) ?? "";
    const makesForm = (rule: Rule): boolean =>
      flags.includes(rule[0]) && !this.#derivingFlags.includes(rule[0]) && this.#allows(rule, entry);
    const regular = [...this.#rules.byEnding].flatMap(([ending, groups]) =>
      groups
        .filter(({ strip, rules }) => entry.endsWith(strip) && rules.some(makesForm))
        .map(({ strip }) => entry.slice(0, entry.length - strip.length) + ending),
    );
    return [...regular, ...[...this.#irregular].flatMap(([form, lemma]) => (lemma === entry ? form : []))];
  }

  #flagsByHash(wanted: number): string | undefined {
    const hashes = this.#hashes;
    let place = this.#firstInBucket[wanted >>> BUCKET_SHIFT];
    while (place < hashes.length && hashes[place] < wanted) place++;
    return hashes[place] === wanted ? this.#flagSets[this.#flagSetOfEntry[place]] : undefined;
  }

  /** Gives the lemmas of a form whose own ending lets one of these rules add a second. */
  #lemmasBefore(seconds: Rule[], form: string): string[] {
    const lemmas: string[] = [];
    for (let ending = this.#innerRules.endingOf(form); ending; ending = ending.shorter) {
      if (ending.groups.length === 0) continue;
      const stem = form.slice(0, form.length - ending.length);
      const hashOfStem = hash(stem);
      for (const { strip, rules } of ending.groups) {
        const flags = this.#flagsByHash(hash(strip, hashOfStem));
        if (!flags) continue;
        const entry = stem + strip;
        for (const first of rules.filter((rule) => flags.includes(rule[0]) && this.#allows(rule, entry))) {
          for (const second of seconds) {
            if (first[2].includes(second[0]) && this.#allows(second, form))
              lemmas.push(this.#lemmaOf(entry, [first, second]));
          }
        }
      }
    }
    return lemmas;
  }

  #lemmaOf(entry: string, applied: Rule[]): string {
    const deriving = applied.find(([flag]) => this.#derivingFlags.includes(flag));
    return deriving ? `${entry}/${deriving[0]}` : (this.#irregular.get(entry) ?? entry);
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
