/**
 * Says from a file's name which system, test set and condition an output belongs to.
 * WMT25 names an output `system.ende.proper.jsonl` or `system.2015.enzh.proper.jsonl`, and WMT26 names it
 * `system.proper.medical.enpl.json`. A system's name may have dots, so a name is read from its end, for as long as
 * each part says something new about the file's place. A part after the condition that says nothing of the place, as
 * in `nmt.proper.v2.ende.txt`, is added to the system's name, unless it is WMT26's domain.
 */

import type { Problem } from "../base/refusal.ts";
import { type Langs, tagOf } from "../base/test-set.ts";
import { listSome, quote } from "../base/wording.ts";
import { formatLangs, isKnownLanguage, sameLanguage } from "../language/codes.ts";
import { tagsFit } from "../language/regions.ts";

/** These are never taken for part of a system's name, so that a file for a condition that is not there is refused. */
const WMT_CONDITIONS = ["proper", "random", "noterm", "sample"];
const EXTENSION = /^(?:jsonl?|txt|text|sgml?|xml|tmx|tsv|csv|out|hyp|gz)$/;
const FILE_TYPE = /(?<=.)\.(?:jsonl?|txt|sgml?|xml)(?:\.gz)?$/i;
const PAIR =
  /^([a-z]{2})[-_2]?([a-z]{2})$|^([a-z]{2,3})(?:_[a-z]+)?[-_]([a-z]{2,3})(?:_[a-z]+|[-_]\d{3}|-[a-z]{2}|-han[st])?$/;
const VERSION = /^(?:(?:v|ver|version|rev|run|sys|system|model)?[-_]?\d+[a-z]?|primary|contrastive[-_]?\d*|final)$/;
const WMT26_FILE = /\.json(?:\.gz)?$/i;
const YEAR = /^(?:19|20)\d\d$/;

/** A test set of the task, to which a file may belong. */
export interface Destination {
  slug: string;
  langs: Langs;
  conditions: string[];
  /** This is set if the test set's outputs come in a file for each year. */
  hasYears?: boolean;
  /** The slug of its track, if it is in one. */
  track?: string | null;
}

/** Where a file belongs. */
export interface Placement {
  system: string;
  testSet: string;
  condition: string;
  /** This is set only if it is a year of the test set. Any other year is part of the system's name. */
  year?: string;
  /** A part of the name that was taken for a domain, and that has no say in the file's place. */
  domain?: string;
}

/** The name fits several test sets of the same languages under one condition, so the file's content can decide. */
export interface Undecided {
  testSets: string[];
  /** This says how to name the file, should the content fit several too. */
  advice: string;
}

interface Unplaced extends Problem {
  /** This is the first of the boards that fit, where the content can decide between them. */
  tentative?: Placement & { undecided: Undecided };
}

/**
 * A file that `isAlone` must name its test set or its languages. Otherwise any stray file would pass for a system.
 * With `isOffline` there is one test set, and a refusal speaks of no task.
 */
export function placeFile(
  path: string,
  destinations: Destination[],
  { isAlone = false, isOffline = false } = {},
): Placement | Unplaced {
  const folders = path.split("/");
  const fileName = folders.pop() ?? "";
  const name = readName(fileName, destinations);
  const fitting = destinations.filter((destination) => fitsSet(name, destination));
  const boards = closest(
    fitting.filter((destination) => conditionsFor(name, destination).length > 0),
    name,
    folders,
  ).flatMap((destination) => conditionsFor(name, destination).map((condition) => ({ destination, condition })));
  const placementAt = ({ destination, condition }: BoardMatch): Placement => {
    const sender = isYearOf(destination, name) ? { system: name.system, year: name.year } : { system: withYear(name) };
    return { ...sender, testSet: destination.slug, condition, domain: name.domain };
  };
  const isMute = isAlone && name.set === undefined && name.pair === undefined;
  if (boards.length === 1 && !isMute) return placementAt(boards[0]);

  const offered = boards.length > 0 ? boards : boardsIn(fitting.length > 0 ? fitting : destinations);
  const extension = /\.(?:jsonl?|sgml?|xml)(?:\.gz)?$/i.exec(fileName)?.[0] ?? ".txt";
  const namings = offered.map(({ destination, condition }) => {
    const system = destination.hasYears && !fitsYear(name, destination) ? name.system : withYear(name);
    const place = destination.conditions.length === 1 ? destination.slug : `${destination.slug}.${condition}`;
    return `${quote(system).slice(1, -1)}.${place}${extension}`;
  });
  const advice = `${isAlone ? "Send it to one test set" : "Leave the file out"}, or give it a name such as ${listSome(namings) || "system.testset.condition.txt"}.`;
  if (isMute || boards.length === 0) {
    const misfit = isOffline
      ? "gives a condition, a language pair or a year that the test set does not have"
      : "fits no test set and condition of the task";
    const cause = isMute ? "does not say which test set the file is for" : misfit;
    return { code: "unknown_name", message: `The name ${cause}. ${advice}`, file: path };
  }
  const kinds = new Set(boards.map(({ destination, condition }) => `${formatLangs(destination.langs)} ${condition}`));
  const undecided = { testSets: boards.map(({ destination }) => destination.slug), advice };
  const canBeSettled = kinds.size === 1 && name.year === undefined;
  return {
    code: "ambiguous_name",
    message: `The name fits several test sets or conditions. ${advice}`,
    file: path,
    ...(canBeSettled && { tentative: { ...placementAt(boards[0]), undecided } }),
  };
}

