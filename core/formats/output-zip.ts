/** Lists and unpacks the outputs in a zip. A file that is sent alone, to be placed by its name, is a list of one. */
import { deflateSync, inflateSync } from "fflate";
import { type Problem, Refusal } from "../base/refusal.ts";
import { count, quote } from "../base/wording.ts";
import { isZip, type ZipEntry, zipEntries } from "./files/archives.ts";
import { type InputFile, unwrapFile } from "./files/input-file.ts";
import { LIMITS, type Limits } from "./files/limits.ts";
import { type Destination, type Placement, placeFile, type Undecided } from "./output-names.ts";
import { joinYears } from "./years.ts";

/** These files are no outputs: hidden files, READMEs, licences, and what archivers and file managers add. */
const IGNORED = /(?:^|\/)(?:__MACOSX\/|\.[^./]|(?:thumbs\.db|desktop\.ini|(?:readme|licen[cs]e)(?:\.\w+)?)$)/i;
const LONGEST_PATH = 1000;

/** One output in a zip. */
export interface ZippedOutput {
  /** The file's path in the zip. Where years are joined, it is the path of the first. */
  path: string;
  system: string;
  /** The test set's slug. */
  testSet: string;
  condition: string;
  /** Where this is set, `testSet` is only the first of several, until `settleOutputs` has chosen. */
  undecided?: Undecided;
  /** Unpacks this output anew on each call, and throws a `Refusal` if it is damaged or too large. */
  unpack(): InputFile;
}

type Placed = Placement & { entry: ZipEntry; undecided?: Undecided };

interface ListingOptions {
  limits?: Limits;
  /** The caller will pass the outputs to `settleOutputs`, so a name that the content can settle is not refused. */
  willSettle?: boolean;
  /** The zip is scored against one test set, with no task. */
  isOffline?: boolean;
}

type OutputKey = Pick<Placement, "system" | "testSet" | "condition">;

const keyOf = ({ system, testSet, condition }: OutputKey): string =>
  JSON.stringify([system.normalize().toLowerCase(), testSet, condition]);

/** Says where each file of a zip belongs, by its name alone, and refuses unless every file has a place of its own. */
export function listOutputs(
  zip: InputFile,
  destinations: Destination[],
  { limits = LIMITS, willSettle = false, isOffline }: ListingOptions = {},
): ZippedOutput[] {
  const problems: Problem[] = [];
  const placed: Placed[] = [];
  const isAlone = !isZip(zip) && !/\.zip$/i.test(zip.name);
  for (const entry of isAlone ? [{ path: zip.name, unpack: () => zip.bytes }] : filesOf(zip, limits)) {
    const place = placeFile(entry.path, destinations, { isAlone, isOffline });
    if (!("code" in place)) placed.push({ ...place, entry });
    else if (willSettle && place.tentative) placed.push({ ...place.tentative, entry });
    else problems.push({ code: place.code, message: place.message, file: place.file });
  }
  const groups = [...Map.groupBy(placed, (file) => (file.undecided ? file : keyOf(file))).values()];
  problems.push(...groups.flatMap(clashesIn));
  if (problems.length > 0) throw new Refusal(problems);

  const unpack = unpackerFor(zip, limits);
  return groups.map((group) => {
    const [{ entry, system, testSet, condition, undecided }] = group.sort((a, b) => Number(a.year) - Number(b.year));
    const unpackAll = (): InputFile =>
      joinYears(
        group.map((file) => unpack(file.entry)),
        { limits },
      );
    return { path: entry.path, system, testSet, condition, undecided, unpack: unpackAll };
  });
}

