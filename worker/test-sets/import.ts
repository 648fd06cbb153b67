import { SOURCE_FORMATS, type SourceFormat } from "../../core/formats/source-export.ts";
import type { TestSetRead } from "../../core/formats/test-set.ts";
import { describeTestSet } from "../../core/import-report.ts";
import { languageName } from "../../core/languages.ts";
import type { Warning } from "../../core/refusal.ts";
import { DEFAULT_CONDITION, type TestSet } from "../../core/test-set.ts";
import type { ImportReport, NewTestSet } from "../../schema/api/test-sets.ts";
import { boards } from "../../schema/tables/boards.ts";
import { type TestSetRow, testSets, type Version, versions } from "../../schema/tables/test-sets.ts";
import { changeBoards } from "../boards/refresh.ts";
import type { ApiContext } from "../http/router.ts";
import { drive } from "../pacing.ts";
import { draftEdition, editionStatements } from "../scoring/editions.ts";
import { sendDueJobs } from "../scoring/jobs.ts";
import type { Database, Statement } from "../storage/database.ts";
import { newId, randomHex, sha256 } from "../storage/ids.ts";
import { logged } from "../tasks/log.ts";
import { isClosed } from "../tasks/schedule.ts";
import { findTestSet } from "./lookup.ts";
import { newestVersion, storeSource, storeVersion } from "./texts.ts";
import { checkAgainstStored, readUpload } from "./upload.ts";

/** Plain text, unless that has no room for the hand-outs or for a segment's line breaks. */
function defaultSourceFormat({ testSet: { conditions, segments }, format }: TestSetRead): SourceFormat {
  const isPlain = conditions[0].name === DEFAULT_CONDITION && !segments.some(({ source }) => source.includes("\n"));
  if (isPlain) return "text";
  return SOURCE_FORMATS.find((name) => name === format && ["wmt25", "wmt26"].includes(name)) ?? "jsonl";
}

function newRow(taskId: string, form: NewTestSet, read: TestSetRead): Omit<TestSetRow, "folder"> {
  const { langs, segments } = read.testSet;
  return {
    id: newId(),
    taskId,
    slug: form.slug,
    title: form.title ?? `${languageName(langs.source)}–${languageName(langs.target)}`,
    sourceLang: langs.source,
    targetLang: langs.target,
    sourceFormat: defaultSourceFormat(read),
    development: form.development ?? false,
    overall: !form.development && (form.overall ?? true),
    segments: segments.length,
    documents: new Set(segments.map(({ doc }) => doc)).size,
    holdoutSeed: randomHex(16),
    releasedAt: null,
    createdAt: Date.now(),
  };
}

function creationStatements(db: Database, set: TestSetRow, { conditions }: TestSet): Statement[] {
  const own = conditions.map(({ name }, position) => ({ taskId: set.taskId, condition: name, position }));
  // An overall board's id follows from its condition, so that test sets come to share it.
  const overall = set.overall ? own.map((board) => ({ ...board, id: `${set.taskId}/${board.condition}` })) : [];
  const rows = [...own.map((board) => ({ ...board, id: newId(), testSetId: set.id })), ...overall];
  return [db.insert(testSets).values(set), ...rows.map((row) => db.insert(boards).values(row).onConflictDoNothing())];
}

const AWAITS_RESCORE: Warning = {
  code: "rescore_needed",
  message: "The test set is closed, so its boards keep the earlier version until you ask for a re-score.",
};

/** Stores a new test set or a new version of one. A dry run stores nothing, and nor does an upload that changes nothing. */
export async function importTestSet(
  c: ApiContext,
  form: NewTestSet,
): Promise<{ report: ImportReport; stored: boolean }> {
  const { services, task } = c.var;
  const { db } = services;
  const { read, settings } = await readUpload(form);
  const { testSet, warnings } = read;
  const hash = await sha256(JSON.stringify([settings, testSet.segments]));

  const existing = await findTestSet(db, task, form.slug);
  if (existing) warnings.push(...(await checkAgainstStored(services, existing, form, testSet)));
  const previous = existing && (await newestVersion(db, existing));
  const isChanged = previous?.hash !== hash;
  const awaitsRescore = existing !== undefined && isClosed(task, existing);
  if (awaitsRescore && isChanged) warnings.push(AWAITS_RESCORE);

  const row = existing ?? newRow(task.id, form, read);
  const draft = { id: newId(), testSetId: row.id, number: (previous?.number ?? 0) + Number(isChanged), hash, settings };
  const edition = await draftEdition(services, { task, set: row, version: draft, testSet });
  const report: ImportReport = {
    slug: row.slug,
    version: draft.number,
    settings,
    ...(await drive(describeTestSet(read, settings))),
    referenceScores: edition.referenceScores.final,
    signatures: edition.signatures,
    absent: edition.absent,
  };
  if (form.dryRun || !isChanged) return { report, stored: false };

  const set = existing ?? { ...row, folder: await storeSource(services, testSet) };
  const version: Version = { ...draft, folder: await storeVersion(services, testSet, report), createdAt: Date.now() };
  await changeBoards(services, task, [
    ...(existing ? [] : creationStatements(db, set, testSet)),
    db.insert(versions).values(version),
    ...(awaitsRescore ? [] : editionStatements(db, edition)),
    ...logged(c, "test_set.import", { testSet: set.slug, version: version.number }),
  ]);
  await sendDueJobs(services);
  return { report, stored: true };
}