interface BoardMatch {
  destination: Destination;
  condition: string;
}

const withYear = ({ system, year }: ParsedName): string => (year === undefined ? system : `${system}.${year}`);
const yearsIn = (slug: string): string[] => wordsOf(slug).filter((word) => YEAR.test(word));

/** Whether a year in the name picks a test set or a part of one. If not, the year belongs to the system's name. */
function isYearOf({ slug, hasYears = false }: Destination, { set, pair }: ParsedName): boolean {
  return hasYears || (yearsIn(slug).length > 0 && !spells(set ?? pair ?? "", slug));
}

/** A slug such as `enzh-2015-2023` stands for the years between, too. */
function fitsYear({ year }: ParsedName, { slug }: Destination): boolean {
  const years = yearsIn(slug);
  if (year === undefined || years.length === 0) return true;
  return years.some((own) => own <= year) && years.some((own) => own >= year);
}

function fitsSet(name: ParsedName, destination: Destination): boolean {
  const { pair, set } = name;
  const { slug, langs } = destination;
  return (
    (pair === undefined || namesPair(pair, langs) || spells(pair, slug)) &&
    (set === undefined || namesSet(set, slug)) &&
    (!isYearOf(destination, name) || fitsYear(name, destination))
  );
}

function conditionsFor({ condition }: ParsedName, { conditions }: Destination): string[] {
  return conditions.filter((name) => condition === undefined || name.toLowerCase() === condition);
}

/** Whether a folder's name, such as `track1`, stands for this test set or for its track. */
export function isNamedBy(folder: string, { slug, track }: Destination): boolean {
  return namesSet(folder, slug) || (typeof track === "string" && spells(folder, track));
}

/**
 * Among test sets that fit, prefers one whose whole slug is in the name, and then those that the folders name, from the
 * innermost outwards. WMT26's domain is the same in both tracks, so it never prefers the one that has it as its slug.
 */
function closest(destinations: Destination[], { pair, set, year }: ParsedName, folders: string[]): Destination[] {
  const isDomain = set !== undefined && pair !== undefined && new Set(destinations.map(({ track }) => track)).size > 1;
  const tests = [
    ({ slug }: Destination): boolean => !isDomain && [set ?? pair ?? "", year ?? ""].some((part) => spells(part, slug)),
    ...folders.toReversed().map((folder) => (destination: Destination) => isNamedBy(folder, destination)),
  ];
  return tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), destinations);
}

function boardsIn(destinations: Destination[]): BoardMatch[] {
  return destinations.flatMap((destination) => destination.conditions.map((condition) => ({ destination, condition })));
}

/** What a file's name says, in lower case but for the system. */
interface ParsedName {
  system: string;
  condition?: string;
  pair?: string;
  /** A slug, or some of its words. */
  set?: string;
  year?: string;
  /** A part that stands where WMT26 puts the domain, and that names no test set. */
  domain?: string;
}

type Kind = Exclude<keyof ParsedName, "system">;

