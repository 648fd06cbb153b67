import { Refusal } from "../base/refusal.ts";
import type { Langs } from "../base/test-set.ts";

const displayNames: Partial<Record<Intl.DisplayNamesType, Intl.DisplayNames>> = {};

const TAG = /^([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_]([a-z]{2}|\d{3}))?$/i;
const CONVENTIONAL_CASE = /^[a-z]+(?:[-_][A-Z][a-z]{3})?(?:[-_][A-Z\d]+)?$/;
const LONGEST_PAIR = 64;

/**
 * Reads a pair such as `en-fr` or `en-US-pt-BR`. A hyphen also joins a language to its region, so every hyphen
 * is tried as the divide, and letter case settles a tie: `en-pt-BR` ends in Brazilian Portuguese, not in Breton.
 */
export function parseLangs(text: string): Langs {
  const splits = text.length > LONGEST_PAIR ? [] : splitsOf(text).filter((tags) => tags.every(isLanguageTag));
  const conventional = splits.filter((tags) => tags.every((tag) => CONVENTIONAL_CASE.test(tag)));
  const readings = (conventional.length > 0 ? conventional : splits).map(([source, target]) => ({
    source: primaryLanguage(source),
    target: primaryLanguage(target),
  }));
  const pairs = [...new Set(readings.map(formatLangs))];
  if (pairs.length === 1) return readings[0];

  const cause =
    pairs.length === 0
      ? "is not a language pair. Give the ISO 639 codes of the source and the target, such as en-fr."
      : `could mean ${pairs.join(" or ")}. Give one of those.`;
  throw new Refusal({ code: "invalid_langs", message: `${JSON.stringify(text.slice(0, LONGEST_PAIR))} ${cause}` });
}

export function formatLangs({ source, target }: Langs): string {
  return `${source}-${target}`;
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
  return TAG.test(code.trim()) && new Intl.Locale(primaryLanguage(code)).maximize().script !== undefined;
}

function splitsOf(text: string): [string, string][] {
  const dividers = text.matchAll(text.includes("-") ? /-/g : /[_–→]/g);
  return Array.from(dividers, ({ index }) => [text.slice(0, index).trim(), text.slice(index + 1).trim()]);
}

/** Any three letters pass, because the runtime does not know every low-resource language. */
function isLanguageTag(tag: string): boolean {
  const [, language, region] = TAG.exec(tag) ?? [];
  if (language === undefined || (language.length === 2 && !isKnownLanguage(language))) return false;
  return region === undefined || region.toUpperCase() === "XX" || nameOf("region", region.toUpperCase()) !== undefined;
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
  const { script = "" } = new Intl.Locale(code).maximize();
  return UNSPACED_SCRIPTS.has(script) ? script : undefined;
}
