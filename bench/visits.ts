import { setTimeout as sleep } from "node:timers/promises";

export interface Visit {
  /** Until the last byte. */
  ms: number;
  /** 0 where no answer came. */
  status: number;
  etag?: string;
}

export async function visit(url: string, headers?: Record<string, string>): Promise<Visit> {
  const start = performance.now();
  try {
    const response = await fetch(url, { headers });
    await response.arrayBuffer();
    return { ms: performance.now() - start, status: response.status, etag: response.headers.get("ETag") ?? undefined };
  } catch {
    return { ms: performance.now() - start, status: 0 };
  }
}

export async function visitInTurn(url: string, times: number, headers?: Record<string, string>): Promise<Visit[]> {
  const visits: Visit[] = [];
  while (visits.length < times) visits.push(await visit(url, headers));
  return visits;
}

/** Keeps its pace whether or not answers come. Waiting for each would count a long stall as one slow visit. */
export async function visitUntil(end: AbortSignal, url: string, everyMs: number): Promise<Visit[]> {
  const visits: Promise<Visit>[] = [];
  while (!end.aborted) {
    visits.push(visit(url));
    await sleep(everyMs);
  }
  return Promise.all(visits);
}
