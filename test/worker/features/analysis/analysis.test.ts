import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { ADMIN, drain, HOUR, inTime, ok, platform, refusal } from "../../installation.ts";
import { createTask, FLUENT, output, PERFECT, SEGMENTS, testSetFile, WITH_CONDITIONS } from "../../shared-task.ts";

/** Every buoy is wrong, but for the first, which is left out. */
const NO_BUOYS = output({ terms: (index) => index % 5 !== 0 }).replace("un flotteur ", "un ");

async function harbour(rules) {
  const task = await createTask(rules);
  const perfect = await task.submit(ADMIN, "perfect", PERFECT, { team: "Gulls" });
  const buoyless = await task.submit(ADMIN, "buoyless", NO_BUOYS, { team: "Seals" });
  const get = (path, token = ADMIN) => ok(`GET ${task.set}/${path}`, token);
  return { ...task, perfect, buoyless, get };
}

const marked = ({ text, marks }) => marks.map(({ span }) => span && text.slice(...span));

test("terms come hardest first with their main wrong rendering, and can be searched and paged", async () => {
  const { get } = await harbour();
  const { terms, ...list } = await get("terms");
  expect(list).toMatchObject({ pooled: 2, total: 5, exact: true, counts: { preferred: 72, wrong: 7, omitted: 1 } });
  expect(terms[0]).toEqual({
    id: "buoy",
    source: "buoy",
    targets: ["bouée"],
    occurrences: 8,
    counts: { preferred: 8, accepted: 0, avoided: 0, forbidden: 0, wrong: 7, omitted: 1, unknown: 0 },
    mainWrong: { text: "flotteur", outcome: "wrong", count: 7, systems: 1 },
  });
  expect((await get("terms?q=ÉCLUSE")).terms.map(({ id }) => id)).toEqual(["lock"]);
  expect(await get("terms?limit=2&page=9")).toMatchObject({ page: 3, pages: 3, terms: { length: 1 } });
});

test("the search finds a term by any wrong rendering, and a list of renderings says how many it leaves out", async () => {
  const { get, submit, perfect } = await harbour();
  const words = ["balise", "flotteur", "amer", "jalon", "fanal", "signal", "tonneau"];
  const varied = await submit(
    ADMIN,
    "varied",
    PERFECT.replaceAll("bouée", () => words.pop() ?? "balise"),
  );
  expect((await get("terms?q=JALON")).terms).toMatchObject([
    { id: "buoy", mainWrong: { text: "flotteur" }, foundAs: "jalon" },
  ]);
  const { terms } = await get(`attribution?a=${varied}&b=${perfect}&metric=term_accuracy`);
  expect(terms.items).toMatchObject([
    { a: { renderings: { length: 5 }, moreRenderings: 2 }, b: { moreRenderings: 0 } },
  ]);
});

test("a term is broken down by system and by document, with an example of each outcome", async () => {
  const { get, set, buoyless } = await harbour();
  const term = await get("terms/Buoy");
  expect(term.forms).toEqual([{ text: "bouée", preferred: true, occurrences: 8 }]);
  expect(term.systems).toMatchObject([
    { system: "perfect", counts: { preferred: 8 } },
    { system: "buoyless", counts: { wrong: 7, omitted: 1 } },
  ]);
  expect(term.documents[0]).toMatchObject({ doc: "log-0", occurrences: 1, counts: { preferred: 1, omitted: 1 } });
  expect(term.examples.map(({ system, segment }) => [system, ...marked(segment.outputs[0])])).toEqual([
    ["buoyless", "flotteur"],
    ["buoyless", null],
    ["perfect", "bouée"],
  ]);
  expect(await get(`terms/buoy?submission=${buoyless}`)).toMatchObject({
    pooled: 1,
    counts: { preferred: 0, wrong: 7 },
  });
  expect(await refusal(`GET ${set}/terms/mast`, ADMIN)).toEqual([404, "not_found"]);
});

test("segments carry their marks, and pass only if they fit every filter", async () => {
  const { buoyless } = await harbour();
  const list = (query) => ok(`GET /submissions/${buoyless}/segments?${query}`, ADMIN);
  const numbers = async (query) => (await list(query)).segments.map(({ number }) => number);
  const [{ source, references, outputs }] = (await list("outcome=wrong")).segments;
  expect([source, ...references, ...outputs].flatMap(marked)).toEqual(["buoy", "bouée", "flotteur"]);
  const [quick] = (await list("outcome=wrong&marks=output")).segments;
  expect(quick).toMatchObject({ source: { text: source.text, marks: [{ span: null }] }, outputs });
  expect(await list("page=2")).toMatchObject({ total: 40, pages: 2, segments: { 0: { number: 21 } } });
  expect(await list("limit=30&page=2")).toMatchObject({ pages: 2, segments: { 0: { number: 31 } } });
  expect(await numbers("outcome=omitted")).toEqual([1]);
  expect(await numbers("outcome=missed&doc=log-2")).toEqual([6]);
  expect(await numbers("term=tug&q=JOUR 1")).toEqual([14, 19]);
  expect(await numbers("term=tug&outcome=missed")).toEqual([]);
  expect(await refusal(`GET /submissions/${buoyless}/segments?page=0`, ADMIN)).toEqual([400, "invalid_request"]);
});

