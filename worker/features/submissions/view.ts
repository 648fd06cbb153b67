import { flagsIn, joinWarnings } from "../../../core/flags/flags.ts";
import type { SubmissionView } from "../../../schema/api/submissions.ts";
import { inScope } from "../../../schema/tables/summary.ts";
import { clearedFlags, withClearance } from "../../model/flags.ts";
import {
  BEYOND_RANGE,
  seesOutputsOf,
  shownArrival,
  shownNames,
  shownResult,
  type Visibility,
  withholdsScores,
} from "../../model/policy.ts";
import { isLate, passedAt } from "../../model/schedule.ts";
import { type LoadedSubmission, statusOf } from "../../model/submissions.ts";
import type { LoadedTask } from "../../model/tasks.ts";
import { type Extras, pendingFor, withEstimates, withSignatures } from "../boards/extra-metrics.ts";

const OUR_FAULT =
  "Scoring failed on our side. It cost no quota: send the file again, or ask the organiser to retry it.";
const RESCORE_FAULT =
  "Re-scoring failed on our side, so it has no scores on the newest version. Ask the organiser to retry it.";

export function viewSubmission(
  task: LoadedTask,
  loaded: LoadedSubmission,
  visibility: Visibility,
  extras: Extras,
): SubmissionView {
  const { submission, system, team, board, set, edition, result, pending } = loaded;
  const status = statusOf(submission.scoredAt, pending?.status);
  const stored = status === "scored" ? result?.summary : undefined;
  const summary = stored && withEstimates(withClearance(stored, submission), extras, submission.id);
  const shown = summary ? shownResult(visibility, summary, team.id) : { scores: {}, intervals: {}, warnings: [] };
  const flags = flagsIn(shown.warnings);
  const withheld = withholdsScores(visibility, flags);
  const scored = summary && !withheld && !visibility.blind ? inScope(summary, visibility.scope).scores : {};
  const beyondRange = Object.keys(scored).filter((id) => !(id in shown.scores));
  const seesOutput = seesOutputsOf(visibility, team.id);
  const names = {
    teamId: team.id,
    team: team.name,
    baseline: team.baseline,
    systemId: system.id,
    system: system.name,
    description: system.description,
  };
  const isSetAside = submission.withdrawnAt !== null || submission.hiddenReason !== null;
  const slot = { task, set, condition: board.condition, team };
  const late = isLate(submission, slot);
  const isInsider = visibility.organiser || visibility.ownTeamId === team.id;
  const failure = status === "failed" ? OUR_FAULT : RESCORE_FAULT;
  return {
    id: submission.id,
    status,
    task: task.slug,
    testSet: set.slug,
    condition: board.condition,
    ...shownNames(visibility, names),
    arrivedAt: shownArrival(visibility, names, submission.arrivedAt),
    late,
    frozen: isInsider && !late && passedAt(Date.now(), slot) !== null,
    withdrawn: submission.withdrawnAt !== null,
    hiddenReason: submission.hiddenReason,
    flags,
    clearedFlags: isInsider ? clearedFlags(submission) : [],
    stuffingCleared: submission.stuffingCleared && isInsider,
    file: seesOutput ? { name: submission.fileName, sha256: submission.sha256 } : null,
    blind: visibility.blind,
    withheld,
    scope: edition?.referenceScores.live ? visibility.scope : "final",
    version: summary ? loaded.version : null,
    ...shown,
    pending: summary && !isSetAside && !withheld ? pendingFor(extras, submission.id) : [],
    externalMetrics: extras.map(({ description }) => description),
    signatures: withSignatures(edition?.signatures ?? {}, extras),
    absent: { ...edition?.absent, ...Object.fromEntries(beyondRange.map((id) => [id, BEYOND_RANGE])) },
    // A warning about the file can quote it, so it is only for those who may see the output.
    warnings: joinWarnings(seesOutput ? submission.warnings : [], shown.warnings),
    error: pending?.status !== "failed" ? null : visibility.organiser ? pending.error : failure,
  };
}
