import { Refusal } from "../base/refusal.ts";
import { type Langs, tagOf } from "../base/test-set.ts";

const displayNames: Partial<Record<Intl.DisplayNamesType, Intl.DisplayNames>> = {};

/** Of BCP 47's variant subtags, only years and a few spellings pass, since `de_status` is a column and no language. */
const TAG =
  /^([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?(?:[-_](\d{4}|valencia|tarask|(?:poly|mono)ton|(?:ij)?ekavsk|oxendict))?$/i;
const CONVENTIONAL_CASE = /^[a-z]+(?:[-_][A-Z][a-z]{3})?(?:[-_][A-Z\d]+)?(?:[-_](?:\d{4}|[a-z]{5,}))?$/;
/** FLORES writes a script after every language, as in `fra_Latn`. */
const FLORES_CODE = /^[a-z]{3}_[a-z]{4}$/i;
const LONGEST_PAIR = 64;

/**
 * Reads a pair such as `en-fr` or `en-US-pt-BR`. A hyphen also joins a language to its region, so every hyphen
 * is tried as the divide, and letter case settles a tie: `en-pt-BR` ends in Brazilian Portuguese, not in Breton.
 */
export function parseLangs(text: string): Langs {
  const splits = text.length > LONGEST_PAIR ? [] : splitsOf(text).filter((tags) => tags.every(isLanguageTag));
  const conventional = splits.filter((tags) => tags.every((tag) => CONVENTIONAL_CASE.test(tag)));
  const readings = (conventional.length > 0 ? conventional : splits).map(([from, to]) => langsFrom(from, to));
  // Both readings of `en-fr-fr` have the same languages, and the first gives the region to the target.
  if (new Set(readings.map(({ source, target }) => `${source}-${target}`)).size === 1) return readings[0];

  const pairs = readings.map(formatLangs);
  const cause =
    pairs.length === 0
      ? "is not a language pair. Give the ISO 639 codes of the source and the target, such as en-fr."
      : `could mean ${pairs.join(" or ")}. Give one of those.`;
  throw new Refusal({ code: "invalid_langs", message: `${JSON.stringify(text.slice(0, LONGEST_PAIR))} ${cause}` });
}

/** Makes a pair of two language tags. */
export function langsFrom(from: string, to: string): Langs {
  const [sourceTag, targetTag] = [from, to].map(normalTag);
  const [source, target] = [from, to].map(primaryLanguage);
  return { source, target, ...(sourceTag !== source && { sourceTag }), ...(targetTag !== target && { targetTag }) };
}

export function formatLangs(langs: Langs): string {
  return `${tagOf(langs, "source")}-${tagOf(langs, "target")}`;
}

/** Spells a tag as BCP 47 does, so `PT_br` becomes `pt-BR`. */
export function normalTag(tag: string): string {
  const { script, region, spelling } = subtagsOf(tag);
  return [primaryLanguage(tag), script, region, spelling].filter(Boolean).join("-");
}

/** What a tag says beside its language. mBART's region `XX` says nothing, and nor does the `text` of `fr_text`. */
export function subtagsOf(tag: string): { script?: string; region?: string; spelling?: string } {
  const [, language, letters, region, spelling] = TAG.exec(tag.trim()) ?? [];
  const script = letters && letters[0].toUpperCase() + letters.slice(1).toLowerCase();
  const isIdle = script && FLORES_CODE.test(tag.trim()) && script !== "Hans" && script === usualScriptOf(language);
  return {
    script: script && !isIdle && isScript(script) ? script : undefined,
    region: region && region.toUpperCase() !== "XX" ? canonicalRegion(region) : undefined,
    spelling: spelling?.toLowerCase(),
  };
}

/** `UK` becomes `GB`. */
function canonicalRegion(region: string): string | undefined {
  return new Intl.Locale(`und-${region}`).region;
}

/** A script is known by having a likely language. Where there is none, the runtime falls back on English. */
function isScript(script: string): boolean {
  return script === "Latn" || !["en", "und"].includes(new Intl.Locale(`und-${script}`).maximize().language ?? "und");
}

export function usualScriptOf(code: string): string | undefined {
  return new Intl.Locale(code).maximize().script;
}

export function regionName(code: string): string | undefined {
  return nameOf("region", code);
}

/** The English names of a pair's languages, each with its region or script: "Portuguese (BR)". */
export function languageNames(langs: Langs): [source: string, target: string] {
  const nameOfTag = (tag: string): string => {
    const [language, ...subtags] = tag.split("-");
    return languageName(language) + (subtags.length > 0 ? ` (${subtags.join("-")})` : "");
  };
  return [nameOfTag(tagOf(langs, "source")), nameOfTag(tagOf(langs, "target"))];
}

/** The English name of a language, or the code itself where there is none. */
export function languageName(code: string): string {
  return (TAG.test(code.trim()) && nameOf("language", primaryLanguage(code))) || code;
}

/** Whether two codes name one language, whatever their case, script or region. */
export function sameLanguage(a: string, b: string): boolean {
  return TAG.test(a.trim()) && TAG.test(b.trim()) && canonical(primaryLanguage(a)) === canonical(primaryLanguage(b));
}

/** Tells a language's code from, say, a country's. It asks for the script, because workerd lacks many of the names. */
export function isKnownLanguage(code: string): boolean {
  return TAG.test(code.trim()) && usualScriptOf(primaryLanguage(code)) !== undefined;
}

function splitsOf(text: string): [string, string][] {
  const dividers = text.matchAll(text.includes("-") ? /-/g : /[_–→]/g);
  return Array.from(dividers, ({ index }) => [text.slice(0, index).trim(), text.slice(index + 1).trim()]);
}

/** Any three letters pass, because the runtime does not know every low-resource language. */
function isLanguageTag(tag: string): boolean {
  const [, language, , region] = TAG.exec(tag) ?? [];
  if (language === undefined || (language.length === 2 && !isKnownLanguage(language))) return false;
  return region === undefined || region.toUpperCase() === "XX" || regionName(region.toUpperCase()) !== undefined;
}

/** Stemmers and tokenizers are chosen by two-letter codes, so `deu` becomes `de`. */
function primaryLanguage(tag: string): string {
  const language = tag.trim().toLowerCase().split(/[-_]/)[0];
  return language.length === 3 && canonical(language).length === 2 ? canonical(language) : language;
}

function canonical(language: string): string {
  return new Intl.Locale(language).language ?? language;
}

/** The names are slow to load, and most commands need none. */
function nameOf(type: "language" | "region", code: string): string | undefined {
  displayNames[type] ??= new Intl.DisplayNames("en", { type, fallback: "none" });
  return displayNames[type].of(code);
}

/** The ISO 15924 codes of the scripts that put no spaces between words. */
const UNSPACED_SCRIPTS = new Set(["Hans", "Hant", "Jpan", "Thai", "Laoo", "Khmr", "Mymr", "Tibt"]);

/** Gives the script that a language is usually written in, if that has no spaces between words. */
export function unspacedScriptOf(code: string): string | undefined {
  const script = usualScriptOf(code) ?? "";
  return UNSPACED_SCRIPTS.has(script) ? script : undefined;
}
