import type { Problem } from "../base/refusal.ts";
import type { Langs } from "../base/test-set.ts";
import { listSome, quote } from "../base/wording.ts";
import { isKnownLanguage, sameLanguage } from "../language/codes.ts";

// WMT25 names an output `system.ende.proper.jsonl` or `system.2015.enzh.proper.jsonl`, and WMT26 names it
// `system.proper.medical.enpl.json`. A system's name may have dots, so a name is read from its end, for as long as
// each part says something new about the file's place.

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

/** Where a file of a zip belongs. */
export interface Placement {
  system: string;
  testSet: string;
  condition: string;
  /** Only where it is the test set's. Any other is part of the system's name. */
  year?: string;
}

export function placeFile(path: string, targets: Target[]): Placement | Problem {
  const folders = path.split("/");
  const fileName = folders.pop() ?? "";
  const name = readName(fileName, targets);
  const fitting = targets.filter((target) => fitsSet(name, target));
  const places = closest(
    fitting.filter((target) => conditionsFor(name, target).length > 0),
    name,
    folders,
  ).flatMap((target) => conditionsFor(name, target).map((condition) => ({ target, condition })));
  if (places.length === 1) {
    const [{ target, condition }] = places;
    const sender = isYearOf(target, name) ? { system: name.system, year: name.year } : { system: withYear(name) };
    return { ...sender, testSet: target.slug, condition };
  }

  const offered = places.length > 0 ? places : placesIn(fitting.length > 0 ? fitting : targets);
  const extension = /\.(?:jsonl?|sgml?|xml)(?:\.gz)?$/i.exec(fileName)?.[0] ?? ".txt";
  const namings = offered.map(({ target, condition }) => {
    const system = target.hasYears && !fitsYear(name, target) ? name.system : withYear(name);
    const place = target.conditions.length === 1 ? target.slug : `${target.slug}.${condition}`;
    return `${quote(system).slice(1, -1)}.${place}${extension}`;
  });
  const cause =
    places.length > 0 ? "fits several test sets or conditions" : "fits no test set and condition of the task";
  return {
    code: places.length > 0 ? "ambiguous_name" : "unknown_name",
    message: `The name ${cause}. Take the file out of the zip, or give it a name such as ${listSome(namings) || "system.testset.condition.txt"}.`,
    file: path,
  };
}

const withYear = ({ system, year }: Name): string => (year === undefined ? system : `${system}.${year}`);
const yearsIn = (slug: string): string[] => wordsOf(slug).filter((word) => YEAR.test(word));

/** A name's year says which part of a test set the file is, or which test set, unless the name has its whole slug besides. */
function isYearOf({ slug, hasYears = false }: Target, { set, pair }: Name): boolean {
  return hasYears || (yearsIn(slug).length > 0 && !spells(set ?? pair ?? "", slug));
}

/** A slug such as `enzh-2015-2023` stands for the years between, too. */
function fitsYear({ year }: Name, { slug }: Target): boolean {
  const years = yearsIn(slug);
  if (year === undefined || years.length === 0) return true;
  return years.some((own) => own <= year) && years.some((own) => own >= year);
}

function fitsSet(name: Name, target: Target): boolean {
  const { pair, set } = name;
  const { slug, langs } = target;
  return (
    (pair === undefined || namesPair(pair, langs) || spells(pair, slug)) &&
    (set === undefined || namesSet(set, slug)) &&
    (!isYearOf(target, name) || fitsYear(name, target))
  );
}

function conditionsFor({ condition }: Name, { conditions }: Target): string[] {
  return conditions.filter((name) => condition === undefined || name.toLowerCase() === condition);
}

/** Among several that fit, one whose whole slug the name spells, or else one that a folder names, as `track1/` may. */
function closest(targets: Target[], { pair, set, year }: Name, folders: string[]): Target[] {
  const tests = [
    ({ slug }: Target): boolean => [set ?? pair ?? "", year ?? ""].some((part) => spells(part, slug)),
    ({ slug }: Target): boolean => folders.some((folder) => namesSet(folder, slug)),
  ];
  return tests.map((test) => targets.filter(test)).find((left) => left.length > 0) ?? targets;
}

function placesIn(targets: Target[]): { target: Target; condition: string }[] {
  return targets.flatMap((target) => target.conditions.map((condition) => ({ target, condition })));
}
