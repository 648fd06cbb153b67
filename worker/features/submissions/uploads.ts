/** Reads a file, or a zip of files, into uploads. It checks all that can be checked against the source alone. */

import { describeProblem, MAX_PROBLEMS, type Problem, Refusal, type Warning } from "../../../core/base/refusal.ts";
import type { Source } from "../../../core/base/test-set.ts";
import type { InputFile } from "../../../core/formats/files/input-file.ts";
import { readOutput } from "../../../core/formats/output.ts";
import { settleOutputs } from "../../../core/formats/output-choice.ts";
import type { Destination } from "../../../core/formats/output-names.ts";
import { listOutputs, repack, type ZippedOutput } from "../../../core/formats/output-zip.ts";
import { comesInYears } from "../../../core/formats/years.ts";
import { Name } from "../../../schema/api/fields.ts";
import type { NewZip } from "../../../schema/api/submissions.ts";
import type { Board } from "../../../schema/tables/boards.ts";
import { langsOf, type TestSetRow } from "../../../schema/tables/test-sets.ts";
import { boardOf } from "../../model/boards.ts";
import type { Output } from "../../model/output-files.ts";
import { requireSource } from "../../model/policy.ts";
import type { ApiContext } from "../../model/router.ts";
import { loadSource } from "../../model/test-set-files.ts";
import { conditionsOf, type LoadedTestSet } from "../../model/test-sets.ts";
import { testSetsInVisit } from "../../model/visit.ts";
import { ApiError } from "../../platform/errors.ts";
import { inputFile, takeFile } from "../../platform/forms.ts";
import { newId, sha256 } from "../../platform/ids.ts";
import { giveWay } from "../../platform/pacing.ts";
import { MB } from "../../platform/upload-gate.ts";

/** An output file that has been read, and the board that it is for. A check need not name its system. */
export interface Upload {
  set: TestSetRow;
  board: Board;
  system?: string;
  /** Its submission gets this id, unless it proves to be the repeat of another. */
  id: string;
  fileName: string;
  sha256: string;
  warnings: Warning[];
  /** This is called only when the file is stored or compared, so that a zip's files need not be in memory at once. */
  output(): Output | Promise<Output>;
}

export type NamedUpload = Required<Upload>;

type CheckedFile = Omit<Upload, "set" | "board" | "system"> & { format: string };

/** A file of a zip. It is unpacked anew whenever it is needed. */
type ZippedUpload = NamedUpload & CheckedFile & Pick<ZippedOutput, "unpack">;

export async function checkFile(file: InputFile, source: Source, encoding?: string): Promise<CheckedFile> {
  const { lines, format, warnings } = readOutput(file, source, { encoding });
  const output = (): Output => ({ bytes: file.bytes, lines });
  return { id: newId(), fileName: file.name, sha256: await sha256(file.bytes), format, warnings, output };
}

/** Why the caller may not send anything to this condition yet, if there is a reason. */
export function refusalToOpen(c: ApiContext, set: TestSetRow, condition: string): ApiError | undefined {
  try {
    requireSource(c.var.actor, c.var.task, set, [condition]);
    return undefined;
  } catch (error) {
    if (error instanceof ApiError && error.code === "not_open") return error;
    throw error;
  }
}

function requireAllOpen(c: ApiContext, sets: LoadedTestSet[], outputsBySet: Map<string, ZippedOutput[]>): void {
  const unopened = sets.flatMap((set) =>
    (outputsBySet.get(set.slug) ?? []).flatMap(({ path, condition }): Problem[] => {
      const refusal = refusalToOpen(c, set, condition);
      if (!refusal) return [];
      const message = `${set.slug} (${condition}) takes no outputs yet. ${refusal.message} Until then, leave this file out.`;
      return [{ code: refusal.code, message, file: path }];
    }),
  );
  if (unopened.length === 0) return;
  const problems = unopened.slice(0, MAX_PROBLEMS);
  throw new ApiError(403, "not_open", problems.map(describeProblem).join("\n"), { problems });
}

function destinationOf(set: LoadedTestSet): Destination {
  const { slug, sourceFormat, segments, documents, track } = set;
  const conditions = conditionsOf(set);
  const hasYears = comesInYears({ format: sourceFormat, segments, documents, conditions });
  return { slug, langs: langsOf(set), conditions, hasYears, track };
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

/** A larger zip is hardly compressed, and would leave too little memory for reading its files. */
const LARGEST_KEPT_ZIP = 20 * MB;

/** A large zip is taken out of its form, and is freed when this returns, since its outputs are then packed anew. */
async function takeOutputs(file: File, destinations: Destination[]): Promise<ZippedOutput[]> {
  const isLarge = file.size > LARGEST_KEPT_ZIP;
  const outputs = listOutputs(isLarge ? takeFile(file) : inputFile(file), destinations, { willSettle: true });
  if (!isLarge) return outputs;
  const repacked: ZippedOutput[] = [];
  for (const output of outputs) {
    repacked.push(repack(output));
    await giveWay();
  }
  return repacked;
}

/** Checks a zip's files one at a time, and refuses them all if one is bad. */
export async function checkZip(c: ApiContext, { file, encoding, prefer }: NewZip): Promise<ZippedUpload[]> {
  const { services, task } = c.var;
  const sets = await testSetsInVisit(services, task.slug);
  let loaded: { set: TestSetRow; source: Source } | undefined;
  const sourceOf = async (set: TestSetRow): Promise<Source> => {
    if (loaded?.set !== set) loaded = { set, source: await loadSource(services, set) };
    return loaded.source;
  };

  const openSourceOf = async (slug: string, condition: string): Promise<Source | undefined> => {
    await giveWay();
    const set = sets.find((each) => each.slug === slug);
    return set && !refusalToOpen(c, set, condition) ? sourceOf(set) : undefined;
  };

  const destinations = sets.map(destinationOf);
  const listed = await takeOutputs(file, destinations);
  const outputs = await settleOutputs(listed, destinations, { sourceOf: openSourceOf, prefer, encoding });
  const outputsBySet = Map.groupBy(outputs, ({ testSet }) => testSet);
  requireAllOpen(c, sets, outputsBySet);

  const uploads: ZippedUpload[] = [];
  const problems: Problem[] = [];
  for (const set of sets) {
    for (const { path, system, condition, unpack } of outputsBySet.get(set.slug) ?? []) {
      if (problems.length >= MAX_PROBLEMS) break;
      const check = async (): Promise<CheckedFile> => checkFile(unpack(), await sourceOf(set), encoding);
      try {
        const address = { set, board: boardOf(set.boards, condition), system: systemNamed(system, path) };
        uploads.push({ ...address, ...(await check()), unpack, output: async () => (await check()).output() });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        problems.push(...error.problems);
      }
      await giveWay();
    }
  }
  if (problems.length) throw new Refusal(problems);
  return uploads;
}
