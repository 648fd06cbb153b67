// How scores read in a terminal, whether they were computed here or by a server.
import type { Warning } from "../core/refusal.ts";
import { table } from "./table.ts";
import { note } from "./terminal.ts";

export interface Scored {
  scores: Record<string, number>;
  signatures: Record<string, string>;
}

export function formatScore(score: number | undefined): string {
  return score?.toFixed(2) ?? "–";
}

/** One system, with a metric on each row. */
export function scoreTable({ scores, signatures }: Scored): string {
  const rows = Object.entries(signatures).map(([id, signature]) => [id, formatScore(scores[id]), signature]);
  return table([["metric", "score", "signature"], ...rows], ["left", "right"]);
}

export function noteWarnings(warnings: Warning[], about?: string): void {
  for (const { message } of warnings) note(`warning: ${about === undefined ? "" : `${about}: `}${message}`);
}

/** One reason often covers many metrics, and is then given once. */
export function noteAbsent(absent: Record<string, string>): void {
  for (const [reason, metrics] of Map.groupBy(Object.keys(absent), (id) => absent[id])) {
    note(`absent: ${metrics.join(", ")}\n  ${reason}`);
  }
}
