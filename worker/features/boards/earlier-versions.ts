/**
 * The scores of earlier versions. Their results are kept but their snapshots are not, so such a board is drafted
 * when it is asked for. It has no pairwise tests, which for 500 systems are too much work for anybody's read.
 */

import { and, eq } from "drizzle-orm";
import type { Leaderboard } from "../../../schema/api/boards.ts";
import type { Board } from "../../../schema/tables/boards.ts";
import { jobs } from "../../../schema/tables/submissions.ts";
import { type Edition, editions, type TestSetRow, versions } from "../../../schema/tables/test-sets.ts";
import { denied, seesEdition } from "../../model/policy.ts";
import type { ApiContext } from "../../model/router.ts";
import type { Services } from "../../model/services.ts";
import type { LoadedSubmission } from "../../model/submissions.ts";
import { Cache } from "../../platform/cache.ts";
import type { Database } from "../../platform/database.ts";
import { notFound } from "../../platform/errors.ts";
import type { BoardView } from "./board-view.ts";
import { draftTestSetBoard } from "./draft-test-set.ts";
import { viewLeaderboard } from "./ranking.ts";
import { bytesOfSnapshot } from "./snapshot.ts";

const cache = new Cache(bytesOfSnapshot);

export interface ScoredVersion {
  version: number;
  createdAt: number;
  /** This is the last edition that the version was scored in. */
  edition: Edition;
}

/** Lists the versions, oldest first, up to the one that the board shows. A later one is not completely scored yet. */
export async function versionsOf(db: Database, set: TestSetRow, board: Board): Promise<ScoredVersion[]> {
  const rows = await db
    .select({ version: versions.number, createdAt: versions.createdAt, edition: editions })
    .from(editions)
    .innerJoin(versions, eq(versions.id, editions.versionId))
    .where(eq(editions.testSetId, set.id))
    .orderBy(editions.number);
  const shown = rows.findIndex(({ edition }) => edition.id === board.editionId);
  const upToShown = shown < 0 ? rows : rows.slice(0, shown + 1);
  return [...new Map(upToShown.map((row) => [row.version, row])).values()];
}

/** Gives nothing if the version is the one that the board shows, or if none is asked for. */
export async function earlierEdition(
  { var: { services, actor, task } }: ApiContext,
  { set, board }: { set: TestSetRow; board: Board },
  version: number | undefined,
): Promise<Edition | undefined> {
  if (version === undefined) return undefined;
  const scored = await versionsOf(services.db, set, board);
  const found = scored.find((row) => row.version === version);
  if (!found) {
    throw notFound(`version ${version} with scores here; choose from ${scored.map((row) => row.version).join(", ")}`);
  }
  if (found === scored.at(-1)) return undefined;
  if (!seesEdition(actor, task, set, found.edition)) {
    throw denied(actor, "That version's scores include segments that are now held out until the close.");
  }
  return found.edition;
}

export async function viewEarlierBoard(
  services: Services,
  { board, edition }: { board: Board; edition: Edition },
  boardView: BoardView,
  metric: string | undefined,
): Promise<Leaderboard> {
  const key = [board.id, board.revision, edition.id].join();
  const snapshot = await cache.getOrLoad(key, async () => ({
    ...(await draftTestSetBoard(services, board, edition.testSetId, edition)).draft,
    differences: { final: {} },
  }));
  const view = viewLeaderboard({ ...boardView, snapshot }, metric);
  return { ...view, entries: view.entries.map((entry) => ({ ...entry, rankRange: null })) };
}

/** Gives the submission that the path names, with its result on a version. */
export async function submissionAt(c: ApiContext, version: number | undefined): Promise<LoadedSubmission> {
  const { services, submission: loaded } = c.var;
  const edition = await earlierEdition(c, loaded, version);
  if (!edition || version === undefined) return loaded;
  const result = await services.db
    .select()
    .from(jobs)
    .where(and(eq(jobs.submissionId, loaded.submission.id), eq(jobs.editionId, edition.id), eq(jobs.status, "done")))
    .get();
  if (!result) throw notFound(`score of this submission on version ${version}`);
  return { ...loaded, edition, version, result };
}
