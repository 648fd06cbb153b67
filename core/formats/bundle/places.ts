import type { Problem } from "../../refusal.ts";
import { listSome, quote } from "../wording.ts";
import { type Name, namesPair, namesSet, readName, spells, type Target, wordsOf, YEAR } from "./names.ts";

/** Where a file of a zip belongs. */
export interface Placement {
  system: string;
  testSet: string;
  condition: string;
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
  ).flatMap((target) => conditionsFor(name, target).map((condition) => ({ testSet: target.slug, condition })));
  if (places.length === 1) return { ...places[0], system: name.system, year: name.year };

  const offered = places.length > 0 ? places : placesIn(fitting.length > 0 ? fitting : targets);
  const extension = /\.(?:jsonl?|sgml?|xml)(?:\.gz)?$/i.exec(fileName)?.[0] ?? ".txt";
  const namings = offered.map(({ testSet, condition }) => {
    const isOnly = targets.some(({ slug, conditions }) => slug === testSet && conditions.length === 1);
    return `${quote(name.system).slice(1, -1)}.${testSet}${isOnly ? "" : `.${condition}`}${extension}`;
  });
  const cause =
    places.length > 0 ? "fits several test sets or conditions" : "fits no test set and condition of the task";
  return {
    code: places.length > 0 ? "ambiguous_name" : "unknown_name",
    message: `The name ${cause}. Take the file out of the zip, or give it a name such as ${listSome(namings) || "system.testset.condition.txt"}.`,
    file: path,
  };
}

function fitsSet({ pair, set, year }: Name, { slug, langs }: Target): boolean {
  const years = wordsOf(slug).filter((word) => YEAR.test(word));
  return (
    (pair === undefined || namesPair(pair, langs) || spells(pair, slug)) &&
    (set === undefined || namesSet(set, slug)) &&
    // A slug such as `enzh-2015-2023` stands for the years between, too.
    (year === undefined || years.length === 0 || (years.some((own) => own <= year) && years.some((own) => own >= year)))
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

function placesIn(targets: Target[]): Pick<Placement, "testSet" | "condition">[] {
  return targets.flatMap(({ slug, conditions }) => conditions.map((condition) => ({ testSet: slug, condition })));
}
