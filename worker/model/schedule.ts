/** What a task's dates mean for a condition, a team and an upload. */
import { toTime } from "../../schema/api/instant.ts";
import type { Submission } from "../../schema/tables/submissions.ts";
import type { Task, Team } from "../../schema/tables/tasks.ts";
import type { TestSetRow } from "../../schema/tables/test-sets.ts";
import { ApiError } from "../platform/errors.ts";
import type { LoadedTask } from "./tasks.ts";

export type Dates = Pick<Task, "opensAt" | "closesAt" | "conditions">;

/** These decide which deadline holds for an upload. */
export interface TeamOnBoard {
  task: Dates;
  set: TestSetRow;
  condition: string;
  team: Team;
}

export function hasOpened(task: Dates): boolean {
  return Date.now() >= (task.opensAt ?? 0);
}

function isPastDeadline(task: LoadedTask): boolean {
  return task.closesAt !== null && Date.now() > Math.max(task.closesAt, task.lastExtension ?? 0);
}

/** A task is closed once its deadline and every extension have passed, or once all its test sets are released. */
export function hasClosed(task: LoadedTask): boolean {
  return task.allReleased || isPastDeadline(task);
}

export function isClosed(task: LoadedTask, set: TestSetRow): boolean {
  return !set.development && (set.releasedAt !== null || isPastDeadline(task));
}

export function openingOf(task: Dates, condition: string): number {
  return task.conditions.find(({ name }) => name === condition)?.opensAt ?? task.opensAt ?? 0;
}

export function requireOpened(task: Dates, conditions: string[]): void {
  const opening = Math.min(...conditions.map((condition) => openingOf(task, condition)));
  if (Date.now() < opening) throw new ApiError(403, "not_open", `This opens at ${toTime(opening)}.`);
}

/** Times are compared to the minute, since "23:59" and the end of that day are meant as one deadline. */
function endsWithTask(task: Dates, closesAt: number | null): boolean {
  const minuteOf = (time: number): number => Math.floor(time / 60_000);
  return closesAt === null || (task.closesAt !== null && minuteOf(closesAt) === minuteOf(task.closesAt));
}

/** Gives the conditions' dates once the task's deadline has moved. Those that ended with the task still do. */
export function withDeadline(task: Dates, closesAt: number | null): Dates["conditions"] {
  return task.conditions.map((own) =>
    own.closesAt !== null && endsWithTask(task, own.closesAt) ? { ...own, closesAt } : own,
  );
}

/**
 * An extension moves the task's deadline. A condition that ends earlier keeps its date, because
 * by then the next condition's terms may be out.
 */
export function deadlineOf(task: Dates, team: Team, condition?: string): number {
  const general = task.closesAt ?? Number.POSITIVE_INFINITY;
  const own = task.conditions.find(({ name }) => name === condition)?.closesAt ?? null;
  const extension = team.extension ?? 0;
  return extension > general && endsWithTask(task, own) ? extension : (own ?? general);
}

/** Gives what has passed at this time, if anything. From then on uploads are late, and a team's entries are frozen. */
export function passedAt(time: number, { task, set, condition, team }: TeamOnBoard): Submission["arrivedAfter"] {
  if (set.development || team.baseline) return null;
  if (set.releasedAt !== null) return "release";
  return time > deadlineOf(task, team, condition) ? "deadline" : null;
}

/** A later extension pardons an upload, but moving a deadline forward never makes one late. */
export function isLate(
  upload: Pick<Submission, "arrivedAt" | "arrivedAfter">,
  { task, condition, team }: TeamOnBoard,
): boolean {
  if (upload.arrivedAfter === "deadline") return upload.arrivedAt > deadlineOf(task, team, condition);
  return upload.arrivedAfter === "release";
}

export function requireOrderedDates(task: Dates): void {
  for (const { name, ...own } of [{ name: null, opensAt: null, closesAt: null }, ...task.conditions]) {
    const dates = [task.opensAt, own.opensAt, own.closesAt, task.closesAt].filter((date) => date !== null);
    if (dates.every((date, index) => index === 0 || dates[index - 1] <= date)) continue;
    const rule =
      name === null
        ? "The task must open before it closes."
        : `"${name}" must open before it closes, within the task's dates.`;
    throw new ApiError(422, "dates_out_of_order", rule);
  }
}
