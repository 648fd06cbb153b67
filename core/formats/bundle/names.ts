// WMT25 names an output `system.ende.proper.jsonl` or `system.2015.enzh.proper.jsonl`, and WMT26 names it
// `system.proper.medical.enpl.json`. A system's name may have dots, so a name is read from its end, for as long as
// each part says something new about the file's place.

import type { Langs } from "../../base/test-set.ts";
import { isKnownLanguage, sameLanguage } from "../../language/codes.ts";

/** These are never taken for part of a system's name, so that a file for a condition that is not there is refused. */
const WMT_CONDITIONS = ["proper", "random", "noterm", "sample"];
const EXTENSION = /^(?:jsonl?|txt|text|sgml?|xml|tmx|tsv|csv|out|hyp|gz)$/;
const FILE_TYPE = /(?<=.)\.(?:jsonl?|txt|sgml?|xml)(?:\.gz)?$/i;
const PAIR = /^([a-z]{2})[-_2]?([a-z]{2})$|^([a-z]{2,3})(?:_[a-z]+)?[-_]([a-z]{2,3})(?:_[a-z]+)?$/;
export const YEAR = /^(?:19|20)\d\d$/;

/** A test set of the task. */
export interface Target {
  slug: string;
  langs: Langs;
  conditions: string[];
  /** Its outputs come in a file for each year. */
  hasYears?: boolean;
}

/** What a file's name says, in lower case but for the system. */
export interface Name {
  system: string;
  condition?: string;
  pair?: string;
  /** A slug, or some of its words. */
  set?: string;
  year?: string;
}

type Kind = Exclude<keyof Name, "system">;

export function readName(fileName: string, targets: Target[]): Name {
  const { rest, said } = readOfferedEnding(fileName.replace(FILE_TYPE, ""), targets);
  const parts = rest.split(".");
  const last = (back = 1): string => (parts.length > back ? (parts.at(-back) ?? "").trim().toLowerCase() : "");
  const isNew = (kind: Kind): boolean => said[kind] === undefined;
  const isLanguage = (part: string): boolean => targets.some(({ langs }) => langs.target === part);
  const isEnding = (part: string): boolean =>
    (EXTENSION.test(part) || isLanguage(part)) && kindsOf(part, targets).length === 0;
  while (isNew("set") && isNew("pair") && isEnding(last())) parts.pop();
  for (;;) {
    const kind = kindsOf(last(), targets).find(isNew);
    // What stands between WMT26's condition and its language pair is a domain, whether or not a slug has it.
    const isDomain = !isNew("pair") && isNew("condition") && kindsOf(last(2), targets).includes("condition");
    if (!kind && !isDomain) return { system: parts.join(".").trim(), ...said };
    if (kind) said[kind] = last();
    parts.pop();
  }
}

/** Refusals offer `system.slug.condition`, so that must work even where a slug or a condition looks like another part. */
function readOfferedEnding(stem: string, targets: Target[]): { rest: string; said: Omit<Name, "system"> } {
  const endings = targets.flatMap(({ slug, conditions }) => {
    const said = isLikelyPair(slug, targets) ? { pair: slug } : { set: slug };
    if (conditions.length === 1) return { ending: `.${slug}`, said };
    return conditions.map((name) => ({ ending: `.${slug}.${name}`, said: { ...said, condition: name.toLowerCase() } }));
  });
  const [longest] = endings
    .filter(({ ending }) => stem.length > ending.length && stem.endsWith(ending))
    .sort((a, b) => b.ending.length - a.ending.length);
  return longest ? { rest: stem.slice(0, -longest.ending.length), said: longest.said } : { rest: stem, said: {} };
}

function kindsOf(part: string, targets: Target[]): Kind[] {
  const conditions = [...WMT_CONDITIONS, ...targets.flatMap((target) => target.conditions)];
  if (conditions.some((condition) => condition.toLowerCase() === part)) return ["condition"];
  if (YEAR.test(part)) return ["year"];
  if (isLikelyPair(part, targets)) return ["pair", "set"];
  return targets.some(({ slug }) => namesSet(part, slug)) ? ["set"] : [];
}

/** Many a word, such as "base", divides into two codes. One of them must be a language of the task. */
function isLikelyPair(part: string, targets: Target[]): boolean {
  const codes = codesOf(part);
  const isOwn = (code: string): boolean =>
    targets.some(({ langs }) => sameLanguage(code, langs.source) || sameLanguage(code, langs.target));
  return codes.some(isOwn) && codes.every((code) => isOwn(code) || (code.length === 2 && isKnownLanguage(code)));
}

function codesOf(part: string): string[] {
  return (PAIR.exec(part) ?? []).slice(1).filter(Boolean);
}

export function namesPair(part: string, { source, target }: Langs): boolean {
  const [from, to] = codesOf(part);
  return sameLanguage(from, source) && sameLanguage(to, target);
}

/** A bare number is more likely the end of a version, as in `gpt-4.1`, than a word of `track-1`. */
export function namesSet(part: string, slug: string): boolean {
  const words = wordsOf(slug);
  return spells(part, slug) || (/\p{L}{3}/u.test(part) && wordsOf(part).every((word) => words.includes(word)));
}

/** Whether it is the whole slug, with or without its hyphens. */
export function spells(part: string, slug: string): boolean {
  return wordsOf(part).join("") === wordsOf(slug).join("");
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().split(/[-_ ]/);
}
