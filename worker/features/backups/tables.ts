import { getTableName } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { boards, publications } from "../../../schema/tables/boards.ts";
import { externalJobs, externalMetrics } from "../../../schema/tables/external-metrics.ts";
import { campaigns, judgements, raters } from "../../../schema/tables/human-evaluation.ts";
import { jobs, submissions } from "../../../schema/tables/submissions.ts";
import { logEntries, organisers, systems, tasks, teams, tokens } from "../../../schema/tables/tasks.ts";
import { candidates, termBanks } from "../../../schema/tables/term-banks.ts";
import { editions, testSets, versions } from "../../../schema/tables/test-sets.ts";
import { notFound } from "../../platform/http/problems.ts";

/** These grow with every upload, so they are read in pages. */
export const LARGE_TABLES: SQLiteTable[] = [logEntries, submissions, jobs, externalJobs, candidates, judgements];

/** Each comes after those that it refers to. */
export const TABLES: SQLiteTable[] = [
  tasks,
  teams,
  systems,
  organisers,
  tokens,
  testSets,
  versions,
  editions,
  boards,
  publications,
  termBanks,
  externalMetrics,
  campaigns,
  raters,
  ...LARGE_TABLES,
];

export function tableNamed(name: string): SQLiteTable {
  const table = TABLES.find((candidate) => getTableName(candidate) === name);
  if (!table) throw notFound(`table "${name}"`);
  return table;
}
