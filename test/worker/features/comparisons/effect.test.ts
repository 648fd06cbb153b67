import { describe, expect, test } from "vitest";
import { ADMIN, call, HOUR, inTime, ok, refusal, travel } from "../../installation.ts";
import {
  createTask,
  FLUENT,
  LITERAL,
  output,
  PERFECT,
  SEGMENTS,
  testSetFile,
  WITH_CONDITIONS,
} from "../../shared-task.ts";

/** `systems` gives each system's output by condition. Each has a team of its own name. */
async function taskWith(systems, rules = {}) {
  const task = await createTask({ metric: "term_accuracy", ...rules }, WITH_CONDITIONS);
  for (const [system, outputs] of Object.entries(systems)) {
    for (const [condition, text] of Object.entries(outputs))
      await task.submit(ADMIN, system, text, { team: system, condition });
  }
  return { ...task, effect: (token, query = "") => ok(`GET ${task.set}/effect?${query}`, token) };
}

const under = (condition, { results }) => results.find((result) => result.condition === condition);

describe("the effect of terminology", () => {
  test("is each system's gain to proper, with the p-value that comparing the two outputs gives", async () => {
    const task = await taskWith({ heeds: { proper: PERFECT, noterm: FLUENT, random: PERFECT } });
    const effect = await task.effect(ADMIN);
    expect(effect).toMatchObject({
      to: "proper",
      from: ["random", "noterm"],
      generic: "chrfpp",
      term: "term_accuracy",
    });
    const [proper, random, noterm] = effect.systems[0].results;
    const { metrics } = await ok(`GET ${task.set}/comparison?a=${proper.submission}&b=${noterm.submission}`, ADMIN);
    expect(noterm.gains).toEqual({
      term_accuracy: { gain: 75, p: metrics.term_accuracy.p, significant: true },
      chrfpp: { gain: metrics.chrfpp.difference, p: metrics.chrfpp.p, significant: true },
    });
    expect(random.gains.term_accuracy).toEqual({ gain: 0, p: 1, significant: false });
    expect(proper.gains).toEqual({});
  });

  test("counts a fall in TER as a gain, and can be taken to another condition", async () => {
    const task = await taskWith({ heeds: { proper: PERFECT, noterm: FLUENT } });
    const { scores, gains } = under("noterm", (await task.effect(undefined, "generic=ter")).systems[0]);
    expect(gains.ter.gain).toBe(scores.ter);
    expect(under("proper", (await task.effect(undefined, "to=noterm")).systems[0]).gains.term_accuracy.gain).toBe(-75);
    expect(await refusal(`GET ${task.set}/effect?to=none`)).toEqual([422, "unknown_condition"]);
  });

  test("lists a system that lacks a condition or is flagged for stuffing, with no gain", async () => {
    const stuffed = output({ terms: () => false }).replace(
      /^Le jour (\d+).*/gm,
      (line, i) => `${line} ${SEGMENTS[i].target}`,
    );
    const task = await taskWith({
      a: { proper: PERFECT },
      b: { noterm: FLUENT },
      c: { proper: stuffed, noterm: FLUENT },
    });
    const results = (await task.effect()).systems.flatMap(({ system, results }) =>
      results.map(({ condition, flagged, gains }) => [system, condition, flagged, gains]),
    );
    expect(results).toEqual([
      ["a", "proper", false, {}],
      ["b", "noterm", false, {}],
      ["c", "proper", true, {}],
      ["c", "noterm", false, {}],
    ]);
  });

  test("takes a team's primary system from the board of the real terms", async () => {
    const task = await taskWith({ first: { proper: PERFECT } });
    await task.submit(ADMIN, "second", LITERAL, { team: "first", condition: "proper" });
    await task.submit(ADMIN, "second", FLUENT, { team: "first", condition: "noterm" });
    await task.submit(ADMIN, "first", FLUENT, { team: "first", condition: "noterm" });
    expect((await task.effect(ADMIN, "systems=primary")).systems).toMatchObject([
      { system: "second", results: { length: 2 } },
    ]);
  });

  test("has nothing to set against one condition, and no term metric without terms", async () => {
    const task = await createTask({}, { testset: testSetFile(SEGMENTS.map((segment) => ({ ...segment, terms: [] }))) });
    expect(await ok(`GET ${task.set}/effect`)).toMatchObject({ from: [], term: null, systems: [] });
  });

  test("changes its ETag with the board of any condition", async () => {
    const task = await taskWith({ heeds: { proper: PERFECT } });
    const headers = { "If-None-Match": (await call(`GET ${task.set}/effect`)).headers.get("ETag") };
    const status = async () => (await call(`GET ${task.set}/effect`, undefined, { headers })).status;
    expect(await status()).toBe(304);
    await task.submit(ADMIN, "heeds", FLUENT, { team: "heeds", condition: "noterm" });
    expect(await status()).toBe(200);
  });

  test("keeps to the holdout, pseudonyms, two decimals and a blind board until the close", async () => {
    const task = await taskWith({}, { closesAt: inTime(HOUR), pseudonyms: true });
    const { segments } = await ok(`GET ${task.set}/holdout`, ADMIN);
    const heldOut = new Set(segments.map(({ id }) => Number(id) - 1));
    const fields = (condition) => ({ team: "Gulls", condition });
    await task.submit(ADMIN, "secret", LITERAL, fields("proper"));
    const missingHeldOut = output({ wording: (index) => index % 4 === 0, terms: (index) => !heldOut.has(index) });
    await task.submit(ADMIN, "secret", missingHeldOut, fields("noterm"));
    const gain = async (...args) => under("noterm", (await task.effect(...args)).systems[0]).gains.term_accuracy;

    expect(await gain(ADMIN, "scope=final")).toMatchObject({ gain: 30, significant: true });
    expect(await gain()).toEqual({ gain: 0, p: 1, significant: false });
    expect(JSON.stringify(await task.effect())).not.toMatch(/secret|Gulls|\.\d{3}/);
    expect(await refusal(`GET ${task.set}/effect?scope=final`)).toEqual([401, "token_needed"]);

    await task.change({ blind: true });
    const { results } = (await task.effect()).systems[0];
    expect(results.flatMap(({ scores, gains }) => [scores, gains])).toEqual([{}, {}, {}, {}]);
    travel(2 * HOUR);
    expect(await gain()).toEqual({ gain: 30, p: 0.01, significant: true });
  });
});

