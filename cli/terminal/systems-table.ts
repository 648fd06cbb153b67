import { ALPHA } from "../../core/statistics/significance.ts";
import { formatInterval, formatScore, INTERVAL_HEADING, type Scored } from "./scores.ts";
import { table } from "./table.ts";

const WIDTH_IN_A_PIPE = 120;

export interface ScoredSystem extends Scored {
  system: string;
  /** Of the paired test against the first system. */
  pValues?: Record<string, number>;
}

function formatPValue(p: number | undefined): string {
  if (p === undefined) return "– ";
  return `${p.toFixed(4)}${p < ALPHA ? "*" : " "}`;
}

function cells({ scores, intervals, pValues }: ScoredSystem, id: string): string[] {
  const score = formatScore(scores[id]);
  return intervals ? [score, formatInterval(intervals[id]), formatPValue(pValues?.[id])] : [score];
}

function block(systems: ScoredSystem[], ids: string[]): string {
  const headings = ids.flatMap((id) => (systems[0].intervals ? [id, INTERVAL_HEADING, "p "] : id));
  const rows = systems.map((each) => [each.system, ...ids.flatMap((id) => cells(each, id))]);
  return table([["system", ...headings], ...rows], ["left", ...headings.map(() => "right" as const)]);
}

/** A system on each row, in as many blocks of metrics as the terminal's width calls for. */
function scoreBlocks(systems: ScoredSystem[]): string {
  const fits = (ids: string[]): boolean =>
    block(systems, ids).indexOf("\n") < (process.stdout.columns || WIDTH_IN_A_PIPE);
  const groups: string[][] = [];
  for (const id of Object.keys(systems[0].signatures)) {
    const last = groups.at(-1);
    if (last && fits([...last, id])) last.push(id);
    else groups.push([id]);
  }
  return groups.map((ids) => block(systems, ids)).join("\n\n");
}

/** The scores of systems on one test set, and then the signatures. */
export function systemsTable(systems: ScoredSystem[]): string {
  const [{ system, signatures, pValues }] = systems;
  const key = `p is of a paired bootstrap test against ${system}, and * marks p < ${ALPHA}.`;
  const signatureTable = table([["metric", "signature"], ...Object.entries(signatures)]);
  return [scoreBlocks(systems), ...(pValues ? [key] : []), signatureTable].join("\n\n");
}
