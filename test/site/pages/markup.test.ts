import { describe, expect, it } from "vitest";
import { METRICS } from "../../../core/metrics/registry.ts";
import { sharedServer } from "../../server.ts";
import { createTask, OUTPUTS, onHomePage } from "../task.ts";

const server = sharedServer();

const visit = (path, init) => fetch(server.url + path, { redirect: "manual", ...init });
const html = async (path) => (await visit(path)).text();
const post = (path, body, init) => visit(path, { method: "POST", headers: { origin: server.url }, body, ...init });

describe("a page", () => {
  it.each(["/", "/sign-in", "/nowhere", "/tasks/unknown"])(
    "at %s is private, and allows nothing inline",
    async (path) => {
      const { headers } = await visit(path);
      expect(headers.get("cache-control")).toBe("private, no-store");
      expect(headers.get("content-security-policy")).toMatch(
        /^default-src 'none'; script-src 'self'; style-src 'self';/,
      );
    },
  );

  it.each([
    ["/nowhere", 404, "no page at this address"],
    ["/tasks/unknown", 404, "not_found"],
    ["/tasks/..%2Fhealth", 404, "not_found"],
    ["/tasks/sample/unknown", 404, "no test set unknown"],
    ["/submissions/unknown", 404, "not_found"],
    ["/metrics/unknown", 404, "no such metric"],
    ["/tasks/sample/en-fr?systems=some", 400, "use all or primary"],
    ["/tasks/sample/en-fr?metric=nonsense", 400, "Use one of bleu"],
  ])("at %s shows its problem, with the status %i", async (path, status, text) => {
    const response = await visit(path);
    expect(response.status).toBe(status);
    expect(await response.text()).toContain(text);
  });

  it("of the sample task says that it is model-written", async () => {
    const { entries } = await (await server.api("/tasks/sample/testsets/en-fr/leaderboard")).json();
    for (const path of [
      (await onHomePage(server, "sample")).path,
      "/tasks/sample",
      "/tasks/sample/en-fr",
      "/tasks/sample/en-fr/submit",
      `/submissions/${entries[0].submission}`,
    ]) {
      expect(await html(path), path).toMatch(/<main.*model-written/is);
    }
  });
});

it("the home page has a task's next deadline, and its headline and leaders as far as the policy allows", async () => {
  const conditions = [{ name: "noterm", closesAt: "2998-01-01 AoE" }];
  const task = await createTask(server, "at-sight", { closesAt: "2999-01-01 AoE", holdout: 0, conditions });
  const text = async () => (await onHomePage(server, "at-sight")).text;
  const change = (json) => server.api("/tasks/at-sight", { method: "PATCH", json });
  expect(await text()).toMatch(/Next deadline .*2998.*for noterm No system is ranked under proper yet.*take part/);

  for (const system of ["fluent", "literal"]) await task.submit(system, OUTPUTS[system]);
  expect(await text()).toMatch(
    /literal is 1st on Term accuracy and 2nd on chrF\+\+.* 1 literal 100.00 .* 2 fluent 0.00/,
  );
  await change({ pseudonyms: true });
  expect(await text()).toMatch(/^(?!.*(literal|fluent)).*System \w+ is 1st/);
  await change({ blind: true });
  expect(await text()).toMatch(/^(?!.*(System|\.00|1st)).*Scores are hidden until the close/);
});

