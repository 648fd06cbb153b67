/** Says how word forms are found, and which ones a term has, in the same words on the pages and in the terminal. */

import type { Side, TermRules } from "../base/test-set.ts";
import { languageName, parseLangs } from "../language/codes.ts";
import type { Coverage } from "../language/morphology.ts";
import type { Matching, Tier } from "../terms/form-index.ts";
import type { Cell, Table } from "./table.ts";

/** These languages have no endings for a noun's case or number, so there is nothing that the matcher could miss. */
const UNINFLECTED = new Set(["zh", "cmn", "yue", "wuu", "nan", "hak", "ja", "th", "lo", "km", "my", "vi", "yo", "hmn"]);

function onlyListedForms(code: string): string {
  const name = languageName(code);
  const cause = UNINFLECTED.has(code) ? `${name} nouns do not inflect` : `Termboard has no word forms for ${name}`;
  return `${cause}, so only the listed forms count.`;
}

/**
 * Gives the note for scores that were made without word forms. It reads their signatures, so that it stays true of
 * scores that an earlier release made.
 */
export function listedFormsNote(signatures: Record<string, string>): string | undefined {
  const signature = Object.values(signatures).find((each) => each.includes("|stem:none|"));
  const target = signature?.match(/\blangs:\w+-(\w+)/)?.[1];
  return target && onlyListedForms(target);
}

export const EXACT_MATCHING = "Matching is set to exact, so only the listed forms count.";

const BY_METHOD = { dictionary: "a dictionary", rules: "rules of grammar", snowball: "Snowball’s stems" };

interface Reported {
  langs: string;
  settings: { matching: Matching };
  wordForms: { source: Coverage["method"]; target: Coverage["method"] };
}

/** Says, for an import report, how the forms of the target language are found, and then those of the source. */
export function describeWordForms({ langs, settings, wordForms }: Reported): string {
  if (settings.matching === "exact") return EXACT_MATCHING;
  const codes = parseLangs(langs);
  const describe = (side: Side): string => {
    const [code, method] = [codes[side], wordForms[side]];
    if (method !== "none") return `${languageName(code)} forms are found by ${BY_METHOD[method]}.`;
    return side === "target" ? onlyListedForms(code) : `${languageName(code)} terms are found as they are listed.`;
  };
  return `${describe("target")} ${describe("source")}`;
}

/** A sentence is tried by a GET, and this many characters fit in a URL in any script. */
export const LONGEST_TRIAL = 500;

export const EARLIER_MATCHER =
  "An earlier matcher made these scores. The word forms and the trial of a sentence follow the present one, as a re-score would.";

export const STEMS_KEY = "A form that ends in a hyphen is a stem, which takes the language’s endings.";

interface InflectionRow {
  word: string;
  forms: string[];
  moreForms: number;
}

export function inflectionsTable(rows: readonly InflectionRow[], language?: Cell["language"]): Table<InflectionRow> {
  return {
    rows,
    columns: [
      { id: "word", title: "Word", terminalTitle: "word", cell: ({ word }) => ({ value: word, language }) },
      {
        id: "forms",
        title: "Its other forms",
        terminalTitle: "its other forms",
        cell: ({ forms, moreForms }) => ({
          value: forms.join(", ") + (moreForms > 0 ? `, … (+${moreForms})` : ""),
          language,
        }),
      },
    ],
  };
}

interface MatchedRow {
  text: string;
  tier: Tier;
  form: string;
  count: number;
  systems: number;
}

/** Lists the inflected forms and compounds that outputs were matched by. */
export function matchedWordsTable(rows: readonly MatchedRow[], language?: Cell["language"]): Table<MatchedRow> {
  return {
    rows,
    empty: "No output was matched by an inflected form or a compound.",
    columns: [
      { id: "text", title: "Matched words", terminalTitle: "matched", cell: ({ text }) => ({ value: text, language }) },
      { id: "tier", title: "As", terminalTitle: "as", cell: ({ tier }) => tier },
      {
        id: "form",
        title: "Of",
        terminalTitle: "of",
        class: "wide-only",
        cell: ({ form }) => ({ value: form, language }),
      },
      { id: "count", title: "Uses", terminalTitle: "uses", cell: ({ count }) => count },
      { id: "systems", title: "Systems", terminalTitle: "systems", cell: ({ systems }) => systems },
    ],
  };
}

interface TrialResult {
  match: { tier: Tier; form: string; text: string } | null;
  ruledOut: string | null;
  forbidden?: string;
  occurrences: number;
}

const AS_TIER = { exact: "is the listed form", inflected: "is an inflected form of", compound: "is a compound with" };

/** Words what a sentence would make of some of a term's occurrences, of which there are `all`. */
export function describeTrial({ match, ruledOut, forbidden, occurrences }: TrialResult, all: number): string {
  const where = occurrences < all ? ` in ${occurrences} of ${all} occurrences` : "";
  if (match) return `It matches${where} (${match.tier}): “${match.text}” ${AS_TIER[match.tier]} “${match.form}”.`;
  if (forbidden) return `It does not match${where}: “${forbidden}” is forbidden.`;
  return `It does not match${where}${ruledOut === null ? "" : `: “${ruledOut}” is ruled out`}.`;
}

/** Says what a term's rules ask of its accepted forms. */
export function describeRules({ caseSensitive, doNotTranslate }: TermRules): string[] {
  return [
    ...(doNotTranslate
      ? ["Do not translate: every letter must stay, and only an ending or a particle may be added."]
      : []),
    ...(caseSensitive ? ["Case-sensitive: the capitals must be as listed."] : []),
  ];
}
