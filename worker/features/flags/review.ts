/**
 * Lists what an organiser should look at in a task. It reads rows and snapshots, and no output: the flags are in each
 * job's summary, and a file's fingerprint is stored when the file is.
 */
import { and, eq, isNull, sql } from "drizzle-orm";
import type { Warning } from "../../../core/base/refusal.ts";
import { findAlike, fingerprintOf } from "../../../core/flags/fingerprint.ts";
import type { Entry } from "../../../schema/api/boards.ts";
import type { FlagReview, ReviewedOutput } from "../../../schema/api/flags.ts";
import { boards } from "../../../schema/tables/boards.ts";
import { jobs, submissions } from "../../../schema/tables/submissions.ts";
import { systems, teams } from "../../../schema/tables/tasks.ts";
import { CLEARANCE, standingFlags } from "../../model/flags.ts";
import { loadLines } from "../../model/output-files.ts";
import { visibilityOf } from "../../model/policy.ts";
import type { ApiContext } from "../../model/router.ts";
import type { Services } from "../../model/services.ts";
import type { LoadedTask } from "../../model/tasks.ts";
import { type LoadedTestSet, testSetsOf } from "../../model/test-sets.ts";
import { among } from "../../platform/database.ts";
import { driveRead } from "../../platform/pacing.ts";
import { loadBoardView } from "../boards/board-view.ts";
import { viewLeaderboard } from "../boards/ranking.ts";
import { finishOverdueBoards } from "../boards/refresh.ts";

const LEADERS = 3;

/** One call reads at most this much of the files that have no fingerprint, which is about 300 subrequests. */
const MOST_READ = { files: 200, characters: 30_000_000 };

/** Gives fingerprints to some of the files that release 0.1 stored. */
async function addFingerprints(services: Services, task: LoadedTask): Promise<void> {
  const { db } = services;
  const lacking = await db
    .select({ id: submissions.id, folder: submissions.folder })
    .from(submissions)
    .innerJoin(boards, eq(boards.id, submissions.boardId))
    .where(and(eq(boards.taskId, task.id), isNull(submissions.fingerprint)))
    .limit(MOST_READ.files);
  if (lacking.length === 0) return;
  const added: Record<string, string> = {};
  let characters = 0;
  for (const submission of lacking) {
    if (characters > MOST_READ.characters) break;
    const lines = await loadLines(services, submission);
    characters += lines.reduce((sum, { length }) => sum + length, 0);
    added[submission.id] = await driveRead(fingerprintOf(lines));
  }
  await db
    .update(submissions)
    .set({ fingerprint: sql`json_extract(${JSON.stringify(added)}, '$."' || ${submissions.id} || '"')` })
    .where(among(submissions.id, Object.keys(added)));
}

/** What a test set's boards show, by submission. */
interface Standings {
  entries: Map<string, Entry>;
  late: Set<string>;
  leaders: string[];
}

/** The boards are read with the held-out segments, since those decide who wins. */
async function standingsOn({ var: { services, actor, task } }: ApiContext, set: LoadedTestSet): Promise<Standings> {
  const visibility = visibilityOf(actor, task, [set], "final");
  const standings: Standings = { entries: new Map(), late: new Set(), leaders: [] };
  for (const board of set.boards) {
    const { entries, late } = viewLeaderboard(await loadBoardView(services, task, board, visibility, "all"));
    for (const entry of entries) standings.entries.set(entry.submission, entry);
    for (const { submission } of late) standings.late.add(submission);
    const ranked = entries.filter(({ rank }) => rank !== null);
    const leaders = new Set([...ranked.slice(0, 1), ...ranked.filter(({ primary }) => primary).slice(0, LEADERS)]);
    standings.leaders.push(...Array.from(leaders, ({ submission }) => submission));
  }
  return standings;
}

interface Reviewed {
  output: ReviewedOutput;
  fingerprint: string | null;
}

