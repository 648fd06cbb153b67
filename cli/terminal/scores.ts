// How scores read in a terminal, whether they were computed here or by a server.

import type { Warning } from "../../core/base/refusal.ts";
import { scoreDecimals } from "../../core/reports/numbers.ts";
import { table } from "./table.ts";
import { note } from "./terminal.ts";

export interface Scored {
  scores: Record<string, number>;
  signatures: Record<string, string>;
  intervals?: Record<string, [low: number, high: number]>;
}

export function formatScore(score: number | undefined, decimals = 2): string {
  return score?.toFixed(decimals) ?? "–";
}

export const INTERVAL_HEADING = "95% interval";

export function formatInterval(interval: [low: number, high: number] | undefined, decimals?: number): string {
  return interval ? `[${interval.map((bound) => formatScore(bound, decimals)).join(", ")}]` : "–";
}

/** One system, with a metric on each row. */
export function scoreTable({ scores, signatures, intervals }: Scored): string {
  const headings = intervals ? ["score", INTERVAL_HEADING] : ["score"];
  const rows = Object.entries(signatures).map(([id, signature]) => {
    const decimals = scoreDecimals(id, [scores[id]]);
    return [
      id,
      formatScore(scores[id], decimals),
      ...(intervals ? [formatInterval(intervals[id], decimals)] : []),
      signature,
    ];
  });
  return table([["metric", ...headings, "signature"], ...rows], ["left", ...headings.map(() => "right" as const)]);
}

export function noteWarnings(warnings: Warning[], about?: string): void {
  for (const { message } of warnings) note(`warning: ${about === undefined ? "" : `${about}: `}${message}`);
}

/** One reason often covers many metrics, and is then given once. */
export function describeAbsent(absent: Record<string, string>): string[] {
  const byReason = Map.groupBy(Object.keys(absent), (id) => absent[id]);
  return [...byReason].map(([reason, metrics]) => `${metrics.join(", ")}\n  ${reason}`);
}

export function noteAbsent(absent: Record<string, string>): void {
  for (const text of describeAbsent(absent)) note(`absent: ${text}`);
}
