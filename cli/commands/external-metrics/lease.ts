import { setTimeout as sleep } from "node:timers/promises";
import { type InferResponseType, parseResponse } from "hono/client";
import type { Connection } from "../../client/connection.ts";
import { Outage } from "../../client/send.ts";
import { Failure } from "../../terminal/failure.ts";

export type Leases = Connection["api"]["scorer"]["leases"];

type Held = InferResponseType<Leases[":lease"]["renew"]["$post"], 200>;

const SHORTEST_PAUSE_MS = 1_000;
const LONGEST_PAUSE_MS = 60_000;

/** Within bounds, since this machine's clock need not be the server's. */
function pauseBefore(expiresAt: string): number {
  return Math.min(Math.max((Date.parse(expiresAt) - Date.now()) / 3, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS);
}

async function keepRenewing(leases: Leases, { lease, expiresAt }: Held, signal: AbortSignal): Promise<never> {
  const pause = pauseBefore(expiresAt);
  for (;;) {
    await sleep(pause, undefined, { signal });
    await parseResponse(leases[":lease"].renew.$post({ param: { lease } }, { init: { signal } })).catch((error) => {
      if (!(error instanceof Outage)) throw error;
    });
  }
}

/** Renews the lease during the work, which is aborted if a renewal is refused. Work that fails gives the lease back. */
export async function whileHolding<Result>(
  leases: Leases,
  held: Held,
  stop: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const over = new AbortController();
  keepRenewing(leases, held, over.signal).catch((error) => over.abort(error));
  try {
    return await work(AbortSignal.any([stop, over.signal]));
  } catch (error) {
    // A lease that cannot be given back runs out.
    await leases[":lease"].$delete({ param: { lease: held.lease } }).catch((refusal) => {
      if (!(refusal instanceof Failure)) throw refusal;
    });
    throw error;
  } finally {
    over.abort();
  }
}
