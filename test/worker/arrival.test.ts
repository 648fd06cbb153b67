import { expect, test } from "vitest";
import { MB, Reception } from "../../worker/http/arrival.ts";
import { MINUTE, ORIGIN, travel } from "./installation.ts";

test.each([
  ["another team's", "gulls", false],
  ["its own", "terns", true],
])("an upload that waits ten minutes behind %s counts as later: %s, %s", async (_, staller, later) => {
  const reception = new Reception();
  const request = new Request(ORIGIN, { headers: { "Content-Length": String(30 * MB) } });
  const receive = (sender, read) => reception.receive(request, { sender, maxBytes: 50 * MB }, read);
  const stall = Promise.withResolvers();
  const startedAt = Date.now();

  const stalled = receive(staller, () => stall.promise);
  const waiting = receive("terns", async (arrival) => arrival());
  travel(10 * MINUTE);
  stall.resolve();
  await stalled;
  expect(Math.round(((await waiting) - startedAt) / MINUTE)).toBe(later ? 9 : 0);
});
