/** Drafts a test set's board from D1: it chooses the edition to show, and each system's submission. */

import { and, desc, eq, getTableColumns, gt, or, sql } from "drizzle-orm";
import { type Board, boards } from "../../../schema/tables/boards.ts";
import { jobs, submissions } from "../../../schema/tables/submissions.ts";
import { systems, tasks, teams } from "../../../schema/tables/tasks.ts";
import { type Edition, editions, testSets, versions } from "../../../schema/tables/test-sets.ts";
import { withClearance } from "../../model/flags.ts";
import { AWAITED_ATTEMPTS } from "../../model/jobs.ts";
import { isLate } from "../../model/schedule.ts";
import type { Services } from "../../model/services.ts";
import { markedSystem } from "../../model/teams.ts";
import { among, type Database } from "../../platform/database.ts";
import { loadExtras, storedMetricsOf, withExtras } from "./extra-metrics.ts";
import { type Draft, markPrimaries, type Snapshot, type StoredEntry } from "./snapshot.ts";

export interface BoardDraft {
  /** This is the board's row as it stood when everything else was read. */
  board: Board;
  draft: Draft;
  /** The pairs that this snapshot has tested are copied. The default is the board's last one. */
  tested?: Snapshot;
  editionId: string | null;
  /** These submissions get the status `scored` once this draft is the board. */
  newlyScored: string[];
}

/**
 * Reads in one batch, so that all rows are of one revision. In a batch D1 merges columns that have the same name, so
 * each query selects from one table.
 */
async function readBoard(db: Database, { id, taskId }: Board, testSetId: string) {
  const onBoard = eq(submissions.boardId, id);
  const { warnings, sha256, fileName, folder, fingerprint, ...submissionColumns } = getTableColumns(submissions);
  const [[board], [task], [set], setEditions, setVersions, taskTeams, boardSystems, arrivals, results] = await db.batch(
    [
      db.select().from(boards).where(eq(boards.id, id)),
      db.select().from(tasks).where(eq(tasks.id, taskId)),
      db.select().from(testSets).where(eq(testSets.id, testSetId)),
      db.select().from(editions).where(eq(editions.testSetId, testSetId)).orderBy(desc(editions.number)),
      db.select().from(versions).where(eq(versions.testSetId, testSetId)),
      db
        .select()
        .from(teams)
        .where(and(eq(teams.taskId, taskId), eq(teams.status, "approved"))),
      db
        .selectDistinct(getTableColumns(systems))
        .from(systems)
        .innerJoin(submissions, eq(submissions.systemId, systems.id))
        .where(onBoard),
      db.select(submissionColumns).from(submissions).where(onBoard).orderBy(submissions.selectedAt, sql`rowid`),
      db
        .select({ submissionId: jobs.submissionId, editionId: jobs.editionId, status: jobs.status })
        .from(jobs)
        .innerJoin(submissions, eq(submissions.id, jobs.submissionId))
        .where(and(onBoard, or(eq(jobs.status, "done"), gt(jobs.attempts, AWAITED_ATTEMPTS)))),
    ],
  );
  return { board, task, set, setEditions, setVersions, taskTeams, boardSystems, arrivals, results };
}

type Rows = Awaited<ReturnType<typeof readBoard>>;

function doneIn({ results }: Rows, editionId: string): Set<string> {
  const done = results.filter((job) => job.editionId === editionId && job.status === "done");
  return new Set(done.map(({ submissionId }) => submissionId));
}

/**
 * A board moves to the newest edition once everything that it could show has a result there, or keeps failing.
 * Where all of it fails, the edition is the likely cause, and the earlier scores are of more use than an empty board.
 */
function chooseEdition(rows: Rows): Rows["setEditions"][number] {
  const [newest] = rows.setEditions;
  const notAwaited = new Set(rows.results.flatMap((job) => (job.editionId === newest.id ? job.submissionId : [])));
  const showable = rows.arrivals.filter(
    (row) => row.scoredAt !== null && row.withdrawnAt === null && row.hiddenReason === null,
  );
  const allFail = showable.length > 0 && doneIn(rows, newest.id).size === 0;
  if (!allFail && showable.every(({ id }) => notAwaited.has(id))) return newest;
  return rows.setEditions.find(({ id }) => id === rows.board.editionId) ?? newest;
}

