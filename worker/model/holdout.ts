/** The share of a test set that the live scores leave out until the task closes. */

import type { Scoped } from "../../schema/tables/summary.ts";
import type { Task } from "../../schema/tables/tasks.ts";
import type { TestSetRow } from "../../schema/tables/test-sets.ts";

const DEFAULT_SHARE = 0.3;
/** Whole documents are held out if there are this many. With fewer, one would move the share by over a tenth. */
const MIN_DOCUMENTS = 10;

export function holdoutShare(task: Task): number {
  return task.holdout ?? (task.closesAt === null ? 0 : DEFAULT_SHARE);
}

export function holdoutOf(task: Task, set: Pick<TestSetRow, "development">): number {
  return set.development ? 0 : holdoutShare(task);
}

/** The lots are a cipher's key stream, which is fixed by the seed and unpredictable without it. */
async function drawLots(seed: string, count: number): Promise<Uint32Array> {
  const secret = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(seed));
  const key = await crypto.subtle.importKey("raw", secret, "AES-CTR", false, ["encrypt"]);
  const cipher = { name: "AES-CTR", counter: new Uint8Array(16), length: 64 };
  return new Uint32Array(await crypto.subtle.encrypt(cipher, key, new Uint8Array(4 * count)));
}

/**
 * Gives the indices of the held-out segments. A larger share holds out everything that a smaller one does, and at least
 * one document or segment stays live. Stored scores depend on this draw, so it must never change.
 */
export async function drawHoldout(
  segments: readonly { doc: string }[],
  seed: string,
  share: number,
): Promise<Set<number>> {
  const indices = [...segments.keys()];
  const documents = [...Map.groupBy(indices, (index) => segments[index].doc).values()];
  const units = documents.length >= MIN_DOCUMENTS ? documents : indices.map((index) => [index]);
  const lots = await drawLots(seed, units.length);
  const order = [...units.keys()].sort((a, b) => lots[a] - lots[b]);
  const count = Math.min(Math.round(share * units.length), units.length - 1);
  return new Set(order.slice(0, count).flatMap((unit) => units[unit]));
}

/** Gives the indices of the segments in each scope. There is no live scope where nothing is held out. */
export async function scopesOf(
  segments: readonly { doc: string }[],
  seed: string,
  share: number,
): Promise<Scoped<number[]>> {
  const heldOut = await drawHoldout(segments, seed, share);
  const all = [...segments.keys()];
  return { live: heldOut.size ? all.filter((index) => !heldOut.has(index)) : undefined, final: all };
}

/** Works something out for one scope after the other. */
export async function inEachScope<Value>(
  { live, final }: Scoped<number[]>,
  work: (segments: number[]) => Promise<Value>,
): Promise<Scoped<Value>> {
  return { live: live && (await work(live)), final: await work(final) };
}
