import { expect, onTestFinished, test, vi } from "vitest";
import { Gate } from "../../../worker/platform/pacing.ts";
import { MB, UploadGate } from "../../../worker/platform/upload-gate.ts";
import { MINUTE, ORIGIN, travel } from "../installation.ts";

test.each([
  ["another team's", "gulls", false],
  ["its own", "terns", true],
])("an upload that waits ten minutes behind %s counts as later: %s, %s", async (_, staller, later) => {
  const uploadGate = new UploadGate();
  const request = new Request(ORIGIN, { headers: { "Content-Length": String(30 * MB) } });
  const receive = (sender, read) => uploadGate.receive(request, { sender, maxBytes: 50 * MB }, read);
  const stall = Promise.withResolvers();
  const startedAt = Date.now();

  const stalled = receive(staller, () => stall.promise);
  const waiting = receive("terns", async (arrival) => arrival());
  travel(10 * MINUTE);
  stall.resolve();
  await stalled;
  expect(Math.round(((await waiting) - startedAt) / MINUTE)).toBe(later ? 9 : 0);
});

test("a large upload leaves room for another sender's small one", async () => {
  const uploadGate = new UploadGate();
  const receive = (sender, bytes, read) =>
    uploadGate.receive(
      new Request(ORIGIN, { headers: { "Content-Length": String(bytes) } }),
      { sender, maxBytes: 50 * MB },
      read,
    );
  expect(await receive("gulls", 50 * MB, () => receive("terns", MB, async () => "read"))).toBe("read");
});

test("a sender that falls silent with its connection open is cut off, and told why", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const request = new Request(ORIGIN, { method: "POST", body: new ReadableStream() });
  const reading = new UploadGate().receive(request, { sender: "gulls", maxBytes: MB }, (_, { body }) =>
    body.getReader().read(),
  );
  const refused = expect(reading).rejects.toThrow("nothing came for 30 seconds");
  await vi.advanceTimersByTimeAsync(MINUTE);
  await refused;
});

test("a holder keeps its place however long it works", async () => {
  const gate = new Gate({ capacity: 1 });
  const order = [];
  const holder = gate.pass(1, async () => {
    // To a waiter, ten minutes of synchronous work look like this jump of the clock.
    travel(10 * MINUTE);
    await scheduler.wait(2500);
    order.push("holder");
  });
  await Promise.all([holder, ...Array.from({ length: 20 }, () => gate.pass(1, async () => order.push("waiter")))]);
  expect(order[0]).toBe("holder");
});
