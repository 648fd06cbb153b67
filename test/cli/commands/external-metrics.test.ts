import { once } from "node:events";
import { expect, it, vi } from "vitest";
import { Outage, Refused } from "../../../cli/client/send.ts";
import { withLease } from "../../../cli/commands/external-metrics/external-scorer.ts";
import { readScores } from "../../../cli/commands/external-metrics/scoring-command.ts";

it("reads decimals with a sign, an exponent or space around them", async () => {
  expect(await readScores(["1", " -0.5\t", "1e-05", ".25", "+3."], 5)).toEqual([1, -0.5, 0.00001, 0.25, 3]);
});

it.each(["", " ", "NaN", "inf", "Infinity", "1e999", "0x10", "1,5", "1 2", "Loading…"])(
  "refuses the line %j of an outside command, and names it",
  async (line) => {
    await expect(readScores(["1", line, "3"], 3)).rejects.toThrow(/^Line 2 .* not a finite number/);
  },
);

it("stops reading a command at the first line too many", async () => {
  function* endless() {
    for (;;) yield "1";
  }
  await expect(readScores(endless(), 3)).rejects.toThrow("Line 4 of the command's output is one too many");
});

it("keeps renewing a lease through an outage, and stops the work once the lease is lost", async () => {
  const lost = new Refused(409, { code: "lease_lost", detail: "It was leased again." });
  const renew = vi.fn().mockRejectedValueOnce(new Outage("Away.")).mockRejectedValueOnce(lost);
  const leases = { ":lease": { renew: { $post: renew }, $delete: async () => undefined } };
  const held = { lease: "one", expiresAt: new Date().toISOString() };
  const work = (signal) => once(signal, "abort").then(() => signal.throwIfAborted());
  await expect(withLease(leases, held, new AbortController().signal, work)).rejects.toBe(lost);
  expect(renew.mock.calls.map(([{ param }]) => param.lease)).toEqual(["one", "one"]);
});
