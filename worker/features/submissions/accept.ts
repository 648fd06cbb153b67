/**
 * Carries out the plans for some uploads, all or none. The files go to R2 first, then one batch writes their rows and
 * jobs, and only then is there a receipt. Where a concurrent upload took the last place or sent the same file, a
 * constraint fails that batch. So after any failure we plan again: it may now be a repeat, or over quota, or, since D1
 * can report a failure for a write that it made, stored already.
 */

import { and, eq, type SQL, sql } from "drizzle-orm";
import { toTime } from "../../../schema/api/instant.ts";
import type { Receipt } from "../../../schema/api/submissions.ts";
import { boards } from "../../../schema/tables/boards.ts";
import { submissions } from "../../../schema/tables/submissions.ts";
import { systems } from "../../../schema/tables/tasks.ts";
import { raiseRevisions } from "../../model/boards.ts";
import { addMissingJobs, retryFailedJobs, takeDueJobs } from "../../model/jobs.ts";
import { reserveOutputFolders, type StoredFile, storeOutput } from "../../model/output-files.ts";
import { passedAt } from "../../model/schedule.ts";
import type { Services } from "../../model/services.ts";
import { statusOf } from "../../model/submissions.ts";
import { enqueue, type JobMessage } from "../../platform/bindings.ts";
import { among, type Database, type Statement } from "../../platform/database.ts";
import { bestEffort } from "../../platform/errors.ts";
import { newId } from "../../platform/ids.ts";
import { refreshBoards } from "../boards/refresh.ts";
import { type Plan, planUploads, quotaUseOf, slotOf } from "./plan.ts";
import { allowanceOf, hasRoom, submissionsOf, type TeamSubmission } from "./quota.ts";
import type { Sender } from "./sender.ts";
import type { NamedUpload } from "./uploads.ts";

const ATTEMPTS = 3;

/** The SQL condition under which the quota allows one more file on a board. */
const roomFor = (db: Database, { task, team, arrivedAt, unlimited }: Sender, boardId: string): SQL =>
  unlimited ? sql`true` : hasRoom(db, task, team, boardId, arrivedAt);

/**
 * A failed submission stops counting against the quota, so its retry needs room. One whose re-score failed still
 * counts.
 */
function retryStatements(db: Database, sender: Sender, plans: Plan[]): Statement[] {
  return plans
    .flatMap(({ earlier }) => (earlier?.job === "failed" ? earlier : []))
    .map(({ id, boardId, counts }) => retryFailedJobs(db, [id], counts ? undefined : roomFor(db, sender, boardId)));
}

function insertStatements(
  db: Database,
  sender: Sender,
  upload: NamedUpload,
  { folder, fingerprint, reading }: StoredFile & { reading: number },
): Statement[] {
  const { team, arrivedAt } = sender;
  const { id, board, system, sha256, fileName, warnings } = upload;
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
      ...{ sha256, reading, fileName, folder, fingerprint, warnings, arrivedAt },
      selectedAt: arrivedAt,
      arrivedAfter: passedAt(arrivedAt, slotOf(sender, upload)),
    }),
  ];
}

function reinstateStatements(db: Database, sender: Sender, plans: Plan[]): Statement[] {
  const reinstated = plans.flatMap(({ earlier, reinstates }) => (earlier && reinstates ? earlier : []));
  if (reinstated.length === 0) return [];
  const ids = reinstated.map(({ id }) => id);
  const boardIds = reinstated.map(({ boardId }) => boardId);
  return [
    db.update(submissions).set({ selectedAt: sender.arrivedAt, withdrawnAt: null }).where(among(submissions.id, ids)),
    raiseRevisions(db, among(boards.id, boardIds)),
  ];
}

/** Writes the rows, takes the due jobs and reads back the team's submissions, all in one call to D1, since the sender waits. */
async function commit(
  services: Services,
  sender: Sender,
  plans: Plan<NamedUpload>[],
  files: Map<NamedUpload, StoredFile>,
): Promise<TeamSubmission[]> {
  const { db } = services;
  const statements = retryStatements(db, sender, plans);
  const fresh: NamedUpload[] = [];
  for (const { upload, earlier, reading } of plans) {
    const file = files.get(upload);
    if (earlier || !file) continue;
    statements.push(...insertStatements(db, sender, upload, { ...file, reading }));
    fresh.push(upload);
  }
  if (fresh.length) {
    const ids = fresh.map(({ id }) => id);
    statements.push(addMissingJobs(db, among(submissions.id, ids)), ...sender.log(fresh));
  }
  statements.push(...reinstateStatements(db, sender, plans), ...takeDueJobs(db), submissionsOf(db, sender.team));
  const [first, ...rest] = statements;
  const replies = await db.batch([first, ...rest]);
  const messages: JobMessage[] = replies.at(-2);
  await bestEffort("to send jobs to the queue", enqueue(services, messages));
  return replies.at(-1);
}

/** `folder` is where this request stored the file, if it did. */
function receiptOf(
  sender: Sender,
  plan: Plan<NamedUpload>,
  folder: string | undefined,
  sent: TeamSubmission[],
): Receipt {
  const { upload } = plan;
  const stored = sent.find(({ id }) => id === (plan.earlier ?? upload).id);
  if (!stored) throw new Error("A submission is missing right after it was stored.");
  // After a write that only seemed to fail, the next plan calls this upload a repeat. Its folder shows that it is new.
  const isNew = stored.folder === folder;
  return {
    id: stored.id,
    status: statusOf(stored.scoredAt, stored.job),
    repeat: !isNew,
    outcome: isNew ? "new" : plan.outcome,
    testSet: upload.set.slug,
    condition: upload.board.condition,
    team: sender.team.name,
    system: upload.system,
    sha256: upload.sha256,
    arrivedAt: toTime(stored.arrivedAt),
    late: plan.late,
    baseline: sender.team.baseline,
    quota: allowanceOf(quotaUseOf(sender, sent, upload.board.id)),
    warnings: plan.warnings,
  };
}

interface Accepted {
  receipts: Receipt[];
  /** These are all the team's submissions, with the new ones. */
  sent: TeamSubmission[];
}

export async function accept(services: Services, sender: Sender, uploads: NamedUpload[]): Promise<Accepted> {
  // A file is written to R2 once, however many attempts its row takes.
  const files = new Map<NamedUpload, StoredFile>();
  async function storeNewFiles(plans: Plan<NamedUpload>[]): Promise<void> {
    const lacking = plans.filter(({ upload, earlier }) => !earlier && !files.has(upload));
    const folders = await reserveOutputFolders(services, lacking.length);
    for (const [index, { upload }] of lacking.entries()) {
      files.set(upload, await storeOutput(services, folders[index], await upload.output()));
    }
  }
  for (let attempt = 1; ; attempt++) {
    const plans = await planUploads(services, sender, uploads);
    try {
      await storeNewFiles(plans);
      const sent = await commit(services, sender, plans, files);
      if (plans.some(({ reinstates }) => reinstates))
        await bestEffort("to rebuild boards", refreshBoards(services, sender.task.id));
      return { receipts: plans.map((plan) => receiptOf(sender, plan, files.get(plan.upload)?.folder, sent)), sent };
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
    }
  }
}