function filesOf(zip: InputFile, limits: Limits): ZipEntry[] {
  const refusal = (code: string, message: string): Refusal => new Refusal({ code, message, file: zip.name });
  if (zip.bytes.length > limits.zipBytes) throw tooLarge(zip, limits);
  const files = zipEntries(zip).filter(({ path }) => !IGNORED.test(path));
  const listed = [...files.take(limits.zipFiles + 1)];
  if (listed.length === 0) throw refusal("empty_file", "The zip has no outputs. Check that it was made in full.");
  if (listed.length > limits.zipFiles) {
    throw refusal(
      "too_many_files",
      `The zip passes the limit of ${count(limits.zipFiles, "file")}. Send several zips.`,
    );
  }
  if (listed.some(({ path }) => path.length > LONGEST_PATH || /\p{Cc}/u.test(path))) {
    const message = `A path in the zip has a control character, or more than ${LONGEST_PATH} characters. Rename the file.`;
    throw refusal("unknown_name", message);
  }
  return listed;
}

/** Files may share a place only as the years of one output. */
function clashesIn(group: Placed[]): Problem[] {
  const isYear = ({ year, entry }: Placed): boolean => year !== undefined && /\.jsonl(?:\.gz)?$/i.test(entry.path);
  return group.flatMap((file, index) => {
    const other = group.slice(0, index).find((each) => !isYear(each) || !isYear(file) || each.year === file.year);
    if (!other) return [];
    const domain = file.domain === other.domain ? undefined : (file.domain ?? other.domain);
    const cause = domain && ` A system's name ends before the condition, so ${quote(domain)} was read as a domain.`;
    return repeatedPlace({ ...file, path: file.entry.path }, other.entry.path, cause);
  });
}

function repeatedPlace(
  { path, system, testSet, condition }: OutputKey & { path: string },
  other: string,
  cause = "",
): Problem {
  const message = `${quote(other)} is also the output of ${quote(system)} for ${testSet} under ${quote(condition)}.${cause} Keep one, or begin each name with a system of its own, as in system-b.${testSet}.${condition}.txt.`;
  return { code: "repeated_place", message, file: path };
}

export function repeatedPlaces(outputs: ZippedOutput[]): Problem[] {
  const groups = [...Map.groupBy(outputs, keyOf).values()];
  return groups.flatMap(([first, ...others]) => others.map((other) => repeatedPlace(other, first.path)));
}

/**
 * Limits the bytes that really come out, whatever the headers claim. An entry that is unpacked again, to be stored
 * after its check, counts once.
 */
function unpackerFor(zip: InputFile, limits: Limits): (entry: ZipEntry) => InputFile {
  const sizes = new Map<ZipEntry, number>();
  const checkTotal = (): void => {
    if (sizes.values().reduce((sum, size) => sum + size, 0) > limits.zipBytes) throw tooLarge(zip, limits);
  };
  return (entry) => {
    checkTotal();
    let file: InputFile | undefined;
    try {
      file = unwrapFile({ name: entry.path, bytes: entry.unpack(limits.fileBytes) }, limits);
    } finally {
      // A refused entry may have taken as much work as the largest, and a caller may go on to list every refusal.
      sizes.set(entry, file?.bytes.length ?? limits.fileBytes);
    }
    checkTotal();
    return file;
  };
}

function tooLarge({ name: file }: InputFile, { zipBytes }: Limits): Refusal {
  const message = `The zip passes the limit of ${count(zipBytes, "byte")}, packed or unpacked. Send several smaller zips.`;
  return new Refusal({ code: "zip_too_large", message, file });
}

/** Gives the same output with a compressed copy of its own, so that the zip's memory can be freed. */
export function repack({ unpack, ...place }: ZippedOutput): ZippedOutput {
  try {
    const { bytes, ...file } = unpack();
    const size = bytes.length;
    const packed = deflateSync(bytes, { level: 1 });
    return { ...place, unpack: () => ({ ...file, bytes: inflateSync(packed, { out: new Uint8Array(size) }) }) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // Keep only the problems: the error's stack trace refers to the zip, and would keep it in memory.
    const { problems } = error;
    return {
      ...place,
      unpack() {
        throw new Refusal(problems);
      },
    };
  }
}
