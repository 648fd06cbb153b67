import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { ADMIN, call, ORIGIN, ok, platform, refusal } from "../../installation.ts";
import { createTask, FLUENT, file } from "../../shared-task.ts";

describe("tokens", () => {
  test("are stored only as hashes", async () => {
    const token = await (await createTask()).team("Gulls");
    const { results } = await env.DB.prepare("select * from tokens").all();
    expect(results.length).toBeGreaterThan(0);
    expect(JSON.stringify(results)).not.toContain(token.slice(3));
  });

  test("that are unknown get a 401, also where a visitor may look", async () => {
    expect(await refusal("GET /tasks", "tb_guess")).toEqual([401, "invalid_token"]);
  });

  test("can be replaced by their team and revoked by the organiser", async () => {
    const task = await createTask();
    const first = await task.team("Gulls");
    const { token } = await ok(`POST ${task.path}/teams/me/token`, first);
    expect([(await call("GET /session", first)).status, (await ok("GET /session", token)).name]).toEqual([
      401,
      "Gulls",
    ]);
    await ok(`DELETE ${task.path}/teams/Gulls/token`, ADMIN);
    expect((await call("GET /session", token)).status).toBe(401);
  });

  test("of a team or a named organiser reach their own task alone", async () => {
    const [own, other] = [await createTask(), await createTask()];
    const organiser = await ok(`POST ${own.path}/organisers`, ADMIN, { json: { name: "Chair" } });
    expect((await call(`GET ${own.set}/export`, organiser.token)).status).toBe(200);
    expect(await refusal(`GET ${other.set}/export`, organiser.token)).toEqual([403, "forbidden"]);
    expect(await refusal("POST /tasks", organiser.token, { json: { slug: "mine", title: "Mine" } })).toEqual([
      403,
      "forbidden",
    ]);
    expect(await refusal(`GET ${other.set}/source`, await own.team("Gulls"))).toEqual([403, "forbidden"]);
    await ok(`DELETE ${own.path}/organisers/${organiser.id}`, ADMIN);
    expect((await call(`GET ${own.set}/export`, organiser.token)).status).toBe(401);
  });

  test.each([undefined, "", "  "])("of organisers are all refused while the Worker's own is %j", async (unset) => {
    const task = await createTask();
    const named = await ok(`POST ${task.path}/organisers`, ADMIN, { json: { name: "Chair" } });
    platform.adminToken = unset;
    for (const Authorization of ["Bearer", "Bearer ", "Bearer undefined", `Bearer ${ADMIN}`, `Bearer ${named.token}`]) {
      const { status, body } = await call(`POST ${task.set}/release`, undefined, { headers: { Authorization } });
      expect([status, body.detail]).toEqual([401, expect.stringContaining("ADMIN_TOKEN")]);
    }
  });
});

describe("a browser's session", () => {
  async function signIn(token) {
    const { headers } = await call("POST /session", undefined, { json: { token } });
    return { Cookie: headers.get("Set-Cookie").split(";")[0], attributes: headers.get("Set-Cookie") };
  }

  test("is an HttpOnly, SameSite cookie that ends when the token is revoked", async () => {
    const task = await createTask();
    const { Cookie, attributes } = await signIn(await task.team("Gulls"));
    expect(attributes).toMatch(/HttpOnly; Secure; SameSite=Lax/);
    expect(await ok("GET /session", undefined, { headers: { Cookie } })).toEqual({
      role: "team",
      name: "Gulls",
      task: task.slug,
    });
    await ok(`DELETE ${task.path}/teams/Gulls/token`, ADMIN);
    expect((await ok("GET /session", undefined, { headers: { Cookie } })).role).toBe("visitor");
  });

  test("writes only from the site's own origin", async () => {
    const task = await createTask();
    const { Cookie } = await signIn(ADMIN);
    const release = (origin) => call(`POST ${task.set}/release`, undefined, { headers: { Cookie, ...origin } });
    for (const origin of [
      {},
      { Origin: "https://elsewhere.test" },
      { Origin: "null" },
      { Origin: "http://termboard.test" },
    ]) {
      expect((await release(origin)).body.code).toBe("foreign_origin");
    }
    expect((await release({ Origin: ORIGIN })).status).toBe(200);
  });
});

describe("limits", () => {
  test.each([
    [
      "registration",
      (task, attempt) => [`POST ${task.path}/registrations`, undefined, { json: { name: `Team ${attempt}` } }],
    ],
    ["sign-in", () => ["POST /session", undefined, { json: { token: "guess" } }]],
    ["checking", (task) => [`POST ${task.set}/check`, task.token, { form: { file: file(FLUENT) } }]],
  ])("%s is rate-limited, with Retry-After", async (_, request) => {
    const task = await createTask();
    task.token = await task.team("Gulls");
    let reply = { status: 0 };
    for (let attempt = 0; attempt < 200 && reply.status !== 429; attempt++) {
      const [route, token, options] = request(task, attempt);
      reply = await call(route, token, { ...options, headers: { "CF-Connecting-IP": "192.0.2.1" } });
    }
    expect([reply.status, reply.body.code, reply.headers.get("Retry-After")]).toEqual([429, "rate_limited", "60"]);
  });

  test.each([
    ["an upload", (task) => `POST ${task.set}/submissions`, "multipart/form-data; boundary=x", 11],
    ["a JSON call", (task) => `PATCH ${task.path}`, "application/json", 1],
  ])("an endless body of %s is refused once it passes the limit", async (_, route, type, megabytes) => {
    let sent = 0;
    const body = new ReadableStream({
      pull(controller) {
        sent += 65_536;
        controller.enqueue(new Uint8Array(65_536));
      },
    });
    expect(await refusal(route(await createTask()), ADMIN, { body, headers: { "Content-Type": type } })).toEqual([
      413,
      "file_too_large",
    ]);
    expect(sent).toBeLessThan(megabytes * 2 ** 20);
  });
});

test("the log says which organiser did what, and holds no token", async () => {
  const task = await createTask();
  const chair = await ok(`POST ${task.path}/organisers`, ADMIN, { json: { name: "Chair" } });
  const token = await task.team("Gulls");
  await task.submit(token, "tern", FLUENT);
  await ok(`PATCH ${task.path}/teams/Gulls`, chair.token, { json: { extraQuota: 2 } });
  await ok(`POST ${task.set}/release`, chair.token);
  const { entries } = await ok(`GET ${task.path}/log`, chair.token);
  expect(entries.map(({ actor, action }) => `${actor} ${action}`).reverse()).toEqual([
    "Administrator task.create",
    "Administrator test_set.import",
    "Administrator organiser.add",
    "Administrator team.add",
    "Chair team.change",
    "Chair test_set.release",
  ]);
  expect(entries[1].details).toEqual({ team: "Gulls", extraQuota: 2 });
  expect(JSON.stringify(entries)).not.toContain("tb_");
});

test("no two organisers of a task share a name", async () => {
  const task = await createTask();
  await ok(`POST ${task.path}/organisers`, ADMIN, { json: { name: "Chair" } });
  for (const name of ["chair", "Administrator"]) {
    expect(await refusal(`POST ${task.path}/organisers`, ADMIN, { json: { name } })).toEqual([409, "name_taken"]);
  }
});
