import { describe, expect, test } from "vitest";
import { ADMIN, call, HOUR, inTime, ok, refusal, travel } from "../../installation.ts";
import {
  createTask,
  FLUENT,
  LITERAL,
  output,
  PERFECT,
  SEGMENTS,
  taskWithConditions,
  testSetFile,
  under,
} from "../../shared-task.ts";

async function taskWith(systems, rules) {
  const task = await taskWithConditions(systems, rules);
  return { ...task, effect: (token, query = "") => ok(`GET ${task.set}/effect?${query}`, token) };
}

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
