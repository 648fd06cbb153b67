import type { AstroGlobal } from "astro";
import { parseResponse } from "hono/client";
import type { TaskView } from "../../../../worker/api-types.ts";
import { askedDownload, tableDownloads } from "../../ui/downloads/download.ts";
import { takeLabels } from "../../ui/wording/metric-labels.ts";
import { taggingPage } from "../boards/page-cache.ts";
import { readView, selectionOf } from "../boards/view.ts";
import { type FindingsView, viewFindings } from "./view.ts";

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
