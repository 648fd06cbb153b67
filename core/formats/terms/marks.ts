/** Reads the statuses and flags of a glossary, which have the same names and values in a table and in XML. */
import { quote } from "../../base/wording.ts";
import type { Remarks } from "./remarks.ts";

/** What a status or a flag says of a term. */
export type Mark = "preferred" | "forbidden" | "caseSensitive" | "doNotTranslate";

/** What a column or an XML field holds: a status, or a yes or no. */
export type Field = "status" | "translatable" | "caseInsensitive" | Mark;

/** Normalises a header or a status: "Source term", "source_term" and "sourceTerm" are one. */
export function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[\s_?'’-]+/g, "");
}

const FORBIDDING =
  "forbidden|deprecated|superseded|notrecommended|obsolete|prohibited|banned|blacklisted|disallowed|notallowed|rejected|" +
  "outdated|donotuse|dontuse|avoid|verboten|veraltet|abgelehnt|interdite?|obsolète|déconseillée?|prohibid[oa]|obsolet[oa]";
const NOT_TRANSLATING = "donottranslate|donttranslate|dnt|notranslate|(?:non|not|un)translatable";

const FIELD_NAMES: [Field, string][] = [
  ["status", "(?:administrative|usage|approval)?status|normativeauthori[sz]ation|statut|estado"],
  ["forbidden", `(?:${FORBIDDING})(?:terms?|forms?|translations?|targets?|variants?|synonyms?)?`],
  ["preferred", "preferred"],
  ["caseSensitive", "casesensitive|casesensitivity|matchcase"],
  ["caseInsensitive", "caseinsensitive|ignorecase"],
  ["doNotTranslate", NOT_TRANSLATING],
  ["translatable", "translatable|translationneeded|translate"],
];
const FIELDS = FIELD_NAMES.map(([field, names]) => ({
  field,
  pattern: new RegExp(`^(?:concept|entry|term|is)?(?:${names})$`),
}));

export function fieldNamed(name: string): Field | undefined {
  const letters = lettersOf(name);
  return FIELDS.find(({ pattern }) => pattern.test(letters))?.field;
}

/** TBX writes a status as "deprecated", "deprecatedTerm" or "deprecatedTerm-admn-sts". */
const status = (names: string): RegExp => new RegExp(`^(?:${names})(?:term)?(?:admnsts)?$`);

const STATUSES: [Mark, RegExp][] = [
  ["preferred", status("preferred|recommended|bevorzugt|vorzugsbenennung|préférée?|preferid[oa]")],
  ["forbidden", status(FORBIDDING)],
  ["doNotTranslate", status(NOT_TRANSLATING)],
];
const ACCEPTING = status(
  "admitted|accepted|allowed|permitted|approved|valid|validated|verified|confirmed|final|active|ok|" +
    "standard|standardi[sz]ed|legal|regulated|new|draft|proposed|erlaubt|zugelassen|freigegeben|admise?|admitid[oa]",
);

/** Spreadsheets write TRUE and FALSE in their user's language. */
const YES = /^(?:yes|y|true|1|x|✓|✔|ja|wahr|oui|vrai|s[iíì]|verdadero|vero|да|是|はい)$/;
const NO = /^(?:no|n|false|0|none|n\/a|[–—]?|nein|falsch|non|faux|falso|нет|否|いいえ)$/;

/** Gives undefined for a value that is neither a yes nor a no. */
export function yesOrNo(value: string): boolean | undefined {
  const letters = lettersOf(value);
  if (YES.test(letters)) return true;
  return NO.test(letters) ? false : undefined;
}

/** The mark that a status gives, if it gives one. */
export function markOfStatus(value: string): Mark | undefined {
  const letters = lettersOf(value);
  return STATUSES.find(([, pattern]) => pattern.test(letters))?.[0];
}

/** A value with the name of its column or field. */
export interface FieldValue {
  field: Field;
  name: string;
  value: string;
  line: number;
}

/** Gives no mark or one. A value that is not understood is remarked on. */
export function marksOf({ field, name, value, line }: FieldValue, remarks: Remarks): Mark[] {
  const letters = lettersOf(value);
  if (letters === "") return [];
  if (field === "status") {
    const mark = markOfStatus(value);
    if (mark) return [mark];
    if (ACCEPTING.test(letters)) return [];
  } else {
    // A flag may repeat its own name for a yes, as "DNT" does under "Do not translate".
    const isSet = fieldNamed(value) === field || yesOrNo(value);
    if (isSet !== undefined) {
      if (field === "translatable") return isSet ? [] : ["doNotTranslate"];
      if (field === "caseInsensitive") return isSet ? [] : ["caseSensitive"];
      return isSet ? [field] : [];
    }
  }
  remarks.add("unknown_status", value, `in ${quote(name.trim())} on line ${line}`);
  return [];
}
