/** Who may do what, and who sees what. Every route asks here, and no answer is stored. */

import type { MiddlewareHandler } from "hono";
import { type Flag, flagsIn } from "../../core/flags/flags.ts";
import { toTime } from "../../schema/api/instant.ts";
import type { Submission } from "../../schema/tables/submissions.ts";
import {
  type ByMetric,
  inScope,
  mapMetrics,
  type Scope,
  type Scoped,
  type Summary,
} from "../../schema/tables/summary.ts";
import type { Team } from "../../schema/tables/tasks.ts";
import type { Edition, TestSetRow } from "../../schema/tables/test-sets.ts";
import { ApiError } from "../platform/errors.ts";
import type { Actor, ExternalScorer } from "./actors.ts";
import { holdoutShare } from "./holdout.ts";
import type { ApiEnv } from "./router.ts";
import { hasClosed, isClosed, requireOpened } from "./schedule.ts";
import type { LoadedTask } from "./tasks.ts";

export function isOrganiser(actor: Actor, task: LoadedTask): boolean {
  return actor.role === "organiser" && (actor.taskId === null || actor.taskId === task.id);
}

export function teamOf(actor: Actor, task: LoadedTask): Team | undefined {
  return actor.role === "team" && actor.taskId === task.id ? actor.team : undefined;
}

export function isPublic(set: TestSetRow): boolean {
  return set.development || set.releasedAt !== null;
}

/** Secrecy belongs to the task. It holds on every board until the task closes, or one board would give another away. */
export function secrecyOf(task: LoadedTask): Pick<Visibility, "blind" | "pseudonyms"> {
  const open = !hasClosed(task);
  return { blind: open && task.blind, pseudonyms: open && task.pseudonyms };
}

export function denied(actor: Actor, rule: string): ApiError {
  return actor.role === "visitor"
    ? new ApiError(401, "token_needed", `${rule} Sign in, or send a token as "Authorization: Bearer".`)
    : new ApiError(403, "forbidden", rule);
}

function guard(check: (variables: ApiEnv["Variables"]) => void): MiddlewareHandler<ApiEnv> {
  return async (c, next) => {
    check(c.var);
    await next();
  };
}

function requireParticipant(actor: Actor, task: LoadedTask): void {
  if (isOrganiser(actor, task)) return;
  const team = teamOf(actor, task);
  if (!team) throw denied(actor, "This is for the task's teams.");
  if (team.status === "pending") throw new ApiError(403, "team_pending", "The organiser has yet to approve this team.");
  if (team.status === "rejected") throw new ApiError(403, "team_rejected", "The organiser has turned this team down.");
}

export const forAdministrator = guard(({ actor }) => {
  if (actor.role !== "organiser" || actor.taskId !== null)
    throw denied(actor, "This is for the installation's organiser.");
});

export const forOrganisers = guard(({ actor, task }) => {
  if (!isOrganiser(actor, task)) throw denied(actor, "This is for the task's organisers.");
});

/** Admits approved teams, and organisers. */
export const forParticipants = guard(({ actor, task }) => requireParticipant(actor, task));

export function requireScorer(actor: Actor): ExternalScorer {
  if (actor.role === "scorer") return actor;
  throw denied(actor, "This is for an external scorer, with the token that declaring its metric gave.");
}

export const forScorers = guard(({ actor }) => requireScorer(actor));

/** Hidden data is references, annotations, the holdout, and any result by segment, document or term. */
function requireHiddenData(actor: Actor, task: LoadedTask, set: TestSetRow): void {
  if (!isOrganiser(actor, task) && !isPublic(set))
    throw denied(actor, "This stays hidden until the test set is released.");
}

export const forHiddenData = guard(({ actor, task, set }) => requireHiddenData(actor, task, set));

const UNTIL_CLOSE = "In a task with pseudonyms or blind scores, this stays hidden until the task closes.";

