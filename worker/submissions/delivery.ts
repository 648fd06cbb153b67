/** From uploaded files to deliveries: everything that can be checked against the source alone. */
import { repack } from "../../core/formats/bundle/repack.ts";
import { type BundleEntry, listBundle, type Target } from "../../core/formats/bundle.ts";
import type { InputFile } from "../../core/formats/input-file.ts";
import { readOutput } from "../../core/formats/output.ts";
import { MAX_PROBLEMS, type Problem, Refusal, type Warning } from "../../core/refusal.ts";
import type { Source } from "../../core/test-set.ts";
import { Name } from "../../schema/api/fields.ts";
import type { Board } from "../../schema/tables/boards.ts";
import type { TestSetRow } from "../../schema/tables/test-sets.ts";
import { requireSource } from "../access/policy.ts";
import { MB } from "../http/arrival.ts";
import type { ApiContext } from "../http/router.ts";
import { giveWay } from "../pacing.ts";
import { sha256 } from "../storage/ids.ts";
import { boardOf, conditionsOf, testSetsOf } from "../test-sets/lookup.ts";
import { loadSource } from "../test-sets/texts.ts";
import type { Output } from "./outputs.ts";

interface Address {
  set: TestSetRow;
  board: Board;
  system: string;
}

/** A file that has passed the checks. */
export interface Delivery extends Address {
  fileName: string;
  sha256: string;
  format: string;
  warnings: Warning[];
  /** Called only when it is stored, so that a zip's files need not be in memory at once. */
  output(): Output | Promise<Output>;
}

export async function checkFile(
  address: Address,
  file: InputFile,
  source: Source,
  encoding?: string,
): Promise<Delivery> {
  const { lines, format, warnings } = readOutput(file, source, { encoding });
  const output = (): Output => ({ bytes: file.bytes, lines });
  return { ...address, fileName: file.name, sha256: await sha256(file.bytes), format, warnings, output };
}

function systemNamed(name: string, file: string): string {
  const { data, error } = Name.safeParse(name);
  if (data) return data;
  throw new Refusal({
    code: "unknown_name",
    file,
    message: `The name must begin with its system's. ${error?.issues[0].message}`,
  });
}

/** A larger zip is hardly packed, and would leave too little room for reading its files. */
const LARGEST_KEPT_ZIP = 20 * MB;

/** A large zip is emptied, once its outputs are packed apart from it. */
async function takeEntries(zip: InputFile, targets: Target[]): Promise<BundleEntry[]> {
  const entries = listBundle(zip, targets);
  if (zip.bytes.length <= LARGEST_KEPT_ZIP) return entries;
  const repacked: BundleEntry[] = [];
  for (const entry of entries) {
    repacked.push(repack(entry));
    await giveWay();
  }
  zip.bytes = new Uint8Array();
  return repacked;
}

/** Checks a zip's files one at a time, and refuses them all if one is bad. */
export async function checkZip(c: ApiContext, zip: InputFile, encoding?: string): Promise<Delivery[]> {
  const { services, actor, task } = c.var;
  const sets = await testSetsOf(services.db, task);
  const targets = sets.map((set) => ({
    slug: set.slug,
    langs: { source: set.sourceLang, target: set.targetLang },
    conditions: conditionsOf(set),
  }));
  const entriesBySet = Map.groupBy(await takeEntries(zip, targets), ({ testSet }) => testSet);

  let loaded: { set: TestSetRow; source: Source } | undefined;
  const sourceOf = async (set: TestSetRow): Promise<Source> => {
    if (loaded?.set !== set) loaded = { set, source: await loadSource(services, set) };
    return loaded.source;
  };

  const deliveries: Delivery[] = [];
  const problems: Problem[] = [];
  for (const set of sets) {
    for (const { path, system, condition, unpack } of entriesBySet.get(set.slug) ?? []) {
      if (problems.length >= MAX_PROBLEMS) break;
      requireSource(actor, task, set, [condition]);
      const check = async (): Promise<Delivery> =>
        checkFile(
          { set, board: boardOf(set.boards, condition), system: systemNamed(system, path) },
          unpack(),
          await sourceOf(set),
          encoding,
        );
      try {
        deliveries.push({ ...(await check()), output: async () => (await check()).output() });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        problems.push(...error.problems);
      }
      await giveWay();
    }
  }
  if (problems.length) throw new Refusal(problems);
  return deliveries;
}
