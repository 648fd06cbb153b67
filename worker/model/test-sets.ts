import { and, desc, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import { formatLangs } from "../../core/language/codes.ts";
import { toTime } from "../../schema/api/instant.ts";
import type { TestSetView } from "../../schema/api/test-sets.ts";
import { type Board, boards } from "../../schema/tables/boards.ts";
import type { Task } from "../../schema/tables/tasks.ts";
import {
  type Edition,
  editions,
  langsOf,
  type TestSetRow,
  testSets,
  type Version,
  versions,
} from "../../schema/tables/test-sets.ts";
import type { Database } from "../platform/database.ts";
import { notFound } from "../platform/errors.ts";
import { isClosed } from "./schedule.ts";
import type { LoadedTask } from "./tasks.ts";

export interface LoadedTestSet extends TestSetRow {
  /** There is one board for each condition, in order. */
  boards: Board[];
  hasReferences: boolean;
}

/** An edition stores the scores of its references, so it has none where there are no references. */
export const hasReferences = sql`(select json_extract(${editions.referenceScores}, '$.final') != '{}' from ${editions}
  where ${editions.testSetId} = ${testSets.id} order by ${editions.number} desc limit 1)`.mapWith(Boolean);

export async function loadTestSets(db: Database, where?: SQL): Promise<LoadedTestSet[]> {
  const rows = await db
    .select({ set: { ...getTableColumns(testSets), hasReferences }, board: boards })
    .from(testSets)
    .innerJoin(boards, and(eq(boards.taskId, testSets.taskId), eq(boards.testSetId, testSets.id)))
    .where(where)
    .orderBy(testSets.slug, boards.position);
  const groups = Map.groupBy(rows, ({ set }) => set.id).values();
  return Array.from(groups, (group) => ({ ...group[0].set, boards: group.map(({ board }) => board) }));
}

export function testSetsOf(db: Database, task: Task): Promise<LoadedTestSet[]> {
  return loadTestSets(db, eq(testSets.taskId, task.id));
}

export async function findTestSet(db: Database, task: Task, slug: string): Promise<LoadedTestSet | undefined> {
  return (await loadTestSets(db, and(eq(testSets.taskId, task.id), eq(testSets.slug, slug)))).at(0);
}

export function refuseTestSet(task: Task, slug: string): never {
  throw notFound(`test set "${slug}" in the task "${task.slug}"`);
}

export async function requireTestSet(db: Database, task: Task, slug: string): Promise<LoadedTestSet> {
  return (await findTestSet(db, task, slug)) ?? refuseTestSet(task, slug);
}

export async function newestVersion(db: Database, set: TestSetRow): Promise<Version> {
  const [version] = await db
    .select()
    .from(versions)
    .where(eq(versions.testSetId, set.id))
    .orderBy(desc(versions.number))
    .limit(1);
  return version;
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

export function conditionsOf(set: LoadedTestSet): string[] {
  return set.boards.map(({ condition }) => condition);
}

export function viewTestSet(task: LoadedTask, set: LoadedTestSet): TestSetView {
  return {
    slug: set.slug,
    title: set.title,
    langs: formatLangs(langsOf(set)),
    state: set.development ? "development" : set.releasedAt === null ? "hidden" : "released",
    overall: set.overall,
    track: set.track,
    closed: isClosed(task, set),
    hasReferences: set.hasReferences,
    conditions: conditionsOf(set),
    sourceFormat: set.sourceFormat,
    segments: set.segments,
    documents: set.documents,
    releasedAt: toTime(set.releasedAt),
  };
}
