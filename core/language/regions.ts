/** Tells how well a file's name for a language, such as `pt_BR` or "Chinese (Taiwan)", fits the one that is wanted. */
import { type Langs, tagOf } from "../base/test-set.ts";
import { languageName, normalTag, regionName, sameLanguage, subtagsOf } from "./codes.ts";

/** The words for scripts and regions that tools write, beside the regions' English names. */
const QUALIFIERS: Record<string, string> = {
  simplified: "Hans",
  traditional: "Hant",
  cyrillic: "Cyrl",
  latin: "Latn",
  "latin america": "419",
  "latin american": "419",
  american: "US",
  austrian: "AT",
  brazilian: "BR",
  british: "GB",
  canadian: "CA",
  "hong kong": "HK",
  mexican: "MX",
  prc: "CN",
  swiss: "CH",
  uk: "GB",
  usa: "US",
};

let subtagsByWords: Map<string, string> | undefined;

function subtagNamed(words: string): string | undefined {
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  subtagsByWords ??= new Map([
    ...letters
      .flatMap((first) => letters.map((second) => first + second))
      .flatMap((code): [string, string][] => {
        const name = regionName(code);
        return name ? [[name.toLowerCase(), code]] : [];
      }),
    ...Object.entries(QUALIFIERS),
  ]);
  return subtagsByWords.get(words);
}

/**
 * Gives the tag that a label stands for, if it names this language: by a code, or in English, as "Portuguese (Brazil)",
 * "Chinese Traditional" and "Canadian French" do. Brackets may also hold a remark, which says nothing of the region.
 */
export function tagNamedBy(label: string, language: string): string | undefined {
  if (sameLanguage(label, language)) return normalTag(label);
  const name = languageName(language).toLowerCase();
  const text = label.trim().toLowerCase();
  if (!text.includes(name)) return undefined;
  const [outside, ...brackets] = text.split(/[()[\]]/);
  if (!outside.includes(name)) return undefined;
  const partsOf = (words: string): string[] => words.split(/[,_]| - /).flatMap((part) => part.trim() || []);
  const beside = partsOf(outside.replace(name, ",")).map(subtagNamed);
  if (beside.includes(undefined)) return undefined;
  const remarks = brackets.flatMap(partsOf);
  const code = remarks.find((remark) => /[-_]/.test(remark) && sameLanguage(remark, language));
  if (code) return normalTag(code);
  const subtags = [...beside, ...remarks.map((words) => subtagNamed(words) ?? regionCoded(words, language))];
  const [script, region] = [true, false].map((isScript) =>
    subtags.find((subtag) => subtag !== undefined && (subtag.length === 4) === isScript),
  );
  return normalTag([language, script, region].filter(Boolean).join("-"));
}

/** "Portuguese (BR)" names a region, but "French (fr)" only repeats the language. */
function regionCoded(words: string, language: string): string | undefined {
  const code = words.toUpperCase();
  return /^[A-Z]{2}$/.test(code) && words !== language && regionName(code) ? code : undefined;
}

/** The fits, from the best to the worst. A sibling, such as `pt-PT` for `pt-BR`, is never read. */
export const FIT = { same: 0, agrees: 1, overlaps: 2, plain: 3, sibling: 4 } as const;

/** Compares two tags of one language, in the spelling of `normalTag`. Every tag overlaps a plain one that is wanted. */
export function fitOf(offered: string, wanted: string): number {
  if (offered === wanted) return FIT.same;
  if (!offered.includes("-")) return FIT.plain;
  if (!wanted.includes("-")) return FIT.overlaps;
  const [ours, theirs] = [wanted, offered].map(subtagsOf);
  // The likely subtags are what makes `zh-TW` and `zh-Hant` agree.
  const [ourLikely, theirLikely] = [wanted, offered].map((tag) => new Intl.Locale(tag).maximize());
  const clashes = (a?: string, b?: string): boolean => a !== undefined && b !== undefined && a !== b;
  const isWithin = (inner?: string, outer?: string): boolean => outer === "419" && inner !== "ES" && inner !== "PT";
  if (ourLikely.script !== theirLikely.script || clashes(ours.spelling, theirs.spelling)) return FIT.sibling;
  if (clashes(ours.region, theirs.region)) {
    return isWithin(ours.region, theirs.region) || isWithin(theirs.region, ours.region) ? FIT.overlaps : FIT.sibling;
  }
  return ourLikely.region === theirLikely.region ? FIT.agrees : FIT.overlaps;
}

/** Whether two tags name one language, and neither is the other's sibling. */
export function tagsFit(a: string, b: string): boolean {
  return sameLanguage(a, b) && fitOf(normalTag(a), normalTag(b)) !== FIT.sibling;
}

export function pairsFit(a: Langs, b: Langs): boolean {
  return (["source", "target"] as const).every((side) => tagsFit(tagOf(a, side), tagOf(b, side)));
}
