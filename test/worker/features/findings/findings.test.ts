import { describe, expect, test } from "vitest";
import { ADMIN, call, HOUR, inTime, ok, refusal, travel } from "../../installation.ts";
import { FLUENT, LITERAL, PERFECT, taskWithConditions, under, WITH_CONDITIONS } from "../../shared-task.ts";

describe("a whole track", () => {
  /** `heeds` enters both test sets under two conditions, and `half` only the first test set. */
  async function twoTestSets(rules) {
    const task = await taskWithConditions(
      { heeds: { proper: PERFECT, noterm: FLUENT }, half: { proper: LITERAL } },
      rules,
    );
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
