import type { AstroGlobal } from "astro";
import { parseResponse } from "hono/client";
import type { TaskView } from "../../../../worker/api-types.ts";
import { askedDownload, tableDownloads } from "../../ui/downloads/download.ts";
import { takeLabels } from "../../ui/wording/metric-labels.ts";
import { pageTag } from "../boards/page-cache.ts";
import { readView, selectionOf } from "../boards/view.ts";
import { type FindingsView, viewFindings } from "./view.ts";

/** Gives a 304 or a download for the page to return, if that is what was asked for. Otherwise it sets the page's ETag. */
export async function loadFindings(
  page: AstroGlobal,
  task: TaskView,
  track?: string,
): Promise<FindingsView | Response> {
  const { url, locals } = page;
  const { systems, scope } = selectionOf(readView(url.pathname, url.searchParams).query);
  const tag = await pageTag(page, task);
  const answer = await locals.api.tasks[":task"].findings.$get(
    { param: { task: task.slug }, query: { track, systems, scope } },
    { headers: tag.conditions },
  );
  const headers = tag.headers(answer);
  if (answer.status === 304) return new Response(null, { status: 304, headers });

  const findings = await parseResponse(answer);
  const view = viewFindings({ id: "findings", source: task.title }, findings, url.searchParams, takeLabels(page, task));
  const download = await askedDownload(url, findings.blind ? [] : tableDownloads(view.table));
  if (download) return download;
  for (const [name, value] of Object.entries(headers)) page.response.headers.set(name, value);
  return view;
}
