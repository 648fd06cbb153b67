import { once } from "node:events";
import { expect, it, vi } from "vitest";
import { Outage, Refused } from "../../cli/client/send.ts";
import { whileHolding } from "../../cli/commands/external-metrics/lease.ts";

it("keeps renewing a lease through an outage, and stops the work once the lease is lost", async () => {
  const lost = new Refused(409, { code: "lease_lost", detail: "It was leased again." });
  const renew = vi.fn().mockRejectedValueOnce(new Outage("Away.")).mockRejectedValueOnce(lost);
  const leases = { ":lease": { renew: { $post: renew }, $delete: async () => undefined } };
  const held = { lease: "one", expiresAt: new Date().toISOString() };
  const work = (signal) => once(signal, "abort").then(() => signal.throwIfAborted());
  await expect(whileHolding(leases, held, new AbortController().signal, work)).rejects.toBe(lost);
  expect(renew.mock.calls.map(([{ param }]) => param.lease)).toEqual(["one", "one"]);
});