function submissionsIn({ db }: Services, task: LoadedTask) {
  const { id, fingerprint, withdrawnAt, hiddenReason } = submissions;
  return db
    .select({
      ...{ id, fingerprint, withdrawnAt, hiddenReason, ...CLEARANCE },
      team: teams.name,
      system: systems.name,
      testSetId: boards.testSetId,
      condition: boards.condition,
      warnings: sql`coalesce(json_extract(${jobs.summary}, '$.final.warnings'), '[]')`.mapWith(
        (json: string): Warning[] => JSON.parse(json),
      ),
    })
    .from(submissions)
    .innerJoin(boards, eq(boards.id, submissions.boardId))
    .innerJoin(systems, eq(systems.id, submissions.systemId))
    .innerJoin(teams, eq(teams.id, systems.teamId))
    .leftJoin(jobs, and(eq(jobs.submissionId, submissions.id), eq(jobs.editionId, boards.editionId)))
    .where(eq(boards.taskId, task.id))
    .orderBy(submissions.arrivedAt, sql`${submissions}.rowid`);
}

type Row = Awaited<ReturnType<typeof submissionsIn>>[number];

function outputsTo(set: LoadedTestSet, rows: Row[], { entries, late }: Standings): Reviewed[] {
  const placeOf = (row: Row): ReviewedOutput["place"] => {
    if (row.hiddenReason !== null) return "hidden";
    if (row.withdrawnAt !== null) return "withdrawn";
    return entries.has(row.id) ? "entry" : late.has(row.id) ? "late" : "off_board";
  };
  return rows.map((row) => ({
    fingerprint: row.fingerprint,
    output: {
      submission: row.id,
      team: row.team,
      system: row.system,
      testSet: set.slug,
      condition: row.condition,
      place: placeOf(row),
      rank: entries.get(row.id)?.rank ?? null,
      flags: standingFlags(row.warnings, row),
    },
  }));
}

/** A team may well send much the same to one board again, so a group counts only if it spans conditions or teams. */
async function alikeAmong(reviewed: Reviewed[]): Promise<FlagReview["alike"]> {
  const comparable = reviewed.flatMap(({ output, fingerprint }) => (fingerprint ? { output, fingerprint } : []));
  return (await driveRead(findAlike(comparable)))
    .map(({ identical, outputs }) => ({ identical, outputs: outputs.map(({ output }) => output) }))
    .filter(({ outputs: [first, ...others] }) =>
      others.some(({ team, condition }) => team !== first.team || condition !== first.condition),
    );
}

function bestRankIn({ outputs }: FlagReview["alike"][number]): number {
  return outputs.reduce((best, { rank }) => Math.min(best, rank ?? best), Number.MAX_SAFE_INTEGER);
}

export async function reviewTask(c: ApiContext): Promise<FlagReview> {
  const { services, task } = c.var;
  await Promise.all([finishOverdueBoards(services, task.id), addFingerprints(services, task)]);
  const [sets, rows] = await Promise.all([testSetsOf(services.db, task), submissionsIn(services, task)]);
  const rowsBySet = Map.groupBy(rows, ({ testSetId }) => testSetId);
  const review: FlagReview = { flagged: [], leaders: [], alike: [], uncompared: 0 };
  for (const set of sets) {
    const standings = await standingsOn(c, set);
    const reviewed = outputsTo(set, rowsBySet.get(set.id) ?? [], standings);
    const outputs = new Map(reviewed.map(({ output }) => [output.submission, output]));
    review.flagged.push(...outputs.values().filter(({ flags }) => flags.length > 0));
    review.leaders.push(...standings.leaders.flatMap((id) => outputs.get(id) ?? []));
    review.alike.push(...(await alikeAmong(reviewed)));
    review.uncompared += reviewed.filter(({ fingerprint }) => fingerprint === null).length;
  }
  review.flagged.sort((a, b) => Number(b.place === "entry") - Number(a.place === "entry"));
  review.alike.sort((a, b) => bestRankIn(a) - bestRankIn(b) || Number(b.identical) - Number(a.identical));
  return review;
}
