import { formatScore } from "../scores.ts";
import { table } from "../table.ts";
import type { Result } from "./score.ts";

const WIDTH_IN_A_PIPE = 120;

function block(results: Result[], ids: string[]): string {
  const rows = results.map(({ system, scores }) => [system, ...ids.map((id) => formatScore(scores[id]))]);
  return table([["system", ...ids], ...rows], ["left", ...ids.map(() => "right" as const)]);
}

/** A system on each row, in as many blocks of metrics as the terminal's width calls for, and then the signatures. */
export function systemsTable(results: Result[]): string {
  const [{ signatures }] = results;
  const fits = (ids: string[]): boolean =>
    block(results, ids).indexOf("\n") <= (process.stdout.columns || WIDTH_IN_A_PIPE);
  const groups: string[][] = [];
  for (const id of Object.keys(signatures)) {
    const last = groups.at(-1);
    if (last && fits([...last, id])) last.push(id);
    else groups.push([id]);
  }
  const blocks = groups.map((ids) => block(results, ids));
  return [...blocks, table([["metric", "signature"], ...Object.entries(signatures)])].join("\n\n");
}
