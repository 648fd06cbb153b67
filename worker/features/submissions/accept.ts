/**
 * Carries out the plan for some files, all or none. The files go to R2 first, then one batch writes their rows and jobs,
 * and only then is there a receipt. Where a concurrent upload took the last place or sent the same file, a
 * constraint fails that batch. So after any failure we plan again: it may now be a repeat, or over quota,
 * or, since D1 can report a failure for a write that it made, stored already.
 */
import { and, eq, type SQL, sql } from "drizzle-orm";
import { toTime } from "../../../schema/api/instant.ts";
import type { Receipt } from "../../../schema/api/submissions.ts";
import { boards } from "../../../schema/tables/boards.ts";
import { submissions } from "../../../schema/tables/submissions.ts";
import { systems } from "../../../schema/tables/tasks.ts";
import { raiseRevisions } from "../../model/boards.ts";
import { addMissingJobs, retryFailedJobs, sendDueJobs } from "../../model/jobs.ts";
import { storeOutput } from "../../model/output-files.ts";
import { passedAt } from "../../model/schedule.ts";
import type { Services } from "../../model/services.ts";
import { statusOf } from "../../model/submissions.ts";
import { among, type Database, type Statement } from "../../platform/database.ts";
import { bestEffort } from "../../platform/errors.ts";
import { newId } from "../../platform/ids.ts";
import { refreshBoards } from "../boards/refresh.ts";
import type { NamedDelivery } from "./delivery.ts";
import { type Holding, holdingsOf } from "./holdings.ts";
import { accountOf, planFor, type Step, slotOf } from "./plan.ts";
import { allowanceOf, hasRoom } from "./quota.ts";
import type { Sender } from "./sender.ts";

const ATTEMPTS = 3;

/** A file, and its folder in R2 once an attempt has stored it. */
interface Parcel {
  delivery: NamedDelivery;
  folder?: string;
}

/** What the quota asks of a file that is to count. */
const roomFor = (db: Database, { task, team, arrivedAt, unlimited }: Sender, boardId: string): SQL =>
  unlimited ? sql`true` : hasRoom(db, task, team, boardId, arrivedAt);

/** A failure gave its place in the quota back, so its retry needs one again. A failed re-score gave none back. */
function retryStatements(db: Database, sender: Sender, steps: Step[]): Statement[] {
  return steps
    .flatMap(({ earlier }) => (earlier?.job === "failed" ? earlier : []))
    .map(({ id, boardId, counts }) => retryFailedJobs(db, [id], counts ? undefined : roomFor(db, sender, boardId)));
}

function insertStatements(
  db: Database,
  sender: Sender,
  delivery: NamedDelivery,
  { folder, reading }: { folder: string; reading: number },
): Statement[] {
  const { team, arrivedAt } = sender;
  const { id, board, system, sha256, fileName, warnings } = delivery;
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
      ...{ sha256, reading, fileName, folder, warnings, arrivedAt },
      selectedAt: arrivedAt,
      arrivedAfter: passedAt(arrivedAt, slotOf(sender, delivery)),
    }),
  ];
}

function reinstateStatements(db: Database, sender: Sender, steps: Step[]): Statement[] {
  const reinstated = steps.flatMap(({ earlier, reinstates }) => (earlier && reinstates ? earlier : []));
  if (reinstated.length === 0) return [];
  const ids = reinstated.map(({ id }) => id);
  const boardIds = reinstated.map(({ boardId }) => boardId);
  return [
    db.update(submissions).set({ selectedAt: sender.arrivedAt, withdrawnAt: null }).where(among(submissions.id, ids)),
    raiseRevisions(db, among(boards.id, boardIds)),
  ];
}

async function commit(services: Services, sender: Sender, parcels: Parcel[], steps: Step[]): Promise<void> {
  const { db } = services;
  const statements = retryStatements(db, sender, steps);
  const fresh: NamedDelivery[] = [];
  for (const [index, parcel] of parcels.entries()) {
    const { earlier, reading } = steps[index];
    if (earlier) continue;
    parcel.folder ??= await storeOutput(services, await parcel.delivery.output());
    statements.push(...insertStatements(db, sender, parcel.delivery, { folder: parcel.folder, reading }));
    fresh.push(parcel.delivery);
  }
  if (fresh.length) {
    const ids = fresh.map(({ id }) => id);
    statements.push(addMissingJobs(db, among(submissions.id, ids)), ...sender.log(fresh));
  }
  const [first, ...rest] = [...statements, ...reinstateStatements(db, sender, steps)];
  if (first) await db.batch([first, ...rest]);
}

function receiptOf(sender: Sender, { delivery, folder }: Parcel, step: Step, held: Holding[]): Receipt {
  const stored = held.find(({ id }) => id === (step.earlier ?? delivery).id);
  if (!stored) throw new Error("A submission is missing right after it was stored.");
  // A plan that follows a write which only seemed to fail takes this very upload for an earlier one.
  const isNew = stored.folder === folder;
  return {
    id: stored.id,
    status: statusOf(stored.scoredAt, stored.job),
    repeat: !isNew,
    outcome: isNew ? "new" : step.outcome,
    testSet: delivery.set.slug,
    condition: delivery.board.condition,
    team: sender.team.name,
    system: delivery.system,
    sha256: delivery.sha256,
    arrivedAt: toTime(stored.arrivedAt),
    late: step.late,
    baseline: sender.team.baseline,
    quota: allowanceOf(accountOf(sender, held, delivery.board.id)),
    warnings: step.warnings,
  };
}

export async function accept(services: Services, sender: Sender, deliveries: NamedDelivery[]): Promise<Receipt[]> {
  const parcels: Parcel[] = deliveries.map((delivery) => ({ delivery }));
  for (let attempt = 1; ; attempt++) {
    const steps = await planFor(services, sender, deliveries);
    try {
      await commit(services, sender, parcels, steps);
      if (steps.some(({ reinstates }) => reinstates))
        await bestEffort("to rebuild boards", refreshBoards(services, sender.task.id));
      const held = await holdingsOf(services.db, sender.team);
      await sendDueJobs(services);
      return parcels.map((parcel, index) => receiptOf(sender, parcel, steps[index], held));
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
    }
  }
}