/** Guards results by term or by segment for a whole board. They quote outputs, and they add up to the scores. */
export const forAnalysis = guard(({ actor, task, set }) => {
  requireHiddenData(actor, task, set);
  if (!visibilityOf(actor, task, [set]).outputs) throw denied(actor, UNTIL_CLOSE);
});

/** Guards such results for one submission, which its own team may read unless scores are blind. */
export const forAnalysisOfSubmission = guard(({ actor, task, submission: { set, team } }) => {
  requireHiddenData(actor, task, set);
  const visibility = visibilityOf(actor, task, [set]);
  if (visibility.blind || !seesOutputsOf(visibility, team.id)) throw denied(actor, UNTIL_CLOSE);
});

export function requireOwnerOrOrganiser(actor: Actor, task: LoadedTask, teamId: string | undefined): void {
  if (isOrganiser(actor, task) || (teamId !== undefined && teamOf(actor, task)?.id === teamId)) return;
  throw denied(actor, "This is for the team itself and the task's organisers.");
}

/** The source opens with the first of `conditions`; pass one alone to ask for its hand-out, or to submit to it. */
export function requireSource(actor: Actor, task: LoadedTask, set: TestSetRow, conditions: string[]): void {
  if (isOrganiser(actor, task) || isPublic(set)) return;
  requireParticipant(actor, task);
  requireOpened(task, conditions);
}

/** Whether `requireSource` lets the caller have this condition's source, and so its files. */
export function seesSource(actor: Actor, task: LoadedTask, set: TestSetRow, condition: string): boolean {
  try {
    requireSource(actor, task, set, [condition]);
    return true;
  } catch (error) {
    if (error instanceof ApiError) return false;
    throw error;
  }
}

/** What one caller may see of the results. */
export interface Visibility {
  organiser: boolean;
  ownTeamId: string | undefined;
  /** The caller gets every number, at full precision. Otherwise numbers have two decimals, and some are withheld. */
  precise: boolean;
  /**
   * The caller may read every team's output. An output's text or file name can tell who made it, and anyone with the
   * references can score it.
   */
  outputs: boolean;
  scope: Scope;
  blind: boolean;
  pseudonyms: boolean;
}

function isRunning(task: LoadedTask, set: TestSetRow): boolean {
  return !set.development && !isClosed(task, set);
}

/** An earlier edition that held out less has live scores on segments that are now held out. */
export function seesEdition(actor: Actor, task: LoadedTask, set: TestSetRow, edition: Edition): boolean {
  return isOrganiser(actor, task) || !isRunning(task, set) || edition.holdout >= holdoutShare(task);
}

/** Results that draw on several test sets are as hidden as the most hidden of them. */
export function visibilityOf(actor: Actor, task: LoadedTask, sets: readonly TestSetRow[], scope?: Scope): Visibility {
  const organiser = isOrganiser(actor, task);
  const running = sets.some((set) => isRunning(task, set));
  if (running && !organiser && scope === "final") throw denied(actor, "The final scores stay hidden until the close.");
  const { blind, pseudonyms } = organiser ? { blind: false, pseudonyms: false } : secrecyOf(task);
  const precise = organiser || sets.every(isPublic);
  return {
    organiser,
    ownTeamId: teamOf(actor, task)?.id,
    precise,
    outputs: precise && !blind && !pseudonyms,
    scope: scope ?? (running ? "live" : "final"),
    blind,
    pseudonyms,
  };
}

/** A hidden or withdrawn submission exists only for its team and the organisers. */
export function seesSubmission(
  visibility: Visibility,
  { submission, team }: { submission: Submission; team: Team },
): boolean {
  const listed = submission.hiddenReason === null && submission.withdrawnAt === null && team.status === "approved";
  return listed || visibility.organiser || visibility.ownTeamId === team.id;
}

export function seesOutputsOf(visibility: Visibility, teamId: string): boolean {
  return visibility.outputs || visibility.ownTeamId === teamId;
}

export function shownNumber(visibility: Visibility, value: number): number {
  return visibility.precise ? value : Number(value.toFixed(2));
}