describe("a board says", () => {
  const closesAt = "2999-01-01 AoE";

  it("what to do while it is empty", async () => {
    const task = await createTask(server, "no-entries");
    expect(await html(task.board)).toMatch(/No scored submissions yet.*Upload an output/s);
  });

  it("how much of the test set its live scores leave out", async () => {
    const task = await createTask(server, "live", { closesAt, holdout: 0.25 });
    await task.submit("first", OUTPUTS.fluent);
    expect(await html(task.board)).toMatch(/live scores.*leave out 25%/s);
  });

  it("why it has no term metrics, and still ranks", async () => {
    await createTask(server, "bare");
    const text = (lines) => new File([lines.join("\n")], "text.txt");
    const form = { slug: "bare", langs: "en-fr", source: text(OUTPUTS.literal), reference: text(OUTPUTS.perfect) };
    await server.api("/tasks/bare/testsets", { form });
    for (const system of ["fluent", "perfect"])
      await server.api("/tasks/bare/testsets/bare/submissions", { form: { system, file: text(OUTPUTS[system]) } });
    await expect
      .poll(() => html("/tasks/bare/bare"), { timeout: 60_000 })
      .toMatch(/perfect.*fluent.*rules out Term accuracy/s);
  });

  it("why it was re-scored after the close", async () => {
    const task = await createTask(server, "redone");
    await task.submit("first", OUTPUTS.fluent);
    await task.release();
    await task.addTestSet({ matching: "exact" });
    await server.api("/tasks/redone/rescore", { json: { label: "Exact matching" } });
    await expect
      .poll(() => html(task.board), { timeout: 60_000 })
      .toMatch(/Re-scored after the close.*Exact matching/s);
  });

  it("that it is blind, and lists its systems with no score", async () => {
    const task = await createTask(server, "unscored", { closesAt, blind: true });
    const submission = await task.submit("unseen", OUTPUTS.perfect);
    expect(await html(task.board)).toMatch(/board is blind.*unseen/s);
    expect((await html(task.board)) + (await html(submission))).not.toContain("100.00");
  });
});

