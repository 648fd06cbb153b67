import type { Problem } from "../../base/refusal.ts";
import { listSome, quote } from "../wording.ts";
import { type Name, namesPair, namesSet, readName, spells, type Target, wordsOf, YEAR } from "./names.ts";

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
