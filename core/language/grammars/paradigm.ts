/**
 * A grammar describes a language's inflection as paradigms. Each paradigm says which stems a listed word has, and which
 * endings may follow them. A word of a text is then a form of a term if it is one of the term's stems plus one of that
 * paradigm's endings. Grammars name no particular words, but for the irregular ones that any grammar book lists.
 *
 * A grammar may accept forms that nobody writes, as long as they are no forms of other words. All text in it is folded.
 */

export interface Paradigm {
  /** Gives the stems of a word as a glossary would list it, or none where the word is not of this kind. */
  stems(word: string, lexicon: Lexicon): string[];
  /** A regular expression for all that may follow a stem. */
  endings: string;
  /** A regular expression for all that may be attached before a stem. */
  prefixes?: string;
  /** Marks the paradigm of verbs, whose particle may stand apart from them. */
  isVerb?: boolean;
  /** Marks a paradigm that only a word in a term of several words has. */
  needsPhrase?: boolean;
}

/** What is asked of a language's dictionary. Without a dictionary, no word is known. */
export interface Lexicon {
  /** Whether the word is an entry, or a form of one. */
  knows(word: string): boolean;
  isEntry(word: string): boolean;
}

/** Replaces what the pattern matches. Several replacements are separated by `|`, and each gives a stem. */
export type Change = [pattern: RegExp, replacements: string];

/** Applies every change whose pattern matches. */
export function changed(word: string, changes: readonly Change[]): string[] {
  const stems: string[] = [];
  for (const [pattern, replacements] of changes) {
    if (!pattern.test(word)) continue;
    for (const replacement of replacements.split("|")) stems.push(word.replace(pattern, replacement));
  }
  return stems;
}

/** Gives a word, and what each matching change makes of it. */
export function withChanges(changes: readonly Change[]): (word: string) => string[] {
  return (word) => [word, ...changed(word, changes)];
}

/** Reads a list such as `go went gone, be am is` into the other forms of each first word, when it is first asked. */
export function irregular(list: string): (word: string) => string[] {
  let forms: Map<string, string[]> | undefined;
  return (word) => {
    forms ??= new Map(
      list
        .split(",")
        .map((row) => row.trim().split(/\s+/))
        .map(([first, ...others]) => [first, others]),
    );
    return forms.get(word) ?? [];
  };
}

/** Gives the paradigm in which any word may take one of some endings. */
export function adding(endings: string): Paradigm {
  return { stems: (word) => [word], endings: `(?:${endings})?` };
}

/** Gives the paradigm of the words that are listed with one of some endings, which the other endings replace. */
export function replacing(listed: string, endings: string): Paradigm {
  return changing([[new RegExp(`(?<=.)(?:${listed})$`), ""]], endings);
}

/** Gives the paradigm whose stems some changes make. Without endings, they are whole forms. */
export function changing(changes: readonly Change[], endings = ""): Paradigm {
  return { stems: (word) => changed(word, changes), endings };
}

/** Joins the alternatives of a regular expression into a group, so that each can have a line of its own. */
export function anyOf(...alternatives: string[]): string {
  return `(?:${alternatives.join("|")})`;
}
