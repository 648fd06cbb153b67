/**
 * Takes checked files in, all or none. The files go to R2 first, then one batch writes their rows and jobs,
 * and only then is there a receipt. Where a concurrent upload took the last place or sent the same file, a
 * constraint fails that batch. So after any failure we look again: it may now be a repeat, or over quota,
 * or, since D1 can report a failure for a write that it made, stored already.
 */
import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Warning } from "../../core/refusal.ts";
import { toTime } from "../../schema/api/instant.ts";
import type { Receipt } from "../../schema/api/submissions.ts";
import { type Board, boards } from "../../schema/tables/boards.ts";
import { submissions } from "../../schema/tables/submissions.ts";
import { systems, type Team } from "../../schema/tables/tasks.ts";
import { raiseRevisions, refreshBoards } from "../boards/refresh.ts";
import { bestEffort } from "../faults.ts";
import { addMissingJobs, retryFailedJobs, sendDueJobs } from "../scoring/jobs.ts";
import type { Services } from "../services.ts";
import { among, type Database, type Statement } from "../storage/database.ts";
import { newId } from "../storage/ids.ts";
import type { LoadedTask } from "../tasks/lookup.ts";
import { isLate, passedAt, type Slot } from "../tasks/schedule.ts";
import type { Delivery } from "./delivery.ts";
import { countedArrivals, type Holding, holdingsOf } from "./holdings.ts";
import { statusOf } from "./lookup.ts";
import { storeOutput } from "./outputs.ts";
import { type Account, allowanceOf, hasRoom, requireQuota } from "./quota.ts";

const ATTEMPTS = 3;

export interface Sender {
  task: LoadedTask;
  team: Team;
  arrivedAt: number;
  /** An organiser is held to no quota, though the files count as the team's. */
  unlimited: boolean;
  /** For the batch that stores new files. */
  log(stored: Delivery[]): Statement[];
}

type Parcel = Delivery & { id: string; folder?: string };

const slotOf = ({ task, team }: Sender, { set, board }: Delivery): Slot => ({
  task,
  team,
  set,
  condition: board.condition,
});

const accountOf = ({ task, team, arrivedAt }: Sender, held: Holding[], board: Board): Account => ({
  task,
  team,
  arrivals: countedArrivals(held, board.id),
  now: arrivedAt,
});

const sameSystem = (held: Holding[], { board, system }: Delivery): Holding[] =>
  held.filter((holding) => holding.boardId === board.id && holding.system === system);

const findHeld = (held: Holding[], delivery: Delivery): Holding | undefined =>
  sameSystem(held, delivery).find(({ sha256 }) => sha256 === delivery.sha256);

/** Whether this file was sent before, but is not the one that its system's entry shows. */
function isSuperseded(held: Holding[], delivery: Delivery, repeat: Holding): boolean {
  const isLater = (other: Holding): boolean => other.withdrawnAt === null && other.selectedAt > repeat.selectedAt;
  return repeat.withdrawnAt !== null || sameSystem(held, delivery).some(isLater);
}

/** What the quota asks of a file that is to count. */
const roomFor = (db: Database, { task, team, arrivedAt, unlimited }: Sender, boardId: string): SQL =>
  unlimited ? sql`true` : hasRoom(db, task, team, boardId, arrivedAt);

/** A failure gave its place in the quota back, so its retry needs one again. A failed re-score gave none back. */
function retryStatements(db: Database, sender: Sender, repeats: Holding[]): Statement[] {
  return repeats
    .filter(({ job }) => job === "failed")
    .map(({ id, boardId, counts }) => retryFailedJobs(db, [id], counts ? undefined : roomFor(db, sender, boardId)));
}

function insertStatements(db: Database, sender: Sender, parcel: Parcel, folder: string): Statement[] {
  const { team, arrivedAt } = sender;
  const { id, board, system, sha256, fileName, warnings } = parcel;
  const systemId = db
    .select({ id: systems.id })
    .from(systems)
    .where(and(eq(systems.teamId, team.id), eq(systems.name, system)));
  return [
    db.insert(systems).values({ id: newId(), teamId: team.id, name: system }).onConflictDoNothing(),
    db.insert(submissions).values({
      // Over quota the id is null, which fails the whole batch.
      id: sql`case when ${roomFor(db, sender, board.id)} then ${id} end`,
      boardId: board.id,
      systemId: sql`(${systemId})`,
      ...{ sha256, fileName, folder, warnings, arrivedAt },
      selectedAt: arrivedAt,
      arrivedAfter: passedAt(arrivedAt, slotOf(sender, parcel)),
    }),
  ];
}

