/**
 * Decides what sending files would do, and changes nothing. A check reports the plan and `accept` carries it out, so
 * the two cannot disagree.
 */
import type { Warning } from "../../../core/base/refusal.ts";
import type { Allowance, CheckReport, UploadOutcome } from "../../../schema/api/submissions.ts";
import { loadLines } from "../../model/output-files.ts";
import { isLate, passedAt, type TeamOnBoard } from "../../model/schedule.ts";
import type { Services } from "../../model/services.ts";
import { ApiError } from "../../platform/errors.ts";
import {
  allowanceOf,
  countedArrivals,
  type QuotaUse,
  quotaRefusal,
  submissionsOf,
  type TeamSubmission,
} from "./quota.ts";
import type { Sender } from "./sender.ts";
import type { Upload } from "./uploads.ts";

/** What becomes of one upload. */
export interface Plan<Each extends Upload = Upload> {
  upload: Each;
  /** The submission that has this file already. */
  earlier?: TeamSubmission;
  /** This counts the system's submissions that have the same bytes, but were read in another encoding. */
  reading: number;
  outcome: UploadOutcome;
  /** This is set if the earlier submission becomes its system's last file again. */
  reinstates: boolean;
  late: boolean;
  /** What is left once all the files are in. */
  quota: Allowance;
  warnings: Warning[];
}

/** The quota is worked out last, since it depends on all the uploads together. */
type PartialPlan<Each extends Upload = Upload> = Omit<Plan<Each>, "quota">;

/** These are worded to be true both in a check and on a receipt. */
const NOTICES = {
  late: "A file that arrives after the close is late. It is scored, but never joins the ranking.",
  frozen: "This file was sent before. Since the close, sending it again does not reinstate it.",
  hidden: "The organiser has hidden this file, so its system is off the board for as long as this is its last file.",
};

export function slotOf({ task, team }: Sender, { set, board }: Upload): TeamOnBoard {
  return { task, team, set, condition: board.condition };
}

export function quotaUseOf({ task, team, arrivedAt }: Sender, sent: TeamSubmission[], boardId: string): QuotaUse {
  return { task, team, arrivals: countedArrivals(sent, boardId), now: arrivedAt };
}

/** Equal bytes are not enough for a repeat, since in another encoding they are another text. */
async function findSameText(
  services: Services,
  upload: Upload,
  sameBytes: TeamSubmission[],
): Promise<TeamSubmission | undefined> {
  if (sameBytes.length === 0) return undefined;
  const known = sameBytes.find(({ id }) => id === upload.id);
  if (known) return known;
  const { lines } = await upload.output();
  for (const submission of sameBytes) {
    const stored = await loadLines(services, submission);
    if (stored.every((line, index) => line === lines[index])) return submission;
  }
  return undefined;
}

/** Whether a submission is withdrawn or replaced. A late file never replaces one that came in time. */
function isSuperseded(earlier: TeamSubmission, onBoard: TeamSubmission[], slot: TeamOnBoard): boolean {
  const replaces = (other: TeamSubmission): boolean =>
    other.system === earlier.system &&
    other.withdrawnAt === null &&
    other.selectedAt > earlier.selectedAt &&
    isLate(other, slot) === isLate(earlier, slot);
  return earlier.withdrawnAt !== null || onBoard.some(replaces);
}

function outcomeOf(earlier: TeamSubmission | undefined, reinstates: boolean): UploadOutcome {
  if (!earlier) return "new";
  if (earlier.job === "failed") return "retried";
  return reinstates ? "reinstated" : "repeat";
}

