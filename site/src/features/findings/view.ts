/** Loads a track's findings, reads a reader's choices from the page's address, and makes the table. */
import type { AstroGlobal } from "astro";
import { parseResponse } from "hono/client";
import { Refusal } from "../../../../core/base/refusal.ts";
import {
  type AskedFindings,
  chooseFindings,
  type FindingsChoice,
  type FindingsTable,
  findingsTable,
} from "../../../../core/reports/findings.ts";
import type { LabelOf } from "../../../../core/reports/labels.ts";
import type { Findings, TaskView } from "../../../../worker/api-types.ts";
import { refuseAsInvalid } from "../../client/problem.ts";
import { askedDownload, tableDownloads } from "../../ui/downloads/download.ts";
import { takeLabels } from "../../ui/wording/metric-labels.ts";
import { taggingPage } from "../boards/page-cache.ts";
import { readView, selectionOf } from "../boards/view.ts";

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

/** Gives a download for the page to return, if that is what was asked for. */
export async function loadFindings(
  page: AstroGlobal,
  task: TaskView,
  track?: string,
): Promise<FindingsView | Response> {
  const { url, locals } = page;
  const { systems, scope } = selectionOf(readView(url.pathname, url.searchParams).query);
  const asked = { param: { task: task.slug }, query: { track, systems, scope } };
  const findings = await parseResponse(locals.api.tasks[":task"].findings.$get(asked, await taggingPage(page, task)));
  const view = viewFindings({ id: "findings", source: task.title }, findings, url.searchParams, takeLabels(page, task));
  const download = await askedDownload(url, findings.blind ? [] : tableDownloads(view.table));
  return download ?? view;
}
