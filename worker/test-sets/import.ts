import { LIMITS } from "../../core/formats/limits.ts";
import { readTestSet } from "../../core/formats/test-set.ts";
import { formatLangs, languageName, parseLangs } from "../../core/languages.ts";
import type { Warning } from "../../core/refusal.ts";
import type { ScoringSettings } from "../../core/scoring/scorer.ts";
import { foldedKey } from "../../core/terms/tokens.ts";
import type { TestSet } from "../../core/test-set.ts";
import { defaultTokenizer } from "../../core/tokenizers/registry.ts";
import type { ImportReport, NewTestSet } from "../../schema/api/test-sets.ts";
import { boards } from "../../schema/tables/boards.ts";
import { type TestSetRow, testSets, type Version, versions } from "../../schema/tables/test-sets.ts";
import { changeBoards } from "../boards/refresh.ts";
import { inputFile } from "../http/files.ts";
import { ApiError } from "../http/problems.ts";
import type { ApiContext } from "../http/router.ts";
import { draftEdition, editionStatements } from "../scoring/editions.ts";
import { sendDueJobs } from "../scoring/jobs.ts";
import type { Services } from "../services.ts";
import type { Database, Statement } from "../storage/database.ts";
import { newId, randomHex, sha256 } from "../storage/ids.ts";
import { logged } from "../tasks/log.ts";
import { isClosed } from "../tasks/schedule.ts";
import { findTestSet } from "./lookup.ts";
import { loadConditions, loadReport, loadSource, newestVersion, storeSource, storeVersion } from "./texts.ts";

interface Upload {
  testSet: TestSet;
  settings: ScoringSettings;
  format: string;
  warnings: Warning[];
}

async function readUpload(form: NewTestSet): Promise<Upload> {
  const langs = parseLangs(form.langs);
  const files = {
    langs,
    testset: form.testset && (await inputFile(form.testset)),
    source: form.source && (await inputFile(form.source)),
    references: await Promise.all([form.reference ?? []].flat().map(inputFile)),
    terms: form.terms && (await inputFile(form.terms)),
    docs: form.docs && (await inputFile(form.docs)),
  };
  const settings = {
    matching: form.matching ?? "inflected",
    tokenizer: form.tokenize ?? defaultTokenizer(langs.target),
  };
  return { ...readTestSet(files, { limits: LIMITS }), settings };
}

function newRow(taskId: string, form: NewTestSet, { langs, segments }: TestSet): Omit<TestSetRow, "folder"> {
  return {
    id: newId(),
    taskId,
    slug: form.slug,
    title: form.title ?? `${languageName(langs.source)}–${languageName(langs.target)}`,
    sourceLang: langs.source,
    targetLang: langs.target,
    development: form.development ?? false,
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
  const overall = set.development ? [] : own.map((board) => ({ ...board, id: `${set.taskId}/${board.condition}` }));
  const rows = [...own.map((board) => ({ ...board, id: newId(), testSetId: set.id })), ...overall];
  return [db.insert(testSets).values(set), ...rows.map((row) => db.insert(boards).values(row).onConflictDoNothing())];
}

/** Submissions translate the source, so a new version cannot change it. Nor does it change the hand-outs. */
async function checkAgainstStored(
  services: Services,
  set: TestSetRow,
  form: NewTestSet,
  testSet: TestSet,
): Promise<Warning[]> {
  const cure = "Use another slug, or delete this test set if it has no submissions.";
  const stored = await loadSource(services, set);
  const same =
    formatLangs(stored.langs) === formatLangs(testSet.langs) &&
    stored.segments.length === testSet.segments.length &&
    stored.segments.every(({ id, doc, source }, index) => {
      const sent = testSet.segments[index];
      return sent.id === id && sent.doc === doc && sent.source === source;
    });
  if (!same) {
    throw new ApiError(
      409,
      "source_changed",
      `A new version of "${set.slug}" must keep its languages, source, ids and documents. ${cure}`,
    );
  }
  if ((form.development ?? set.development) !== set.development) {
    throw new ApiError(
      409,
      "kind_changed",
      `"${set.slug}" was made with development=${set.development}, which is fixed. ${cure}`,
    );
  }
  if (JSON.stringify(await loadConditions(services, set)) === JSON.stringify(testSet.conditions)) return [];
  return [
    {
      code: "handouts_kept",
      message: "Conditions and their hand-outs are fixed at the first import, so those of this file were left out.",
    },
  ];
}

function describe({ testSet: { langs, segments, conditions }, format, warnings }: Upload) {
  const occurrences = segments.flatMap(({ terms }) => terms);
  return {
    langs: formatLangs(langs),
    format,
    conditions: conditions.map(({ name }) => name),
    segments: segments.length,
    documents: new Set(segments.map(({ doc }) => doc)).size,
    references: segments[0].references.length,
    terms: new Set(occurrences.map(({ source }) => foldedKey(source, langs.source))).size,
    occurrences: occurrences.length,
    warnings,
  };
}

const AWAITS_RESCORE: Warning = {
  code: "rescore_needed",
  message: "The test set is closed, so its boards keep the earlier version until you ask for a re-score.",
};

/** Stores a new test set or a new version of one. An upload that changes nothing stores nothing. */
export async function importTestSet(
  c: ApiContext,
  form: NewTestSet,
): Promise<{ report: ImportReport; stored: boolean }> {
  const { services, task } = c.var;
  const { db } = services;
  const upload = await readUpload(form);
  const { testSet, settings } = upload;
  const hash = await sha256(JSON.stringify([settings, testSet.segments]));

  const existing = await findTestSet(db, task, form.slug);
  if (existing) upload.warnings.push(...(await checkAgainstStored(services, existing, form, testSet)));
  const previous = existing && (await newestVersion(db, existing));
  if (previous?.hash === hash) {
    return { report: { ...(await loadReport(services, previous)), warnings: upload.warnings }, stored: false };
  }
  const awaitsRescore = existing !== undefined && isClosed(task, existing);
  if (awaitsRescore) upload.warnings.push(AWAITS_RESCORE);

  const set = existing ?? { ...newRow(task.id, form, testSet), folder: await storeSource(services, testSet) };
  const draft = { id: newId(), testSetId: set.id, number: (previous?.number ?? 0) + 1, hash, settings };
  const edition = await draftEdition(services, { task, set, version: draft, testSet });
  const report: ImportReport = {
    ...describe(upload),
    slug: set.slug,
    version: draft.number,
    referenceScores: edition.referenceScores.final,
    signatures: edition.signatures,
    absent: edition.absent,
  };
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
