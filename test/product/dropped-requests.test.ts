// On workerd's own port, a client that leaves cancels its request, as on Cloudflare. The proxy of `serve` hides that.
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "esbuild";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { afterAll, expect, test } from "vitest";
import { LOCAL_ONLY } from "../../cli/serve/runtime.ts";

const WORKER = `
import { Gate } from "../../worker/platform/pacing.ts";

const gate = new Gate({ capacity: 4 });
const events = [];

const WORK = {
  async slow() {
    await scheduler.wait(600_000);
  },
  async busy() {
    await scheduler.wait(300);
    for (const end = Date.now() + 2000; Date.now() < end; );
    await scheduler.wait(300);
  },
  async quick() {},
};

export default {
  async fetch(request) {
    const [, name, weight] = new URL(request.url).pathname.split("/");
    if (name === "events") return Response.json(events);
    await gate.pass(Number(weight), async () => {
      events.push(name + " began");
      try {
        await WORK[name]();
      } finally {
        events.push(name + " ended");
      }
    });
    return Response.json(events.splice(0));
  },
};`;

async function startWorker() {
  const { outputFiles } = await build({
    stdin: { contents: WORKER, resolveDir: import.meta.dirname },
    bundle: true,
    format: "esm",
    write: false,
  });
  const worker = { modules: true, script: outputFiles[0].text, compatibilityDate: "2026-12-01" };
  return new Miniflare(convertV4MiniflareOptions({ workers: [worker], ...LOCAL_ONLY }));
}

const miniflare = await startWorker();
const url = await miniflare.ready;

afterAll(() => miniflare.dispose());

const get = async (path) => (await fetch(new URL(path, url))).json();

async function untilEvents(count) {
  while ((await get("/events")).length < count) await sleep(20);
}

test("the places of dropped requests are freed, though they never give them back", async () => {
  const sockets = Array.from({ length: 4 }, () => connect(Number(url.port), url.hostname));
  await Promise.all(sockets.map((socket) => once(socket, "connect")));
  for (const socket of sockets) socket.write(`GET /slow/1 HTTP/1.1\r\nHost: ${url.host}\r\n\r\n`);
  await untilEvents(4);
  for (const socket of sockets) socket.resetAndDestroy();
  expect(await get("/quick/4")).toEqual([...Array(4).fill("slow began"), "quick began", "quick ended"]);
}, 30_000);

test("a holder keeps its place through synchronous work that holds back its heartbeat", async () => {
  const busy = get("/busy/4");
  await untilEvents(1);
  const replies = await Promise.all([busy, get("/quick/1")]);
  expect(replies.flat()).toEqual(["busy began", "busy ended", "quick began", "quick ended"]);
});
