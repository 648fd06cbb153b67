import { jsonPieces } from "../../../core/base/json-pieces.ts";
import type { Warning } from "../../../core/base/refusal.ts";
import type { TestSet } from "../../../core/base/test-set.ts";
import { describeTestSet } from "../../../core/formats/import-report.ts";
import type { TestSetRead } from "../../../core/formats/test-set.ts";
import type { ScoringSettings } from "../../../core/metrics/metric.ts";
import { matchersFor } from "../../../core/terms/matcher.ts";
import type { ImportReport } from "../../../schema/api/test-sets.ts";
import { boards } from "../../../schema/tables/boards.ts";
import { type TestSetRow, testSets, type Version, versions } from "../../../schema/tables/test-sets.ts";
import { sendDueJobs } from "../../model/jobs.ts";
import { logged } from "../../model/log.ts";
import type { ApiContext } from "../../model/router.ts";
import { isClosed } from "../../model/schedule.ts";
import { storeSource, storeVersion } from "../../model/test-set-files.ts";
import { conditionsOf, type LoadedTestSet, newestVersion, testSetsOf } from "../../model/test-sets.ts";
import { addOverallBoards } from "../../model/tracks.ts";
import type { Statement } from "../../platform/database.ts";
import { ApiError } from "../../platform/errors.ts";
import { newId, sha256, sha256OfPieces } from "../../platform/ids.ts";
import { loadLanguages } from "../../platform/languages.ts";
import { drive } from "../../platform/pacing.ts";
import { changeBoards } from "../boards/refresh.ts";
import { draftEdition, editionStatements } from "../scoring/editions.ts";
import { filesOfLayers, type Layers } from "./layers.ts";

async function creationStatements(c: ApiContext, row: TestSetRow, testSet: TestSet): Promise<Statement[]> {
  const { services, task } = c.var;
  const { db } = services;
  const place = { taskId: task.id, testSetId: row.id, track: row.track, direction: null };
  const unbuilt = { revision: 1, builtRevision: 0, dueRevision: 0, editionId: null, folder: null };
  const own = testSet.conditions.map(({ name }, position) => ({
    ...place,
    ...unbuilt,
    id: newId(),
    condition: name,
    position,
  }));
  const added = { ...row, boards: own, hasReferences: testSet.segments[0].references.length > 0 };
  return [
    db.insert(testSets).values(row),
    ...own.map((board) => db.insert(boards).values(board)),
    ...(await addOverallBoards(db, task, [...(await testSetsOf(db, task)), added])),
  ];
}

export const AWAITS_RESCORE: Warning = {
  code: "rescore_needed",
  message: "The test set is closed, so its boards keep the earlier version until you ask for a re-score.",
};

export function staleVersion(assumed: number, newest: number): ApiError {
  const cause = `This was based on version ${assumed} of the test set, and the newest is ${newest}.`;
  return new ApiError(409, "stale_version", `${cause} Nothing was changed. Look at the newest, and try again.`);
}

interface NextVersion {
  /** A test set that has yet to be stored has no folder. */
  set: LoadedTestSet | Omit<TestSetRow, "folder">;
  /** The version that this one follows. If another has come in between, nothing is stored and the call fails. */
  previous: Version | undefined;
  read: TestSetRead;
  settings: ScoringSettings;
  layers: Layers;
  /** This makes it a new version even if no score can change, since later versions annotate from the glossary. */
  hasNewGlossary?: boolean;
  dryRun?: boolean;
  /** This is called before the version is stored, and may throw to refuse it. */
  check?(draft: Pick<Saved, "fingerprint" | "isChanged">): void;
  /** What the previous report says of a glossary that is not read again. */
  inherited?: Pick<ImportReport, "droppedTerms" | "skippedTerms" | "neverFound">;
  /** With a label, a closed test set is re-scored at once. */
  label?: string;
  /** `action` and `details` go to the task's log. */
  action: string;
  details?: Record<string, unknown>;
}

export interface Saved {
  report: ImportReport;
  /** The fingerprint is equal for two calls that would store the same. */
  fingerprint: string;
  isChanged: boolean;
  stored: boolean;
}

/** Stores a version, and has it scored. A dry run stores nothing, and nor does a version that changes nothing. */
export async function saveVersion(c: ApiContext, next: NextVersion): Promise<Saved> {
  const { services, task } = c.var;
  const { db } = services;
  const { set: row, previous, read, settings, layers, label } = next;
  const { testSet } = read;
  const hash = await sha256OfPieces(jsonPieces([settings, testSet.segments]));
  const isChanged = previous?.hash !== hash || next.hasNewGlossary === true;
  const fingerprint = await sha256(`${hash} ${layers.terms?.hash}`);
  next.check?.({ fingerprint, isChanged });
  const existing = "folder" in row ? row : undefined;
  const awaitsRescore = existing !== undefined && isClosed(task, existing) && label === undefined;
  const warnings = awaitsRescore && isChanged ? [...read.warnings, AWAITS_RESCORE] : read.warnings;

  const draft = { id: newId(), testSetId: row.id, number: (previous?.number ?? 0) + Number(isChanged), hash, settings };
  const edition = await draftEdition(services, { task, set: row, version: draft, testSet, label });
  const matchers = matchersFor(await loadLanguages(services, testSet.langs), settings.matching);
  const report: ImportReport = {
    slug: row.slug,
    version: draft.number,
    settings,
    ...(await drive(describeTestSet({ ...read, warnings }, matchers))),
    // A version that was read from storage has no conditions of its own: the boards have them.
    ...("boards" in row && { conditions: conditionsOf(row) }),
    ...next.inherited,
    referenceScores: edition.referenceScores.final,
    signatures: edition.signatures,
    absent: edition.absent,
  };
  if (next.dryRun || !isChanged) return { report, fingerprint, isChanged, stored: false };

  const set = existing ?? { ...row, folder: await storeSource(services, testSet) };
  const version: Version = {
    ...draft,
    referencesHash: await sha256OfPieces(jsonPieces(testSet.segments.map(({ references }) => references))),
    folder: await storeVersion(services, testSet, report, await filesOfLayers(layers)),
    createdAt: Date.now(),
  };
  await changeBoards(services, task, [
    ...(existing ? [] : await creationStatements(c, set, testSet)),
    db.insert(versions).values(version),
    ...(awaitsRescore ? [] : editionStatements(db, task, edition)),
    ...logged(c, next.action, { testSet: set.slug, version: version.number, ...next.details }),
  ]).catch(async (error) => {
    // Two versions cannot have one number, so of two that race, the second batch fails whole.
    const newest = existing && (await newestVersion(db, existing));
    const isOvertaken = previous && newest && newest.id !== previous.id && newest.id !== version.id;
    throw isOvertaken ? staleVersion(previous.number, newest.number) : error;
  });
  await sendDueJobs(services);
  return { report, fingerprint, isChanged, stored: true };
}
