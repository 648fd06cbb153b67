/** Reads a reader's choices from the address of a page that has a table of findings, and makes that table. */
import { Refusal } from "../../../../core/base/refusal.ts";
import {
  type AskedFindings,
  chooseFindings,
  type FindingsChoice,
  type FindingsTable,
  findingsTable,
} from "../../../../core/reports/findings.ts";
import type { LabelOf } from "../../../../core/reports/labels.ts";
import type { Findings } from "../../../../worker/api-types.ts";
import { refuseAsInvalid } from "../../client/problem.ts";

/** A first view has no more columns of scores than a laptop's screen holds. */
const FIRST_VIEW = 18;

/** These choices are not about the table's columns, and its links and its form pass them on. */
const KEPT = ["systems", "scope", "columns"];

export interface FindingsView {
  findings: Findings;
  choice: FindingsChoice;
  /** The reader picked conditions or metrics, so a phone scrolls sideways to show every column. */
  chosen: boolean;
  table: FindingsTable;
  kept: Record<string, string | undefined>;
  /** Gives the address of the same table with some choices changed. */
  link(changes: AskedFindings & { systems?: string }): string;
}

function readAsked(search: URLSearchParams): AskedFindings {
  return {
    conditions: search.getAll("conditions").filter(Boolean),
    metrics: search.getAll("metrics").filter(Boolean),
    condition: search.get("condition") || undefined,
    metric: search.get("metric") || undefined,
  };
}

function choose(findings: Findings, asked: AskedFindings, labelOf: LabelOf): FindingsChoice {
  try {
    return chooseFindings(findings, asked, labelOf, FIRST_VIEW);
  } catch (error) {
    if (error instanceof Refusal) refuseAsInvalid(error.message);
    throw error;
  }
}

/** `id` names the table's downloads and its place on the page, and `source` names the task in its caption. */
export function viewFindings(
  { id, source }: { id: string; source: string },
  findings: Findings,
  search: URLSearchParams,
  labelOf: LabelOf,
): FindingsView {
  const asked = readAsked(search);
  const choice = choose(findings, asked, labelOf);
  const kept = {
    track: findings.track?.slug,
    ...Object.fromEntries(KEPT.map((name) => [name, search.get(name) || undefined])),
  };
  return {
    findings,
    choice,
    chosen: Boolean(asked.conditions?.length || asked.metrics?.length),
    table: findingsTable(id, source, findings, choice, labelOf),
    kept,
    link(changes) {
      const pairs = Object.entries({ ...kept, ...asked, ...changes }).flatMap(([name, values]) =>
        [values].flat().flatMap((value) => (value ? [[name, value]] : [])),
      );
      return `?${new URLSearchParams(pairs)}#${id}`;
    },
  };
}
