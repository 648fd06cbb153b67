/**
 * Makes a test set's new edition, and so has its outputs scored again, when its version, its holdout or the code of a
 * metric has changed.
 */

import { and, eq, gt, inArray, max, ne, notExists, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import { hasReferences, type TestSet } from "../../../core/base/test-set.ts";
import type { Metric } from "../../../core/metrics/metric.ts";
import { METRICS } from "../../../core/metrics/registry.ts";
import { createScorer, scoringVersionOf } from "../../../core/scoring/scorer.ts";
import { boards } from "../../../schema/tables/boards.ts";
import { jobs } from "../../../schema/tables/submissions.ts";
import { mapScopes } from "../../../schema/tables/summary.ts";
import { type Task, tasks } from "../../../schema/tables/tasks.ts";
import {
  type Edition,
  editions,
  langsOf,
  type TestSetRow,
  testSets,
  type Version,
  versions,
} from "../../../schema/tables/test-sets.ts";
import { raiseRevisions } from "../../model/boards.ts";
import { holdoutOf, scopesOf } from "../../model/holdout.ts";
import { addMissingJobs, sendDueJobs } from "../../model/jobs.ts";
import { isClosed } from "../../model/schedule.ts";
import type { Services } from "../../model/services.ts";
import { type LoadedTask, loadTasks } from "../../model/tasks.ts";
import { loadVersion } from "../../model/test-set-files.ts";
import { newestEdition, newestVersion } from "../../model/test-sets.ts";
import { enqueue } from "../../platform/bindings.ts";
import { emptyCaches } from "../../platform/cache.ts";
import { among, type Database, type Statement } from "../../platform/database.ts";
import { bestEffort } from "../../platform/errors.ts";
import { newId } from "../../platform/ids.ts";
import { loadLanguages } from "../../platform/languages.ts";
import { drive } from "../../platform/pacing.ts";
import { refreshBoards } from "../boards/refresh.ts";
import { copyTaskMetrics } from "../external-metrics/declarations.ts";

interface EditionInputs {
  task: Task;
  set: Omit<TestSetRow, "folder">;
  version: Pick<Version, "id" | "settings">;
  testSet: TestSet;
  label?: string;
}

type EditionDraft = Omit<Edition, "number">;

type ReferenceScoring = Pick<Edition, "signatures" | "absent" | "referenceScores">;

async function scoreReferences(
  services: Services,
  { task, set, version, testSet }: EditionInputs,
  kind: Metric["kind"],
): Promise<ReferenceScoring> {
  const { settings } = version;
  const metrics = METRICS.filter((metric) => metric.kind === kind).map(({ id }) => id);
  const languages = await loadLanguages(services, testSet.langs, kind === "generic" ? settings.tokenizer : undefined);
  const scopes = await scopesOf(testSet.segments, set.holdoutSeed, holdoutOf(task, set));
  const scorer = createScorer(testSet, languages, settings, { metrics, live: scopes.live });
  const [references] = hasReferences(testSet)
    ? await drive(scorer.measure([testSet.segments.map((segment) => segment.references[0])]))
    : [];
  const referenceScores = mapScopes(scopes, (segments) => (references ? scorer.scores(references, segments) : {}));
  return { signatures: scorer.signatures, absent: scorer.absent, referenceScores };
}

/** Prepares an edition's row. This scores the references as if they were an output, since every board shows them. */
export async function draftEdition(services: Services, inputs: EditionInputs): Promise<EditionDraft> {
  const { task, set, version, label } = inputs;
  // The kinds are scored in turn, so that the generic metrics' tables and the terms' outcomes are never held at once.
  const generic = await scoreReferences(services, inputs, "generic");
  const term = await scoreReferences(services, inputs, "term");
  const [first, second] = [generic.referenceScores, term.referenceScores];
  return {
    id: newId(),
    testSetId: set.id,
    versionId: version.id,
    engine: scoringVersionOf(langsOf(set)),
    holdout: holdoutOf(task, set),
    label: label ?? null,
    signatures: { ...generic.signatures, ...term.signatures },
    absent: { ...generic.absent, ...term.absent },
    referenceScores: {
      live: first.live && { ...first.live, ...second.live },
      final: { ...first.final, ...second.final },
    },
    createdAt: Date.now(),
  };
}

/** Makes the edition the newest, and moves all scoring over to it. Earlier results stay. */
export function editionStatements(db: Database, task: LoadedTask, edition: EditionDraft): Statement[] {
  const ofSet = eq(editions.testSetId, edition.testSetId);
  const setEditions = db.select({ id: editions.id }).from(editions).where(ofSet);
  return [
    db.delete(jobs).where(and(ne(jobs.status, "done"), inArray(jobs.editionId, setEditions))),
    db.insert(editions).values({ ...edition, number: sql`(select count(*) + 1 from ${editions} where ${ofSet})` }),
    addMissingJobs(db, eq(boards.testSetId, edition.testSetId)),
    ...copyTaskMetrics(db, task.id),
  ];
}

interface EditionStatus {
  set: TestSetRow;
  /** These are its newest edition, and the number of that edition's version. */
  editionId: string;
  version: number;
  /** That edition is behind the newest version, behind the metrics' code or behind the holdout. */
  outdated: boolean;
  closed: boolean;
}

/** Gives the status of each test set of these tasks, from one query. */
export async function editionStatuses(db: Database, ofTasks: LoadedTask[]): Promise<EditionStatus[]> {
  const later = alias(editions, "later");
  const isLater = and(eq(later.testSetId, editions.testSetId), gt(later.number, editions.number));
  const all = alias(versions, "every_version");
  const newest = db
    .select({ number: max(all.number) })
    .from(all)
    .where(eq(all.testSetId, testSets.id));
  const taskById = new Map(ofTasks.map((task) => [task.id, task]));
  const rows = await db
    .select({
      set: testSets,
      edition: { id: editions.id, engine: editions.engine, holdout: editions.holdout },
      version: versions.number,
      newest: sql<number>`${newest}`,
    })
    .from(testSets)
    .innerJoin(editions, eq(editions.testSetId, testSets.id))
    .innerJoin(versions, eq(versions.id, editions.versionId))
    .where(
      and(
        among(testSets.taskId, [...taskById.keys()]),
        notExists(db.select({ id: later.id }).from(later).where(isLater)),
      ),
    )
    .orderBy(testSets.slug);
  return rows.flatMap(({ set, edition, version, newest }) => {
    const task = taskById.get(set.taskId);
    if (!task) return [];
    const closed = isClosed(task, set);
    const holdoutStands = closed || edition.holdout === holdoutOf(task, set);
    const outdated = version !== newest || edition.engine !== scoringVersionOf(langsOf(set)) || !holdoutStands;
    return { set, editionId: edition.id, version, outdated, closed };
  });
}

/** Gives the newest version, if the test set's newest edition is out of date. */
export async function versionToRescore(db: Database, task: LoadedTask, set: TestSetRow): Promise<Version | undefined> {
  const status = (await editionStatuses(db, [task])).find((each) => each.set.id === set.id);
  return status?.outdated ? newestVersion(db, set) : undefined;
}

interface RescoreRequest {
  label: string;
  log(set: TestSetRow): Statement[];
}

async function rescore(
  services: Services,
  task: LoadedTask,
  { set, editionId }: EditionStatus,
  request?: RescoreRequest,
): Promise<void> {
  const { db } = services;
  const version = await newestVersion(db, set);
  // Scoring the references holds the whole test set, as an import does.
  emptyCaches();
  const testSet = await loadVersion(services, version);
  const edition = await draftEdition(services, { task, set, version, testSet, label: request?.label });
  // Drafting takes long, and a repeated message or a new version may have made an edition meanwhile.
  if (!request && (await newestEdition(db, set)).id !== editionId) return;
  const ownBoards = raiseRevisions(db, eq(boards.testSetId, set.id));
  await db.batch([ownBoards, ...editionStatements(db, task, edition), ...(request?.log(set) ?? [])]);
  await sendDueJobs(services);
}

const isDue = ({ outdated, closed }: EditionStatus): boolean => outdated && !closed;

/**
 * Re-scores the test sets that are out of date, and gives their slugs. A closed one is
 * re-scored only on request, which takes a label.
 */
export async function renewEditions(services: Services, task: LoadedTask, request?: RescoreRequest): Promise<string[]> {
  const due = (await editionStatuses(services.db, [task])).filter(request ? ({ outdated }) => outdated : isDue);
  for (const status of due) await rescore(services, task, status, request);
  if (due.length) await bestEffort("to rebuild boards", refreshBoards(services, task.id));
  return due.map(({ set }) => set.slug);
}

export async function queueOutdatedSets(services: Services): Promise<void> {
  const due = (await editionStatuses(services.db, await loadTasks(services.db))).filter(isDue);
  await enqueue(
    services,
    due.map(({ set }) => ({ testSet: set.id })),
  );
}

/** Re-scores a test set that the sweep has queued, unless it is no longer out of date. */
export async function renewEdition(services: Services, testSetId: string): Promise<void> {
  const { db } = services;
  const taskId = db.select({ id: testSets.taskId }).from(testSets).where(eq(testSets.id, testSetId));
  const found = await loadTasks(db, inArray(tasks.id, taskId));
  const status = (await editionStatuses(db, found)).find(({ set }) => set.id === testSetId);
  if (!status || !isDue(status)) return;
  await rescore(services, found[0], status);
  await refreshBoards(services, found[0].id);
}