/**
 * These submissions stay their systems' latest even with no result in the new edition. The system then leaves the
 * board, and is not shown with an earlier file.
 */
function scoredBefore({ arrivals }: Rows): Set<string> {
  return new Set(arrivals.filter(({ scoredAt }) => scoredAt !== null).map(({ id }) => id));
}

/** Chooses each system's last scored submission that was not withdrawn: one on time, and one late. */
function chooseSubmissions(rows: Rows, done: Set<string>) {
  const teamById = new Map(rows.taskTeams.map((team) => [team.id, team]));
  const systemById = new Map(rows.boardSystems.map((system) => [system.id, system]));
  const candidates = rows.arrivals.flatMap((submission) => {
    const system = systemById.get(submission.systemId);
    const team = system && teamById.get(system.teamId);
    if (!team || !done.has(submission.id) || submission.withdrawnAt !== null) return [];
    return { submission, system, team, late: isLate(submission, { ...rows, condition: rows.board.condition, team }) };
  });
  const last = new Map(candidates.map((candidate) => [`${candidate.system.id} ${candidate.late}`, candidate]));
  // Hiding comes last, so that it takes the system off the board and does not bring back its earlier file.
  return [...last.values()].filter(({ submission }) => submission.hiddenReason === null);
}

/** Gives what an earlier edition can show. A submission that was hidden since still takes its system off the board. */
function candidatesIn(rows: Rows, done: Set<string>): Set<string> {
  const known = rows.arrivals.filter((row) => row.scoredAt !== null && (done.has(row.id) || row.hiddenReason !== null));
  return new Set(known.map(({ id }) => id));
}

export async function draftTestSetBoard(
  services: Services,
  stale: Board,
  testSetId: string,
  earlier?: Edition,
): Promise<BoardDraft> {
  const { db } = services;
  const rows = await readBoard(db, stale, testSetId);
  const edition = earlier ?? chooseEdition(rows);
  const done = doneIn(rows, edition.id);
  const chosen = chooseSubmissions(rows, earlier ? candidatesIn(rows, done) : done.union(scoredBefore(rows)));
  const chosenIds = chosen.map(({ submission }) => submission.id);
  const ofChosen = db
    .select()
    .from(jobs)
    .where(and(eq(jobs.editionId, edition.id), among(jobs.submissionId, chosenIds)));
  const [chosenJobs, extras] = await Promise.all([
    ofChosen,
    loadExtras(services, { set: rows.set, board: rows.board, edition, submissions: chosenIds }),
  ]);
  const jobBySubmission = new Map(chosenJobs.map((job) => [job.submissionId, job]));

  const entriesOf = (late: boolean): StoredEntry[] =>
    chosen.flatMap(({ submission, system, team, ...choice }) => {
      const { folder, summary } = jobBySubmission.get(submission.id) ?? {};
      if (choice.late !== late || !folder || !summary) return [];
      return {
        submission: submission.id,
        teamId: team.id,
        team: team.name,
        systemId: system.id,
        system: system.name,
        description: system.description,
        baseline: team.baseline,
        marked: markedSystem({ ...rows, condition: rows.board.condition, team }) === system.name,
        primary: false,
        arrivedAt: submission.arrivedAt,
        selectedAt: submission.selectedAt,
        ...withExtras({ submission: submission.id, folder, summary: withClearance(summary, submission) }, extras),
      };
    });

  const { holdout, label, signatures } = edition;
  const bases = rows.setVersions
    .filter(({ id }) => id === edition.versionId)
    .map(({ number }) => ({ testSet: rows.set.slug, version: number, holdout, label, signatures }));
  return {
    board: rows.board,
    draft: {
      bases,
      extraMetrics: storedMetricsOf(extras),
      absent: edition.absent,
      references: edition.referenceScores,
      entries: markPrimaries(entriesOf(false)),
      late: entriesOf(true),
      incomplete: [],
    },
    editionId: edition.id,
    newlyScored: rows.arrivals.filter(({ id, scoredAt }) => scoredAt === null && done.has(id)).map(({ id }) => id),
  };
}
