/** How scores read in a terminal, whether they were computed here or by a server. */

import type { Warning } from "../../core/base/refusal.ts";
import { count } from "../../core/base/wording.ts";
import { worthTelling } from "../../core/metrics/absence.ts";
import {
  type ComparedSystem,
  printedByDefault,
  type SystemScores,
  scoresTable,
  systemsTable,
} from "../../core/reports/scores.ts";
import { listedFormsNote } from "../../core/reports/word-forms.ts";
import { ALPHA } from "../../core/statistics/significance.ts";
import type { MetricOptions } from "./options.ts";
import { table, terminalTable } from "./table.ts";
import { note } from "./terminal.ts";

export function formatScore(score: number | undefined, decimals = 2): string {
  return score?.toFixed(decimals) ?? "–";
}

/** Gives the metrics to print, of those that have a signature. The official one is always among them. */
export function metricsToPrint(
  { signatures }: SystemScores,
  { metrics, all }: MetricOptions,
  official?: string,
): string[] {
  const scored = Object.keys(signatures);
  if (metrics) return scored.filter((id) => id === official || metrics.includes(id));
  return all ? scored : printedByDefault(scored, official);
}

/** `how` says how to get the metrics that were not printed. */
export function noteOtherMetrics({ signatures }: SystemScores, printed: string[], how: string): void {
  const others = Object.keys(signatures).length - printed.length;
  if (others > 0) note(`note: ${how} ${count(others, "more metric")}.`);
}

/** Shows one system, with a metric on each row. */
export function scoreTable(system: SystemScores, metrics = Object.keys(system.signatures)): string {
  return terminalTable(scoresTable(system, metrics));
}

const WIDTH_IN_A_PIPE = 120;

/** Splits the metrics over as many tables as the terminal's width calls for. */
export function scoreTables(systems: ComparedSystem[], metrics: string[]): string[] {
  const render = (ids: string[]): string => terminalTable(systemsTable(systems, ids));
  const fits = (ids: string[]): boolean => render(ids).indexOf("\n") < (process.stdout.columns || WIDTH_IN_A_PIPE);
  const groups: string[][] = [];
  for (const id of metrics) {
    const last = groups.at(-1);
    if (last && fits([...last, id])) last.push(id);
    else groups.push([id]);
  }
  return groups.map(render);
}

/** Gives the scores of systems on one test set, and then the signatures. */
export function describeSystems(systems: ComparedSystem[], metrics: string[]): string {
  const [{ system, signatures, pValues }] = systems;
  const key = `p is of a paired bootstrap test against ${system}, and * marks p < ${ALPHA}.`;
  const signatureTable = table([["metric", "signature"], ...metrics.map((id) => [id, signatures[id]])]);
  return [...scoreTables(systems, metrics), ...(pValues ? [key] : []), signatureTable].join("\n\n");
}

export function noteWarnings(warnings: Warning[], about?: string): void {
  for (const { message } of warnings) note(`warning: ${about === undefined ? "" : `${about}: `}${message}`);
}

/** One reason often covers many metrics, and is then given once. */
export function describeAbsent(absent: Record<string, string>, wereAskedFor = false): string[] {
  const byReason = Map.groupBy(Object.keys(wereAskedFor ? absent : worthTelling(absent)), (id) => absent[id]);
  return [...byReason].map(([reason, metrics]) => `${metrics.join(", ")}\n  ${reason}`);
}

export function noteListedForms(signatures: Record<string, string>): void {
  const text = listedFormsNote(signatures);
  if (text) note(`note: ${text}`);
}

export function noteAbsent(absent: Record<string, string>, wereAskedFor = false): void {
  for (const text of describeAbsent(absent, wereAskedFor)) note(`absent: ${text}`);
}
