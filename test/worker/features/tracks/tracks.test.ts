import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { ADMIN, call, HOUR, inTime, ok, refusal, travel } from "../../installation.ts";
import { createTask, FLUENT, PERFECT, systemsOn, WITH_CONDITIONS } from "../../shared-task.ts";

/** The test set en-fr is in no track, and the others are in the track "docs". */
async function taskWithTrack(settings, sets, rules, firstSet) {
  const task = await createTask(rules, firstSet);
  await ok(`POST ${task.path}/tracks`, ADMIN, { json: { slug: "docs", ...settings } });
  const added = {};
  for (const [slug, fields] of Object.entries(sets))
    added[slug] = await task.addTestSet(slug, { track: "docs", ...fields });
  return { ...task, ...added, overall: (query = "") => ok(`GET ${task.path}/overall?${query}`, ADMIN) };
}

test("a track has its own metric, weighs its test sets or directions, and ranks a direction alone", async () => {
  const task = await taskWithTrack({ metric: "term_accuracy" }, { law: {}, sea: {}, de: { langs: "de-fr" } });
  const send = (set, system, text) => set.submit(ADMIN, system, text, { team: system });
  for (const set of [task.law, task.sea]) for (const system of ["all", "one"]) await send(set, system, PERFECT);
  await send(task.de, "all", FLUENT);
  expect([(await task.board()).metric, (await task.law.board()).metric]).toEqual(["coterm_flexible", "term_accuracy"]);
  expect(await task.overall()).toMatchObject({ testSets: [{ testSet: "en-fr" }] });
  expect(await task.overall()).not.toHaveProperty("track");
  expect(await task.overall("track=docs")).toMatchObject({
    entries: [{ system: "all", scores: { term_accuracy: 75 } }],
    incomplete: [{ system: "one", missing: ["de"] }],
  });

  await ok(`PATCH ${task.path}/tracks/docs`, ADMIN, { json: { weighting: "directions" } });
  const [low, high] = (await task.de.board(ADMIN)).entries[0].intervals.term_accuracy;
  expect(await task.overall("track=docs")).toMatchObject({
    weighting: "directions",
    entries: [{ scores: { term_accuracy: 62.5 }, intervals: { term_accuracy: [(100 + low) / 2, (100 + high) / 2] } }],
  });

  // A task of an earlier release has no rows for its directions.
  await env.DB.prepare("delete from boards where direction is not null").run();
  expect(systemsOn(await task.overall("track=docs&direction=en-fr"))).toEqual(["all", "one"]);
  const refused = (query) => refusal(`GET ${task.path}/overall?${query}`);
  expect(await refused("track=docs&direction=de-fr")).toEqual([404, "not_found"]);
  expect(await refused("track=docs&direction=fr-en")).toEqual([422, "unknown_direction"]);
  expect(await refused("track=dogs")).toEqual([422, "unknown_track"]);

  for (const { set } of [task, task.law, task.sea, task.de]) await ok(`POST ${set}/release`, ADMIN);
  await ok(`POST ${task.path}/publications`, ADMIN);
  expect(await ok(`GET ${task.path}/publications/1`)).toMatchObject({
    overall: [{ testSets: [{ testSet: "en-fr" }] }, { track: "docs", entries: [{ system: "all" }] }],
    directions: [{ track: "docs", direction: "en-fr" }],
  });

  const asked = async (path, json) => (await call(`PATCH ${path}`, ADMIN, { json: { ...json, confirmed: [] } })).body;
  expect((await asked(`${task.path}/tracks/docs`, { weighting: "test_sets" })).detail).toMatch(
    /each test set the same/,
  );
  expect((await asked(task.de.set, { track: null })).detail).toMatch(/leaves the overall ranking of “docs”/);
  await ok(`PATCH ${task.de.set}`, ADMIN, { json: { track: null, overall: false } });
  expect(systemsOn(await task.overall("track=docs"))).toEqual(["all", "one"]);
  expect((await task.de.board()).metric).toBe("coterm_flexible");
  expect(await env.DB.prepare("select count(*) as n from boards where direction is not null").first("n")).toBe(0);
});

test("a team marks a primary for each track, which a closed condition keeps and a release freezes", async () => {
  const rules = { closesAt: inTime(3 * HOUR), conditions: [{ name: "noterm", closesAt: inTime(HOUR) }] };
  const task = await taskWithTrack({}, { law: WITH_CONDITIONS }, rules);
  const token = await task.team("Tugs");
  for (const system of ["a", "b"]) {
    await task.submit(token, system, PERFECT);
    for (const condition of ["noterm", "proper"]) await task.law.submit(token, system, PERFECT, { condition });
  }
  const mark = (system, more) =>
    call(`PATCH ${task.path}/teams/me/systems`, token, { json: { system, primary: true, ...more } });
  const primaries = async () => [
    ...systemsOn(await task.board(token, "systems=primary")),
    ...systemsOn(await task.law.board(token, "systems=primary&condition=noterm")),
    ...systemsOn(await task.overall("track=docs&systems=primary&condition=proper")),
  ];

  await mark("a");
  expect(await primaries()).toEqual(["a", "a", "a"]);
  travel(2 * HOUR);
  expect((await mark("b", { track: "docs" })).body.systems).toMatchObject([
    { primaryIn: [null] },
    { primaryIn: ["docs"] },
  ]);
  expect(await primaries()).toEqual(["a", "a", "b"]);
  await mark("b");
  expect(await primaries()).toEqual(["b", "a", "b"]);

  await ok(`POST ${task.set}/release`, ADMIN);
  expect([(await mark("a")).status, (await mark("a", { track: null })).status]).toEqual([403, 403]);
  await mark("a", { track: "docs" });
  expect(await primaries()).toEqual(["b", "a", "a"]);
});

test("no track is lost to another that is created at once, and one with test sets stays", async () => {
  const task = await taskWithTrack({}, {});
  const tracks = `${task.path}/tracks`;
  const replies = await Promise.all(["x", "y"].map((slug) => call(`POST ${tracks}`, ADMIN, { json: { slug } })));
  const created = replies.filter(({ body }) => body.code !== "changed_meanwhile").map(({ body }) => body.slug);
  expect((await ok(`GET ${tracks}`)).tracks.map(({ slug }) => slug).sort()).toEqual(["docs", null, ...created]);

  expect(await refusal(`PATCH ${task.set}`, ADMIN, { json: { track: "dogs" } })).toEqual([422, "unknown_track"]);
  expect((await task.import({ track: "docs" })).body.code).toBe("kind_changed");
  await ok(`PATCH ${task.set}`, ADMIN, { json: { track: "docs" } });
  expect(await task.overall()).toMatchObject({ track: "docs" });
  expect(await refusal(`DELETE ${tracks}/docs`, ADMIN)).toEqual([409, "has_test_sets"]);
});