async function planUpload<Each extends Upload>(
  services: Services,
  sender: Sender,
  upload: Each,
  sent: TeamSubmission[],
): Promise<PartialPlan<Each>> {
  const slot = slotOf(sender, upload);
  const onBoard = sent.filter(({ boardId }) => boardId === upload.board.id);
  const sameBytes = onBoard.filter(
    ({ system, sha256 }) => sha256 === upload.sha256 && system === (upload.system ?? system),
  );
  const earlier = await findSameText(services, upload, sameBytes);
  const arrivedAfter = passedAt(sender.arrivedAt, slot);
  const late = isLate(earlier ?? { arrivedAt: sender.arrivedAt, arrivedAfter }, slot);
  const superseded = earlier !== undefined && isSuperseded(earlier, onBoard, slot);
  // After the deadline, a file that arrived in time can no longer be reinstated.
  const frozen = superseded && arrivedAfter !== null && !late;
  const reinstates = superseded && !frozen;
  const notice = (code: keyof typeof NOTICES, applies: boolean): Warning[] =>
    applies ? [{ code, message: NOTICES[code] }] : [];
  return {
    ...{ upload, earlier, reinstates, late },
    reading: sameBytes.length,
    outcome: outcomeOf(earlier, reinstates),
    warnings: [
      ...upload.warnings,
      ...notice("late", late),
      ...notice("frozen", frozen),
      ...notice("hidden", Boolean(earlier?.hiddenReason)),
    ],
  };
}

/** Groups by board the uploads that use up quota: the new ones, and the retries of failed ones. */
function countedByBoard(plans: PartialPlan[]): Map<string, PartialPlan[]> {
  return Map.groupBy(
    plans.filter(({ earlier }) => !earlier?.counts),
    ({ upload }) => upload.board.id,
  );
}

/** A zip is accepted whole or not at all, so of its boards' refusals this throws the one that lasts longest. */
function requireRoom(sender: Sender, counted: Map<string, PartialPlan[]>, sent: TeamSubmission[]): void {
  const refusals = [...counted.values()].flatMap((onBoard) => {
    const { set, board } = onBoard[0].upload;
    const place = { testSet: set.slug, condition: board.condition };
    return quotaRefusal(quotaUseOf(sender, sent, board.id), onBoard.length, place) ?? [];
  });
  const waitOf = ({ extras }: ApiError): number => extras.retryAfterSeconds ?? Number.MAX_SAFE_INTEGER;
  const [longest] = refusals.sort((a, b) => waitOf(b) - waitOf(a));
  if (longest) throw longest;
}

/** Gives a plan for each upload, or refuses them all. */
export async function planUploads<Each extends Upload>(
  services: Services,
  sender: Sender,
  uploads: Each[],
): Promise<Plan<Each>[]> {
  const sent = await submissionsOf(services.db, sender.team);
  const plans: PartialPlan<Each>[] = [];
  for (const upload of uploads) plans.push(await planUpload(services, sender, upload, sent));
  const counted = countedByBoard(plans);
  if (!sender.unlimited) requireRoom(sender, counted, sent);
  return plans.map((plan) => {
    const { id } = plan.upload.board;
    const use = quotaUseOf(sender, sent, id);
    const added = (counted.get(id) ?? []).map(({ earlier }) => earlier?.arrivedAt ?? sender.arrivedAt);
    return { ...plan, quota: allowanceOf({ ...use, arrivals: [...use.arrivals, ...added] }) };
  });
}

/** The report of a check, without the file's format and its terms. */
type PlanReport = Omit<CheckReport, "format" | "terms">;

export function reportOf({ team }: Sender, { upload, earlier, outcome, late, quota, warnings }: Plan): PlanReport {
  return {
    segments: upload.set.segments,
    condition: upload.board.condition,
    system: upload.system ?? earlier?.system ?? null,
    baseline: team.baseline,
    ...{ outcome, late, quota, warnings },
  };
}

/**
 * A check need not name its condition, so `choices` has the file once for each that it may be meant for. The report is
 * for the first that would take it in time, and warns of those that would not. It is refused only if all would refuse
 * it.
 */
export async function checkChoices(services: Services, sender: Sender, choices: Upload[]): Promise<PlanReport> {
  const plans: Plan[] = [];
  const refusals: ApiError[] = [];
  for (const choice of choices) {
    try {
      plans.push(...(await planUploads(services, sender, [choice])));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      refusals.push(error);
    }
  }
  const plan = plans.find(({ late }) => !late) ?? plans.at(0);
  if (!plan) throw refusals[0];
  const lateOnes = plan.late ? [] : plans.filter(({ late }) => late);
  const others: Warning[] = [
    ...refusals.map(({ message }) => `Another condition would refuse it. ${message}`),
    ...lateOnes.map(({ upload }) => `Under "${upload.board.condition}" it would be late.`),
  ].map((message) => ({ code: "other_condition", message }));
  return { ...reportOf(sender, plan), warnings: [...plan.warnings, ...others] };
}
