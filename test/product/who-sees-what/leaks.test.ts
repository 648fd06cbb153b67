import { globSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { startServer, UNCOMPRESSED } from "../../server.ts";
import { MAY_SEE, maySee } from "./callers.ts";
import { isRead, PAGES, ROUTES, ROWS, SET_ROWS } from "./table.ts";
import { buildWorld, isLeased, MARKERS, outputFile, PUBLIC_SETS, STATES, testSetFile } from "./world.ts";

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

async function ask(world, [route, , request], role) {
  const { params, query = "", or = [], ...body } = request?.(world, role) ?? {};
  const [pattern, method] = route.split(" ").reverse();
  const path = `${pattern.replace(/\{(\w+)\}/g, (_, name) => ({ ...world.params, ...params })[name])}?${query}`;
  const [token, headers] = [world.tokens[role], world.headers[role]];
  const response = await (method
    ? server.api(path, { method, token, ...body, headers: { ...headers, ...body.headers } })
    : fetch(server.url + path, {
        headers: { ...UNCOMPRESSED, ...(token ? { Cookie: `termboard_token=${token}` } : headers) },
        redirect: "manual",
      }));
  const text = `${[...response.headers].join("\n")}\n${await response.text()}`;
  return { role, route, path, or, text, status: response.status, ok: response.ok };
}

/** Lists the secrets that a reply gives away. Scores are looked for by the digits of the owner's chrF++. */
function secretsIn({ text, path }, { scores, ties, publicNumbers, params }) {
  const hasExact = (score) => text.includes(String(score).slice(0, 7));
  const hasRounded = (score) =>
    new RegExp(`(chrfpp|Score|"a)":${Number(score.toFixed(2))}[,}]|>\\s*${score.toFixed(2)}\\s*<`).test(text);
  const precise = [...text.matchAll(/(?:"\w+":\[?|\d,)-?(\d+\.\d{3,})(?=[,}\]])/g)];
  const lowered = text.toLowerCase();
  const whose = (kinds, isThere) => Object.keys(kinds).filter((kind) => [kinds[kind]].flat().some(isThere));
  const hasPrecision =
    [...scores.final, ...scores.live].some(hasExact) ||
    (!PUBLIC_SETS.includes(params.set) && precise.some(([, number]) => !publicNumbers.has(number)));
  return [
    ...whose(MARKERS, (marker) => lowered.includes(marker)),
    ...whose(scores, (score) => hasExact(score) || hasRounded(score)),
    // A page may repeat its own address.
    ...whose(ties, (tie) => text.includes(tie) && !path.includes(tie)),
    ...(hasPrecision ? ["precision"] : []),
  ];
}

/** These roles ask again about the public sets. While scores are blind, the owner too has something to gain there. */
const ON_PUBLIC_SETS = { open: ["visitor", "other"], blind: ["visitor", "other", "owner"] };

function onPublicSet(world, slug) {
  const { rival, ...params } = world.on(slug);
  return { ...world, rival, params: { ...world.params, ...params } };
}

describe.each(STATES)("while a task is %s", { timeout: 300_000 }, (state) => {
  test("each caller gets through where the table says, and sees only what the rules allow", async () => {
    const world = await buildWorld(server, state);
    const seen = new Set();
    const faults = [];
    function search(reply, asked) {
      const { role, route, path } = reply;
      for (const secret of secretsIn(reply, asked)) {
        seen.add(secret);
        if (isLeased(secret, role, route)) continue;
        if (!maySee(secret, role, state, route)) faults.push(`${role} sees ${secret} in ${path}`);
      }
    }
    async function check(row, role) {
      const reply = await ask(world, row, role);
      const { route, path, status, ok, or } = reply;
      const asExpected = row[1](role, state) ? ok || or.includes(status) : [401, 403].includes(status);
      if (!asExpected) faults.push(`${role} gets ${status} from ${route}, as ${path}`);
      search(reply, world);
    }
    async function checkPublicSet(row, asked, role) {
      const reply = await ask(asked, row, role);
      const isTurnedAway = !reply.ok && ![401, 403, ...reply.or].includes(reply.status);
      if (isTurnedAway) faults.push(`${role} gets ${reply.status} from ${reply.path}`);
      search(reply, asked);
    }

    const roles = Object.keys(world.tokens);
    const publicSets = PUBLIC_SETS.map((slug) => onPublicSet(world, slug));
    for (const row of ROWS) {
      if (!isRead(row)) {
        for (const role of roles) await check(row, role);
        continue;
      }
      const outsiders = (SET_ROWS.includes(row) && ON_PUBLIC_SETS[state]) || [];
      await Promise.all([
        ...roles.map((role) => check(row, role)),
        ...outsiders.flatMap((role) => publicSets.map((asked) => checkPublicSet(row, asked, role))),
      ]);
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