function readName(fileName: string, destinations: Destination[]): ParsedName {
  const { rest, said } = readOfferedEnding(fileName.replace(FILE_TYPE, ""), destinations);
  const parts = rest.split(".");
  const last = (back = 1): string => (parts.length > back ? (parts.at(-back) ?? "").trim().toLowerCase() : "");
  const isNew = (kind: Kind): boolean => said[kind] === undefined;
  const isLanguage = (part: string): boolean => destinations.some(({ langs }) => langs.target === part);
  const isEnding = (part: string): boolean =>
    (EXTENSION.test(part) || isLanguage(part)) && kindsOf(part, destinations).length === 0;
  while (isNew("set") && isNew("pair") && isEnding(last())) parts.pop();
  const isOffered = (part: string): boolean =>
    destinations.some(({ conditions }) => conditions.some((condition) => condition.toLowerCase() === part));
  const suffix: string[] = [];
  for (;;) {
    const kind = kindsOf(last(), destinations).find(isNew);
    const followsCondition = isNew("condition") && kindsOf(last(2), destinations).includes("condition");
    const isVersion = VERSION.test(last());
    if (kind) said[kind] = last();
    else if (!followsCondition || (isNew("pair") && !(isVersion && isOffered(last(2))))) break;
    // What stands between WMT26's condition and its language pair is a domain, whether or not a slug has it.
    else if (WMT26_FILE.test(fileName) && !isVersion) said.domain = last();
    else suffix.push(...parts.slice(-1));
    parts.pop();
  }
  return { system: [...parts, ...suffix].join(".").trim(), ...said };
}

/**
 * Refusals offer `system.slug.condition`, so that must work even where a slug or a condition looks like another part.
 */
function readOfferedEnding(
  stem: string,
  destinations: Destination[],
): { rest: string; said: Omit<ParsedName, "system"> } {
  const endings = destinations.flatMap(({ slug, conditions }) => {
    const said = isLikelyPair(slug, destinations) ? { pair: slug } : { set: slug };
    if (conditions.length === 1) return { ending: `.${slug}`, said };
    return conditions.map((name) => ({ ending: `.${slug}.${name}`, said: { ...said, condition: name.toLowerCase() } }));
  });
  const [longest] = endings
    .filter(({ ending }) => stem.length > ending.length && stem.endsWith(ending))
    .sort((a, b) => b.ending.length - a.ending.length);
  return longest ? { rest: stem.slice(0, -longest.ending.length), said: longest.said } : { rest: stem, said: {} };
}

function kindsOf(part: string, destinations: Destination[]): Kind[] {
  const conditions = [...WMT_CONDITIONS, ...destinations.flatMap((destination) => destination.conditions)];
  if (conditions.some((condition) => condition.toLowerCase() === part)) return ["condition"];
  if (YEAR.test(part)) return ["year"];
  if (isLikelyPair(part, destinations)) return ["pair", "set"];
  return destinations.some(({ slug }) => namesSet(part, slug)) ? ["set"] : [];
}

/** Many a word, such as "base", divides into two codes. One of them must be a language of the task. */
function isLikelyPair(part: string, destinations: Destination[]): boolean {
  const codes = codesOf(part);
  const isOwn = (code: string): boolean =>
    destinations.some(({ langs }) => sameLanguage(code, langs.source) || sameLanguage(code, langs.target));
  return codes.some(isOwn) && codes.every((code) => isOwn(code) || (code.length === 2 && isKnownLanguage(code)));
}

function codesOf(part: string): string[] {
  return (PAIR.exec(part) ?? []).slice(1).filter(Boolean);
}

/** `en-pt` names any Portuguese test set, but `en-pt_pt` names no Brazilian one. */
function namesPair(part: string, langs: Langs): boolean {
  const [from, to] = codesOf(part);
  if (!sameLanguage(from, langs.source) || !sameLanguage(to, langs.target)) return false;
  const tag = new RegExp(`[-_](${to}[-_][a-z\\d]+)$`).exec(part)?.[1];
  return tag === undefined || !sameLanguage(tag, to) || tagsFit(tag, tagOf(langs, "target"));
}

/** A bare number is more likely the end of a version, as in `gpt-4.1`, than a word of `track-1`. */
function namesSet(part: string, slug: string): boolean {
  const words = wordsOf(slug);
  return spells(part, slug) || (/\p{L}{3}/u.test(part) && wordsOf(part).every((word) => words.includes(word)));
}

/** Whether a part is the whole slug, with or without its hyphens. */
export function spells(part: string, slug: string): boolean {
  return wordsOf(part).join("") === wordsOf(slug).join("");
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().split(/[-_ ]/);
}
