import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { beforeAll, describe, expect, test } from "vitest";
import { runCli, startServer } from "../server.ts";
import { queryState } from "../server-internals.ts";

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

let teams = 0;

/** The distinct statuses of enough registrations to pass the limit, even if its minute ends among them. */
async function registerMany(at, headersOf) {
  const statuses = new Set();
  for (let i = 0; i < 22; i++) {
    const call = { token: null, json: { name: `T${teams++}` }, headers: headersOf(`192.0.2.${i}`) };
    statuses.add((await at.api("/tasks/t/registrations", call)).status);
  }
  return [...statuses];
}

const signIn = (at, headers) =>
  fetch(`${at.url}/sign-in`, {
    method: "POST",
    body: new URLSearchParams({ token: at.adminToken }),
    headers,
    redirect: "manual",
  });

const referencePage = async (at, headers) => (await fetch(`${at.url}/reference`, { headers })).text();

const CLAIMS = {
  "X-Forwarded-Proto": "https",
  "X-Forwarded-Host": "claimed.example",
  Forwarded: "proto=https;host=claimed.example",
};

test("a client cannot escape a rate limit by claiming other addresses", async () => {
  const claim = (address) => ({ "CF-Connecting-IP": address, "X-Forwarded-For": address, "X-Real-IP": address });
  expect(await registerMany(server, claim)).toEqual([201, 429]);
});

test("by default no forwarded protocol or host is believed", async () => {
  expect(await referencePage(server, CLAIMS)).toContain(server.url);
  const response = await signIn(server, { ...CLAIMS, origin: server.url });
  expect(response.status).toBe(303);
  expect(response.headers.get("set-cookie")).not.toContain("Secure");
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

describe("behind a reverse proxy", () => {
  const origin = "https://board.example";
  let proxied = null;

  beforeAll(async () => {
    proxied = await startServer({ options: ["--public-url", `${origin}/`, "--trust-proxy"] });
    await proxied.api("/tasks", { json: { slug: "t", title: "T" } });
  });

  test("signing in from the public address gives a Secure cookie", async () => {
    const response = await signIn(proxied, { origin });
    expect([response.status, response.headers.get("location")]).toEqual([303, "/"]);
    expect(response.headers.get("set-cookie")).toMatch(/^termboard_token=.*; Secure/);
  });

  test.each([
    [origin, 201],
    ["http://board.example", 403],
    ["https://claimed.example", 403],
  ])("a write by cookie from %s gets %i", async (from, status) => {
    const headers = { ...CLAIMS, origin: from, cookie: `termboard_token=${proxied.adminToken}` };
    const response = await proxied.api("/tasks", { token: null, json: { slug: "u", title: "U" }, headers });
    expect(response.status).toBe(status);
  });

  test("pages print the public address, whatever the request claims", async () => {
    const page = await referencePage(proxied, { ...CLAIMS, "X-Forwarded-Proto": "http" });
    expect(page).toContain(origin);
    expect(page).not.toMatch(/claimed\.example|127\.0\.0\.1/);
  });

  test("each visitor has a rate limit of their own, by the address that the proxy added", async () => {
    const forwardedFor = (addresses) => ({ "X-Forwarded-For": addresses });
    expect(await registerMany(proxied, (claim) => forwardedFor(`${claim}, 2001:db8::1`))).toEqual([201, 429]);
    expect(await registerMany(proxied, (visitor) => forwardedFor(`2001:db8::1, ${visitor}`))).toEqual([201]);
  });

  test("a public address with a path is refused, since the site lives at the root", async () => {
    const { code, stderr } = await runCli(["serve", "--public-url", `${origin}/termboard`]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("with no path")]);
  });
});
