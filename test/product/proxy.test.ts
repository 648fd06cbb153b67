import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { beforeAll, expect, test } from "vitest";
import { startServer } from "../server.ts";
import { queryState } from "./state.ts";

let server = null;
/** What follows /cdn-cgi in Miniflare's own path to each stored object. */
let objects = [];

beforeAll(async () => {
  server = await startServer();
  await server.api("/tasks", { json: { slug: "t", title: "T" } });
  const reference = new File(["Une phrase cachée.\n"], "reference.txt");
  await server.api("/tasks/t/testsets", { form: { slug: "s", langs: "en-fr", reference } });
  objects = queryState(server, "r2", "SELECT key FROM _mf_objects").map(
    ({ key }) => `/local/r2/public/termboard/${key}`,
  );
  expect(objects).not.toEqual([]);
});

/** Unlike fetch, it sends the path and the Host as written, and the whole body before it looks at the answer. */
async function raw(path, { body, ...options } = {}) {
  const outgoing = request(server.url, { path, agent: false, ...options }).end(body);
  const [[response]] = await Promise.all([once(outgoing, "response"), once(outgoing, "finish")]);
  return { status: response.statusCode, body: await text(response) };
}

test.each([
  "/cdn-cgi",
  "/CDN-CGI",
  "//cdn-cgi",
  "/\\cdn-cgi",
  "/api/../cdn-cgi",
  "/api/%2e%2e/cdn-cgi",
  "/%63dn%2Dcgi",
  "/%2563dn-cgi",
])("%s leads to no stored object, and cannot fire the cron", async (prefix) => {
  for (const path of [...objects, "/local/scheduled"]) {
    const { status, body } = await raw(prefix + path);
    expect([status, JSON.parse(body).detail]).toEqual([404, "There is nothing at this address."]);
  }
});

test("neither a header nor a whole URL brings that path in", async () => {
  for (const object of objects) {
    const url = `${server.url}/cdn-cgi${object}`;
    expect((await raw("/api/v1/health", { headers: { "MF-Original-URL": url } })).body).toBe('{"status":"ok"}');
    expect((await raw("/", { headers: { Host: `${url.slice("http://".length)}?` } })).status).toBe(400);
    expect((await raw(url)).status).toBe(400);
  }
});

test("a client cannot escape a rate limit by claiming other addresses", async () => {
  const statuses = new Set();
  for (let i = 0; i < 30; i++) {
    const headers = { "CF-Connecting-IP": `192.0.2.${i}` };
    statuses.add(
      (await server.api("/tasks/t/registrations", { token: null, json: { name: `T${i}` }, headers })).status,
    );
  }
  expect([...statuses]).toEqual([201, 429]);
});

test("the Worker sees the public origin", async () => {
  const release = (origin) =>
    server.api("/tasks/t/testsets/none/release", {
      method: "POST",
      token: null,
      headers: { origin, cookie: `termboard_token=${server.adminToken}` },
    });
  expect((await release(server.url)).status).toBe(404);
  expect((await release("http://127.0.0.1")).status).toBe(403);
});

test("the refusal of an oversized upload reaches the client, however it sends", async () => {
  const path = "/tasks/t/testsets/s/submissions";
  const body = new Uint8Array(30_000_000);
  const headers = { authorization: `Bearer ${server.adminToken}`, "content-type": "multipart/form-data; boundary=b" };
  for (let round = 0; round < 5; round++) {
    const patient = await raw(`/api/v1${path}`, { method: "POST", headers, body });
    expect([patient.status, JSON.parse(patient.body).code]).toEqual([413, "file_too_large"]);
    const eager = await server.api(path, { form: { system: "big", file: new File([body], "big.txt") } });
    expect([eager.status, (await eager.json()).code]).toEqual([413, "file_too_large"]);
  }
});