describe("a whole track", () => {
  /** `heeds` enters both test sets under two conditions, and `half` only the first test set. */
  async function twoTestSets(rules) {
    const task = await taskWith({ heeds: { proper: PERFECT, noterm: FLUENT }, half: { proper: LITERAL } }, rules);
    const second = await task.addTestSet("second", WITH_CONDITIONS);
    for (const [condition, text] of Object.entries({ proper: LITERAL, noterm: PERFECT }))
      await second.submit(ADMIN, "heeds", text, { team: "heeds", condition });
    return { ...task, second, read: (view, token) => ok(`GET ${task.path}/${view}`, token) };
  }

  const cellsOf = ({ results }) =>
    results.map(({ condition, testSet, scores }) => `${condition} ${testSet} ${scores.term_accuracy}`).sort();

  test("has findings, gains and a disagreement from its means", async () => {
    const task = await twoTestSets();
    const [half, heeds] = (await task.read("findings")).entries;
    expect(cellsOf(half)).toEqual(["proper en-fr 100"]);
    expect(cellsOf(heeds)).toEqual([
      ...["noterm en-fr 25", "noterm null 62.5", "noterm second 100"],
      ...["proper en-fr 100", "proper null 100", "proper second 100"],
    ]);
    expect(under("proper", heeds).standings.chrfpp).toEqual({ rank: 1, range: [1, 1] });
    expect(under("noterm", (await task.read("effect")).systems[0]).gains.term_accuracy).toMatchObject({
      gain: 37.5,
      significant: true,
    });

    const headers = { "If-None-Match": (await call(`GET ${task.path}/findings`)).headers.get("ETag") };
    const status = async () => (await call(`GET ${task.path}/findings`, undefined, { headers })).status;
    expect(await status()).toBe(304);
    await task.second.submit(ADMIN, "half", FLUENT, { team: "half", condition: "proper" });
    expect(await status()).toBe(200);
    expect((await task.read("disagreement")).systems).toMatchObject([
      { system: "heeds", termScore: 100, termRank: 1 },
      { system: "half", termScore: 62.5, termRank: 2 },
    ]);

    // Now the means under proper are over three test sets, and the others over two.
    await task.addTestSet("third", { condition: "proper" });
    expect(await task.read("effect")).toMatchObject({ to: "proper", from: [] });
  });

  test("keeps its findings to the policy, and a publication freezes them", async () => {
    const task = await twoTestSets({ closesAt: inTime(HOUR), pseudonyms: true });
    const live = await task.read("findings");
    expect(live.scope).toBe("live");
    expect(JSON.stringify(live.entries)).not.toMatch(/heeds|half|\.\d{3}/);
    for (const view of ["findings", "disagreement", "agreement", "effect"])
      expect(await refusal(`GET ${task.path}/${view}?scope=final`)).toEqual([401, "token_needed"]);
    await task.change({ blind: true });
    expect(JSON.stringify((await task.read("findings")).entries)).not.toMatch(/term_accuracy|rank/);

    travel(2 * HOUR);
    await ok(`POST ${task.path}/publications`, ADMIN, { json: {} });
    const official = await task.read("findings?systems=primary");
    expect(official).toMatchObject({ scope: "final", entries: [{ system: "half" }, { system: "heeds" }] });
    const { submission } = official.entries[0].results[0];
    await ok(`PATCH /submissions/${submission}`, ADMIN, { json: { hiddenReason: "Sent by mistake" } });
    expect((await task.read("findings")).entries).toHaveLength(1);
    expect((await task.read("publications/1")).findings).toEqual([official]);
  });
});
