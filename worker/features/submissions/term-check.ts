/** Finds the handed-out terms that checked files lack. It never loads a version's files, which hold all that is hidden. */
import { allSegments } from "../../../core/base/test-set.ts";
import type { InputFile } from "../../../core/formats/files/input-file.ts";
import { readTranslations } from "../../../core/formats/output.ts";
import {
  type HandoutCheck,
  HandoutChecker,
  handsOutTerms,
  uncheckedOutput,
} from "../../../core/terms/handout-check.ts";
import { matchersFor } from "../../../core/terms/matcher.ts";
import type { TestSetRow } from "../../../schema/tables/test-sets.ts";
import { requireSource } from "../../model/policy.ts";
import type { ApiContext } from "../../model/router.ts";
import { loadConditions, loadSource } from "../../model/test-set-files.ts";
import { newestVersion } from "../../model/test-sets.ts";
import { loadLanguages } from "../../platform/languages.ts";
import { drive, Gate, giveWay } from "../../platform/pacing.ts";
import type { Upload } from "./uploads.ts";

/** A request's files share this work, which is counted in characters of text. */
const MOST_WORK = 8_000_000;
const MOST_ITEMS = { ofFile: 1000, ofRequest: 4000 };

/** A test set's hand-outs and the index of its glossary can take tens of megabytes. */
const termChecks = new Gate({ capacity: 1 });

interface FileToCheck extends Pick<Upload, "set" | "board"> {
  unpack(): InputFile;
}

/** Gives an answer for each file, which is undefined if its condition hands out nothing. */
export function checkTerms(
  c: ApiContext,
  files: FileToCheck[],
  encoding?: string,
): Promise<(HandoutCheck | undefined)[]> {
  const { services, actor, task } = c.var;
  const items = Math.min(MOST_ITEMS.ofFile, Math.floor(MOST_ITEMS.ofRequest / files.length));
  const checker = new HandoutChecker({ work: MOST_WORK, items });
  const answers = new Map<FileToCheck, HandoutCheck>();

  async function checkAgainst(set: TestSetRow, own: FileToCheck[]): Promise<void> {
    for (const { board } of own) requireSource(actor, task, set, [board.condition]);
    const conditions = await loadConditions(services, set);
    const withTerms = own.filter(({ board }) => handsOutTerms(conditions[board.position]));
    if (withTerms.length === 0) return;
    const source = await loadSource(services, set);
    const segments = allSegments(source);
    // The way of matching is no secret: it is in the signature of every term metric.
    const { settings } = await newestVersion(services.db, set);
    const matchers = matchersFor(await loadLanguages(services, source.langs), settings.matching);
    for (const file of withTerms) {
      if (checker.isSpent) {
        answers.set(file, uncheckedOutput(segments.length));
        continue;
      }
      const translations = readTranslations(file.unpack(), source, { encoding });
      await giveWay();
      const condition = conditions[file.board.position];
      answers.set(file, await drive(checker.check({ segments, translations, condition, matchers })));
    }
  }

  return termChecks.pass(1, async () => {
    for (const [set, own] of Map.groupBy(files, ({ set }) => set)) await checkAgainst(set, own);
    return files.map((file) => answers.get(file));
  });
}