/** A p-value is rounded up, so that it never claims more than the test found. */
export function shownPValue(visibility: Visibility, p: number): number {
  return visibility.precise ? p : Math.ceil(p * 100) / 100;
}

export function shownScores(visibility: Visibility, scores: ByMetric<number>): ByMetric<number> {
  return visibility.blind ? {} : mapMetrics(scores, (score) => shownNumber(visibility, score));
}

/** An output with one of these flags is no attempt at the task, so its scores could only serve to probe the test set. */
const WITHHOLDING: readonly Flag[] = ["not_a_translation", "wrong_language"];

export function withholdsScores(visibility: Visibility, flags: readonly Flag[]): boolean {
  return !visibility.precise && flags.some((flag) => WITHHOLDING.includes(flag));
}

/**
 * Padding can give TER, or an external metric, any number of digits, and those can spell out the holdout. So no number
 * of a hidden test set is shown beyond the range that the other metrics have.
 */
const LARGEST_SHOWN = 100;

export const BEYOND_RANGE = `A score beyond ±${LARGEST_SHOWN} is for the organisers alone until the test set is released.`;

const isInRange = (value: number): boolean => Math.abs(value) <= LARGEST_SHOWN;

/**
 * Rounding is most of the work of reading a board. A rounded summary lives as long as its snapshot stays in the cache,
 * and is counted in that snapshot's size.
 */
const rounded = new WeakMap<Summary, Summary>();

function roundSummary(visibility: Visibility, { scores, intervals, warnings }: Summary): Summary {
  const shown: Summary = { scores: {}, intervals: {}, warnings };
  if (withholdsScores(visibility, flagsIn(warnings))) return shown;
  for (const [id, exact] of Object.entries(scores)) {
    const score = shownNumber(visibility, exact);
    if (!isInRange(score)) continue;
    shown.scores[id] = score;
    if (!(id in intervals)) continue;
    const [low, high] = intervals[id].map((bound) => shownNumber(visibility, bound));
    if (isInRange(low) && isInRange(high)) shown.intervals[id] = [low, high];
  }
  return shown;
}

/** Whatever is derived from scores, such as a rank, a gain or a p-value, must be given only for those shown here. */
export function shownSummary(visibility: Visibility, summary: Scoped<Summary>): Summary {
  const scoped = inScope(summary, visibility.scope);
  if (visibility.blind) return { scores: {}, intervals: {}, warnings: [] };
  if (visibility.precise) return scoped;
  const shown = rounded.get(scoped) ?? roundSummary(visibility, scoped);
  rounded.set(scoped, shown);
  return shown;
}

/** Even while scores are blind, a team learns that it was flagged, since that would cost it its rank. */
export function shownResult(visibility: Visibility, summary: Scoped<Summary>, teamId: string): Summary {
  const shown = shownSummary(visibility, summary);
  if (!visibility.blind || teamId !== visibility.ownTeamId) return shown;
  return { ...shown, warnings: inScope(summary, visibility.scope).warnings };
}

export interface EntryNames {
  teamId: string;
  team: string;
  systemId: string;
  system: string;
  description: string;
  baseline: boolean;
}

function isDisguised(visibility: Visibility, { baseline, teamId }: EntryNames): boolean {
  return visibility.pseudonyms && !baseline && teamId !== visibility.ownTeamId;
}

/** A pseudonym hides the time too, which could be matched with what its team did under its name in another task. */
export function shownArrival(visibility: Visibility, named: EntryNames, arrivedAt: number): string | null {
  return isDisguised(visibility, named) ? null : toTime(arrivedAt);
}

/** Ids are random and shown to no other team, so a part of one makes a pseudonym that stays the same. */
export function shownNames(
  visibility: Visibility,
  named: EntryNames,
): Pick<EntryNames, "team" | "system" | "description"> {
  if (!isDisguised(visibility, named)) {
    return { team: named.team, system: named.system, description: named.description };
  }
  const tag = (id: string): string => id.slice(0, 6).toUpperCase();
  return { team: `Team ${tag(named.teamId)}`, system: `System ${tag(named.systemId)}`, description: "" };
}
