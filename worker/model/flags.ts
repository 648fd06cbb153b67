/**
 * The organiser's clearances. A clearance names its flags, so that one which a later re-score raises is not waved
 * through unseen. It lasts through re-scores, since the file stays the same.
 */
import { and, or, type SQL, sql } from "drizzle-orm";
import type { Warning } from "../../core/base/refusal.ts";
import { FLAGS, type Flag, flagsIn } from "../../core/flags/flags.ts";
import { type Submission, submissions } from "../../schema/tables/submissions.ts";
import { mapScopes, type Scoped, type Summary } from "../../schema/tables/summary.ts";

/** The flag that the column `stuffingCleared` stands for. Release 0.1 had no other. */
const STUFFING: Flag = "term_stuffing";

export type Clearance = Pick<Submission, "stuffingCleared" | "othersCleared">;

/** Select these columns for a `Clearance`. */
export const CLEARANCE = { stuffingCleared: submissions.stuffingCleared, othersCleared: submissions.othersCleared };

export function clearedFlags({ stuffingCleared, othersCleared }: Clearance): Flag[] {
  return FLAGS.filter((flag) => (flag === STUFFING ? stuffingCleared : othersCleared.includes(flag)));
}

export function clearanceOf(flags: readonly Flag[]): Clearance {
  return {
    stuffingCleared: flags.includes(STUFFING),
    othersCleared: FLAGS.filter((flag) => flag !== STUFFING && flags.includes(flag)),
  };
}

/** Gives the flags among a result's warnings that are not cleared. */
export function standingFlags(warnings: readonly Warning[], clearance: Clearance): Flag[] {
  const cleared = clearedFlags(clearance);
  return flagsIn(warnings).filter((flag) => !cleared.includes(flag));
}

/** Drops the flags that the organiser has cleared. */
export function withClearance(summary: Scoped<Summary>, clearance: Clearance): Scoped<Summary> {
  const cleared: string[] = clearedFlags(clearance);
  if (cleared.length === 0) return summary;
  return mapScopes(summary, (scoped) => ({
    ...scoped,
    warnings: scoped.warnings.filter(({ code }) => !cleared.includes(code)),
  }));
}

function isCleared(flag: Flag): SQL {
  return flag === STUFFING
    ? sql`${submissions.stuffingCleared}`
    : sql`instr(${submissions.othersCleared}, ${JSON.stringify(flag)})`;
}

export const hasClearance = or(...FLAGS.map(isCleared));

/** States `standingFlags` in SQL, where `warnings` is their JSON. */
export function hasStandingFlag(warnings: SQL): SQL | undefined {
  return or(...FLAGS.map((flag) => and(sql`instr(${warnings}, ${JSON.stringify(flag)})`, sql`not ${isCleared(flag)}`)));
}