/** Says whether an earlier file was reinstated. */
async function commit(services: Services, sender: Sender, parcels: Parcel[], held: Holding[]): Promise<boolean> {
  const { db } = services;
  const fresh = parcels.filter((parcel) => !findHeld(held, parcel));
  const statements: Statement[] = [];
  for (const parcel of fresh) {
    parcel.folder ??= await storeOutput(services, await parcel.output());
    statements.push(...insertStatements(db, sender, parcel, parcel.folder));
  }
  if (fresh.length) {
    statements.push(
      addMissingJobs(
        db,
        among(
          submissions.id,
          fresh.map(({ id }) => id),
        ),
      ),
      ...sender.log(fresh),
    );
  }
  const repeats = parcels.flatMap((parcel) => findHeld(held, parcel) ?? []);
  const reinstated = parcels.flatMap((parcel) => {
    const repeat = findHeld(held, parcel);
    return repeat && isSuperseded(held, parcel, repeat) && !isFrozen(sender, parcel, repeat) ? repeat : [];
  });
  if (reinstated.length) {
    statements.push(
      db
        .update(submissions)
        .set({ selectedAt: sender.arrivedAt, withdrawnAt: null })
        .where(
          among(
            submissions.id,
            reinstated.map(({ id }) => id),
          ),
        ),
      raiseRevisions(
        db,
        among(
          boards.id,
          reinstated.map(({ boardId }) => boardId),
        ),
      ),
    );
  }
  const [first, ...rest] = [...retryStatements(db, sender, repeats), ...statements];
  if (first) await db.batch([first, ...rest]);
  return reinstated.length > 0;
}

/** After the deadline, what arrived in time stays as it stood. */
function isFrozen(sender: Sender, delivery: Delivery, repeat: Holding): boolean {
  const slot = slotOf(sender, delivery);
  return passedAt(sender.arrivedAt, slot) !== null && !isLate(repeat, slot);
}

function requireRoom(sender: Sender, parcels: Parcel[], held: Holding[]): void {
  const costly = parcels.filter((parcel) => !findHeld(held, parcel)?.counts);
  for (const group of Map.groupBy(costly, ({ board }) => board.id).values()) {
    const [{ set, board }] = group;
    requireQuota(accountOf(sender, held, board), group.length, { testSet: set.slug, condition: board.condition });
  }
}

const LATE: Warning = {
  code: "late",
  message: "This arrived after the close. It is scored, but never joins the ranking.",
};
const FROZEN: Warning = {
  code: "frozen",
  message: "This file was sent before. Since the close, sending it again does not reinstate it.",
};

function receiptOf(sender: Sender, parcel: Parcel, held: Holding[]): Receipt {
  const stored = findHeld(held, parcel);
  if (!stored) throw new Error("A submission is missing right after it was stored.");
  const late = isLate(stored, slotOf(sender, parcel));
  const frozen = isSuperseded(held, parcel, stored) && isFrozen(sender, parcel, stored);
  return {
    id: stored.id,
    status: statusOf(stored.scoredAt, stored.job),
    repeat: stored.id !== parcel.id,
    testSet: parcel.set.slug,
    condition: parcel.board.condition,
    team: sender.team.name,
    system: parcel.system,
    sha256: parcel.sha256,
    arrivedAt: toTime(stored.arrivedAt),
    late,
    baseline: sender.team.baseline,
    quota: allowanceOf(accountOf(sender, held, parcel.board)),
    warnings: [...parcel.warnings, ...(late ? [LATE] : []), ...(frozen ? [FROZEN] : [])],
  };
}

export async function accept(services: Services, sender: Sender, deliveries: Delivery[]): Promise<Receipt[]> {
  const parcels: Parcel[] = deliveries.map((delivery) => ({ ...delivery, id: newId() }));
  for (let attempt = 1; ; attempt++) {
    const before = await holdingsOf(services.db, sender.team);
    if (!sender.unlimited) requireRoom(sender, parcels, before);
    try {
      if (await commit(services, sender, parcels, before))
        await bestEffort("to rebuild boards", refreshBoards(services, sender.task.id));
      const after = await holdingsOf(services.db, sender.team);
      await sendDueJobs(services);
      return parcels.map((parcel) => receiptOf(sender, parcel, after));
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
    }
  }
}
