import { and, desc, eq, inArray, ne, sql } from "drizzle-orm";
import type { Metric } from "../../core/metrics/metric.ts";
import { ENGINE, METRICS } from "../../core/metrics/registry.ts";
import type { TestSet } from "../../core/test-set.ts";
import { boards } from "../../schema/tables/boards.ts";
import { jobs } from "../../schema/tables/submissions.ts";
import type { Task } from "../../schema/tables/tasks.ts";
import { type Edition, editions, type TestSetRow, type Version } from "../../schema/tables/test-sets.ts";
import { changeBoards } from "../boards/refresh.ts";
import { drive } from "../pacing.ts";
import type { Services } from "../services.ts";
import type { Database, Statement } from "../storage/database.ts";
import { newId } from "../storage/ids.ts";
import type { LoadedTask } from "../tasks/lookup.ts";
import { isClosed } from "../tasks/schedule.ts";
import { holdoutShare } from "../test-sets/holdout.ts";
import { testSetsOf } from "../test-sets/lookup.ts";
import { loadVersion, newestVersion } from "../test-sets/texts.ts";
import { addMissingJobs, sendDueJobs } from "./jobs.ts";
import { openScorer } from "./open-scorer.ts";

interface Ingredients {
  task: Task;
  set: Omit<TestSetRow, "folder">;
  version: Pick<Version, "id" | "settings">;
  testSet: TestSet;
  label?: string;
}

type Draft = Omit<Edition, "number">;

export function holdoutOf(task: Task, set: Ingredients["set"]): number {
  return set.development ? 0 : holdoutShare(task);
}

export async function newestEdition(db: Database, set: TestSetRow): Promise<Edition> {
  const [edition] = await db
    .select()
    .from(editions)
    .where(eq(editions.testSetId, set.id))
    .orderBy(desc(editions.number))
    .limit(1);
  return edition;
}

type Scoring = Pick<Edition, "signatures" | "absent" | "referenceScores">;

async function scoreReferences(
  services: Services,
  { task, set, version, testSet }: Ingredients,
  kind: Metric["kind"],
): Promise<Scoring> {
  const holdout = { seed: set.holdoutSeed, share: holdoutOf(task, set) };
  const metrics = METRICS.filter((metric) => metric.kind === kind).map(({ id }) => id);
  const { scorer, inEachScope } = await openScorer(services, testSet, version.settings, holdout, metrics);
  const [references] = await drive(scorer.measure([testSet.segments.map((segment) => segment.references[0])]));
  const referenceScores = await inEachScope((segments) => scorer.scores(references, segments));
  return { signatures: scorer.signatures, absent: scorer.absent, referenceScores };
}

/** Scores the references on the way, since every board shows them. */
export async function draftEdition(services: Services, ingredients: Ingredients): Promise<Draft> {
  const { task, set, version, label } = ingredients;
  // In turn, so that the generic metrics' tables and the terms' outcomes are never held at once.
  const generic = await scoreReferences(services, ingredients, "generic");
  const term = await scoreReferences(services, ingredients, "term");
  const [first, second] = [generic.referenceScores, term.referenceScores];
  return {
    id: newId(),
    testSetId: set.id,
    versionId: version.id,
    engine: ENGINE,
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
export function editionStatements(db: Database, edition: Draft): Statement[] {
  const ofSet = eq(editions.testSetId, edition.testSetId);
  const setEditions = db.select({ id: editions.id }).from(editions).where(ofSet);
  return [
    db.delete(jobs).where(and(ne(jobs.status, "done"), inArray(jobs.editionId, setEditions))),
    db.insert(editions).values({ ...edition, number: sql`(select count(*) + 1 from ${editions} where ${ofSet})` }),
    addMissingJobs(db, eq(boards.testSetId, edition.testSetId)),
  ];
}

/** The newest version, where the newest edition is behind it, behind the metrics' code or behind the holdout. */
export async function versionToRescore(db: Database, task: LoadedTask, set: TestSetRow): Promise<Version | undefined> {
  const [version, edition] = await Promise.all([newestVersion(db, set), newestEdition(db, set)]);
  const holdoutStands = isClosed(task, set) || edition.holdout === holdoutOf(task, set);
  return edition.versionId === version.id && edition.engine === ENGINE && holdoutStands ? undefined : version;
}

/**
 * Re-scores the test sets that are out of date, and gives their slugs. A closed one is
 * re-scored only on request, which takes a label.
 */
export async function renewEditions(
  services: Services,
  task: LoadedTask,
  request?: { label: string; log(set: TestSetRow): Statement[] },
): Promise<string[]> {
  const { db } = services;
  const renewed: string[] = [];
  for (const set of await testSetsOf(db, task)) {
    const version = request || !isClosed(task, set) ? await versionToRescore(db, task, set) : undefined;
    if (!version) continue;
    const testSet = await loadVersion(services, version);
    const edition = await draftEdition(services, { task, set, version, testSet, label: request?.label });
    await changeBoards(services, task, [...editionStatements(db, edition), ...(request?.log(set) ?? [])]);
    await sendDueJobs(services);
    renewed.push(set.slug);
  }
  return renewed;
}