test("what lies behind a difference adds up to the board's difference, with and without the holdout", async () => {
  const { get, perfect, submit } = await harbour({ closesAt: inTime(HOUR) });
  const pair = `a=${await submit(ADMIN, "fluent", FLUENT)}&b=${perfect}`;
  for (const scope of ["live", "final"]) {
    const { metrics } = await get(`comparison?${pair}&scope=${scope}`);
    const { terms, segments, ...rest } = await get(`attribution?${pair}&scope=${scope}&metric=coterm_flexible&limit=3`);
    expect(rest).toMatchObject({ scope, termMetric: "coterm_flexible" });
    for (const { up, down, items } of [terms, segments]) {
      expect(up.points + down.points).toBeCloseTo(metrics.coterm_flexible.difference, 8);
      expect(items).toHaveLength(3);
    }
    expect(segments.items[0].segment.outputs.map(({ marks }) => marks[0].outcome)).toEqual(["wrong", "preferred"]);
  }
});

test("two conditions can be compared, and each has its own terms", async () => {
  const { submit, set } = await createTask({}, WITH_CONDITIONS);
  const a = await submit(ADMIN, "one", PERFECT, { condition: "proper" });
  const b = await submit(ADMIN, "one", NO_BUOYS, { condition: "noterm" });
  expect(await ok(`GET ${set}/attribution?a=${a}&b=${b}&metric=bleu`, ADMIN)).toMatchObject({
    termMetric: "term_accuracy",
    terms: { items: [{ id: "buoy", contribution: 20 }] },
    segments: { up: { count: 8 }, down: { count: 0 } },
  });
  expect((await ok(`GET ${set}/terms`, ADMIN)).counts.wrong).toBe(0);
  expect((await ok(`GET ${set}/terms?condition=noterm`, ADMIN)).counts.wrong).toBe(7);
});

test("a hidden or withdrawn submission stays out of sight after the release", async () => {
  const { get, set, perfect, buoyless } = await harbour();
  await get("terms/buoy");
  await ok(`POST /submissions/${buoyless}/withdraw`, ADMIN);
  const checkUnseen = async (id) => {
    for (const path of [
      `/submissions/${id}/segments`,
      `${set}/attribution?a=${perfect}&b=${id}&metric=bleu`,
      `${set}/terms/buoy?submission=${id}`,
    ]) {
      expect(await refusal(`GET ${path}`), path).toEqual([404, "not_found"]);
    }
  };
  await ok(`POST ${set}/release`, ADMIN);
  await checkUnseen(buoyless);
  expect(JSON.stringify([await get("terms", null), await get("terms/buoy", null)])).not.toMatch(/flotteur|buoyless/);
  await ok(`PATCH /submissions/${perfect}`, ADMIN, { json: { hiddenReason: "It is the reference" } });
  await checkUnseen(perfect);
  expect(await get("terms", null)).toMatchObject({ pooled: 0 });
});

test("the views keep to the board's version until it has been re-scored", async () => {
  const task = await harbour();
  const lenient = SEGMENTS.map((segment) => ({
    ...segment,
    terms: [{ ...segment.terms[0], targets: [segment.target, segment.wrong] }],
  }));
  const views = async () => [await task.get("terms"), await ok(`GET /submissions/${task.buoyless}/segments`, ADMIN)];
  await task.import({ testset: testSetFile(lenient) });
  for (const view of await views()) expect(view).toMatchObject({ version: 1, counts: { wrong: 7, accepted: 0 } });
  await drain();
  for (const view of await views()) expect(view).toMatchObject({ version: 2, counts: { wrong: 0, accepted: 7 } });
});

test("a board of any size is folded a few systems at a time, and each is read only once", async () => {
  const { get, perfect } = await harbour();
  const board = await env.DB.prepare(
    "select b.id, b.folder from boards b, submissions s where s.id = ? and b.id = s.boardId",
  )
    .bind(perfect)
    .first();
  const snapshot = await (await env.OBJECTS.get(`${board.folder}/snapshot.json`)).json();
  const entries = Array.from({ length: 1200 }, (_, index) => snapshot.entries[index % 2]);
  await env.OBJECTS.put("boards/large/snapshot.json", JSON.stringify({ ...snapshot, entries }));
  await env.DB.prepare("update boards set folder = 'boards/large' where id = ?").bind(board.id).run();

  const calls = { all: 0, open: 0, mostOpen: 0 };
  platform.step = async (_, call) => {
    calls.all++;
    calls.mostOpen = Math.max(calls.mostOpen, ++calls.open);
    return Promise.resolve(call()).finally(() => calls.open--);
  };
  expect(await get("terms")).toMatchObject({ pooled: 900, leftOut: 300, counts: { wrong: 450 * 7 } });
  await get("terms?q=tug&order=misses");
  expect(calls.all).toBeLessThan(1000);
  expect(calls.mostOpen).toBeLessThanOrEqual(6);
});

test("a test set with no terms still has segments, and names the reason for a term metric", async () => {
  const { submit, set } = await createTask(
    {},
    { testset: testSetFile(SEGMENTS.map((segment) => ({ ...segment, terms: [] }))) },
  );
  const [a, b] = [await submit(ADMIN, "perfect", PERFECT), await submit(ADMIN, "buoyless", NO_BUOYS)];
  expect(await ok(`GET ${set}/terms`, ADMIN)).toMatchObject({ total: 0 });
  expect(await ok(`GET /submissions/${a}/segments`, ADMIN)).toMatchObject({ total: 40 });
  expect(await ok(`GET ${set}/attribution?a=${a}&b=${b}&metric=ter`, ADMIN)).toMatchObject({
    terms: { items: [] },
    segments: { down: { count: 8 } },
  });
  expect(await refusal(`GET ${set}/attribution?a=${a}&b=${b}&metric=tc`, ADMIN)).toEqual([422, "metric_absent"]);
});
