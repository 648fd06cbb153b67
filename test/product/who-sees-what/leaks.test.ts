import { globSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { startServer } from "../../server.ts";
import { MAY_SEE, maySee } from "./callers.ts";
import { isLeased } from "./scorer.ts";
import { PAGES, ROUTES, ROWS } from "./table.ts";
import { buildWorld, MARKERS, outputFile, STATES, testSetFile } from "./world.ts";

let server = { url: "" };

beforeAll(async () => {
  server = await startServer();
});

test("the table has every route of the OpenAPI document, and no other", async () => {
  const { paths } = await (await server.api("/openapi.json")).json();
  const documented = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace("/api/v1", "")}`),
  );
  expect(new Set(ROUTES.map(([route]) => route))).toEqual(new Set(documented));
});

test("the table has every page, and no other", () => {
  const pages = globSync("**/*.{astro,ts}", { cwd: "site/src/pages" }).map(
    (file) => `/${file.replace(/\/?index\.astro$|\.(astro|ts)$/, "").replace(/\[(?:\.{3})?(\w+)\]/g, "{$1}")}`,
  );
  expect(new Set(PAGES.map(([page]) => page))).toEqual(new Set(pages));
});

/** What a reply gives away. Scores are looked for by the digits of the owner's chrF++. */
function secretsIn(text, { live, final }) {
  const hasExact = (score) => text.includes(String(score).slice(0, 7));
  const hasRounded = (score) =>
    new RegExp(`(chrfpp|Score|"a)":${Number(score.toFixed(2))}[,}]|>\\s*${score.toFixed(2)}\\s*<`).test(text);
  const found = {
    ...Object.fromEntries(Object.entries(MARKERS).map(([kind, marker]) => [kind, text.toLowerCase().includes(marker)])),
    final: hasExact(final.chrfpp) || hasRounded(final.chrfpp),
    live: hasExact(live.chrfpp) || hasRounded(live.chrfpp),
    precision: hasExact(final.chrfpp) || hasExact(live.chrfpp) || /("\w+":\[?|\d,)-?\d+\.\d{3,}[,}\]]/.test(text),
  };
  return Object.keys(found).filter((secret) => found[secret]);
}

describe.each(STATES)("while a task is %s", (state) => {
  test("each caller gets through where the table says, and sees only what the rules allow", async () => {
    const world = await buildWorld(server, state);
    const seen = new Set();
    const faults = [];
    for (const [route, who, request] of ROWS) {
      for (const [role, token] of Object.entries(world.tokens)) {
        const { params, query = "", or = [], ...body } = request?.(world, role) ?? {};
        const [pattern, method] = route.split(" ").reverse();
        const path = `${pattern.replace(/\{(\w+)\}/g, (_, name) => ({ ...world.params, ...params })[name])}?${query}`;
        const headers = world.headers[role];
        const response = await (method
          ? server.api(path, { method, token, ...body, headers: { ...headers, ...body.headers } })
          : fetch(server.url + path, {
              headers: token ? { Cookie: `termboard_token=${token}` } : headers,
              redirect: "manual",
            }));
        const text = `${[...response.headers].join("\n")}\n${await response.text()}`;
        const { status } = response;
        const asExpected = who(role, state) ? response.ok || or.includes(status) : [401, 403].includes(status);
        if (!asExpected) faults.push(`${role} gets ${status} from ${route}?${query}`);
        for (const secret of secretsIn(text, world)) {
          seen.add(secret);
          if (isLeased(secret, role, route)) continue;
          if (!maySee(secret, role, state, route)) faults.push(`${role} sees ${secret} in ${route}?${query}`);
        }
      }
    }
    expect(faults).toEqual([]);
    // Each secret does come out for somebody, so the search for it works.
    expect(Object.keys(MAY_SEE).filter((secret) => !seen.has(secret) && secret !== "live")).toEqual([]);
    expect(server.output.stderr).not.toMatch(/zq[a-z]+/);
  });
});

test("the reply to a check is the same whatever the references say", async () => {
  await server.api("/tasks", { json: { slug: "checks", title: "Checks" } });
  const { token } = await (await server.api("/tasks/checks/teams", { json: { name: "Gulls" } })).json();
  const files = [outputFile("balise"), outputFile("bouée", " @@ &amp;"), new File(["Une seule ligne."], "short.txt")];
  const replies = [];
  for (const reference of ["sud", "tout à fait autre, et bien plus long que le premier"]) {
    expect(
      (
        await server.api("/tasks/checks/testsets", {
          form: { slug: "main", langs: "en-fr", testset: testSetFile(reference) },
        })
      ).status,
    ).toBe(201);
    const check = async (file) =>
      (await server.api("/tasks/checks/testsets/main/check", { token, form: { file } })).json();
    replies.push(await Promise.all(files.map(check)));
  }
  expect(replies[0]).toMatchObject([{ segments: 40 }, { warnings: { length: 2 } }, { code: "segment_count" }]);
  expect(replies[1]).toEqual(replies[0]);
});