describe("a board's page", () => {
  const as = (token, etag) => ({
    headers: { ...(token && { cookie: `termboard_token=${token}` }), ...(etag && { "if-none-match": etag }) },
  });

  it("gets a 304 until its board, its task or its reader changes", async () => {
    const task = await createTask(server, "cached", { closesAt: "2999-01-01 AoE" });
    const [north, south] = [await task.addTeam("North"), await task.addTeam("South")];
    await task.submitAs(north, "first", OUTPUTS.fluent);
    const tagFor = async (token) => (await visit(task.board, as(token))).headers.get("etag");
    const status = async (token, etag, query = "") => (await visit(task.board + query, as(token, etag))).status;

    const readers = [null, north, south, server.adminToken];
    const tags = await Promise.all(readers.map(tagFor));
    for (const [i, reader] of readers.entries())
      for (const [j, tag] of tags.entries()) expect(await status(reader, tag)).toBe(i === j ? 304 : 200);
    const { headers } = await visit(task.board, as(null, tags[0]));
    expect([headers.get("cache-control"), headers.get("etag")]).toEqual(["private, no-cache", tags[0]]);
    expect(await status(null, tags[0], "?metric=bleu")).toBe(200);

    await task.submitAs(south, "second", OUTPUTS.literal);
    expect(await status(null, tags[0])).toBe(200);
    const beforeRenaming = await tagFor(null);
    await server.api("/tasks/cached", { method: "PATCH", json: { title: "Renamed" } });
    expect(await status(null, beforeRenaming)).toBe(200);
  });

  it("shares its validators with the pages that compare, and with none that shows a refusal", async () => {
    const task = await createTask(server, "compared", { closesAt: "2999-01-01 AoE" });
    await task.submit("Aurora", OUTPUTS.fluent);
    await task.submit("Borealis", OUTPUTS.literal);
    const pages = ["disagreement", "effect"].flatMap((view) => [`${task.board}/${view}`, `/findings/compared/${view}`]);
    const tags = await Promise.all(pages.map(async (page) => (await visit(page)).headers.get("etag")));
    const statuses = (token) =>
      Promise.all(pages.map(async (page, i) => (await visit(page, as(token, tags[i]))).status));
    expect(await statuses(null)).toEqual([304, 304, 304, 304]);
    expect(await statuses(server.adminToken)).toEqual([200, 200, 200, 200]);
    await task.submit("Aurora", OUTPUTS.fluent, "noterm");
    expect(await statuses(null)).toEqual([304, 304, 200, 200]);
    await server.api("/tasks/compared", { method: "PATCH", json: { pseudonyms: true } });
    expect(await html(pages[0])).not.toContain("Borealis");
    const refused = await visit(`${pages[0]}?download=nothing.csv`);
    expect([refused.status, refused.headers.get("etag")]).toEqual([404, null]);
  });

  it("is the same for the next visitor, until the board or its rules change", async () => {
    const task = await createTask(server, "kept", { closesAt: "2999-01-01 AoE" });
    const first = await task.submit("Aurora", OUTPUTS.fluent);
    const rendered = await visit(task.board);
    const page = await rendered.text();
    const signedIn = await (await visit(task.board, as(server.adminToken))).text();
    expect(signedIn).not.toBe(page);
    for (const etag of [null, 'W/"outdated"']) {
      const again = await visit(task.board, as(null, etag));
      expect([again.status, await again.text()]).toEqual([200, page]);
      for (const name of ["etag", "content-type", "content-security-policy", "cache-control", "vary"])
        expect(again.headers.get(name)).toBe(rendered.headers.get(name));
    }

    await task.submit("Borealis", OUTPUTS.literal);
    expect(await html(task.board)).toMatch(/Borealis.*Aurora/s);
    const withOldCopy = await visit(task.board, as(null, rendered.headers.get("etag")));
    expect(await withOldCopy.text()).toContain("Borealis");
    await server.api(first, { method: "PATCH", json: { hiddenReason: "A test run" } });
    expect(await html(task.board)).not.toContain("Aurora");
    await server.api("/tasks/kept", { method: "PATCH", json: { pseudonyms: true } });
    expect(await html(task.board)).not.toContain("Borealis");
  });

  it("offers the final scores to the organiser alone", async () => {
    const task = await createTask(server, "scoped", { closesAt: "2999-01-01 AoE", holdout: 0.25 });
    await task.submit("first", OUTPUTS.fluent);
    const asOrganiser = async (query) => (await visit(task.board + query, as(server.adminToken))).text();
    expect(await html(task.board)).not.toContain("scope=final");
    expect(await asOrganiser("")).toMatch(/scope=final"[^>]*>Show the final scores/);
    expect(await asOrganiser("?scope=final")).toMatch(/For organisers only.*Show the live scores/s);
    expect((await visit(`${task.board}?scope=final`)).status).toBe(401);
  });
});

it("every metric of the registry has a page with its score on the example", async () => {
  const index = await html("/metrics");
  for (const { id } of METRICS) {
    expect(index).toContain(`href="/metrics/${id}"`);
    expect(await html(`/metrics/${id}`), id).toMatch(/scores <b[^>]*>−?\d+\.\d\d</);
  }
});

it("the API reference has every call, and every schema that it links to", async () => {
  const { paths } = await (await server.api("/openapi.json")).json();
  const page = await html("/reference");
  expect(page.match(/<code[^>]*>curl /g)).toHaveLength(Object.values(paths).flatMap(Object.keys).length);
  const linked = [...page.matchAll(/href="#(schema-\w+)"/g)].map(([, id]) => id);
  expect(linked).toContain("schema-Leaderboard");
  expect(linked.filter((id) => !page.includes(`id="${id}"`))).toEqual([]);
  expect(page).toMatch(/testsets\/\$SET\/submissions[^<]*-F file=@my-file/);
});

describe("a form", () => {
  it("is refused by its size", async () => {
    const response = await post("/sign-in", new URLSearchParams({ token: "a".repeat(20_000) }));
    expect(response.status).toBe(413);
  });

  it("is refused when it does not give its size", async () => {
    const response = await post("/tasks/sample/en-fr/submit", new Blob(["system=a"]).stream(), { duplex: "half" });
    expect(response.status).toBe(411);
  });

  it("signs in with a cookie that scripts cannot read, and returns to this site only", async () => {
    const response = await post("/sign-in?next=//other.example", new URLSearchParams({ token: server.adminToken }));
    expect(response.status).toBe(303);
    expect(response.headers.get("location")).toBe("/");
    expect(response.headers.get("set-cookie")).toContain("HttpOnly");
  });
});
