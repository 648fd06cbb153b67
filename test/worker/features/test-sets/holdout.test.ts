import { describe, expect, test } from "vitest";
import { drawHoldout } from "../../../../worker/model/holdout.ts";
import { ADMIN, drain, HOUR, inTime, ok, refusal, travel } from "../../installation.ts";
import { createTask, FLUENT, LITERAL, output, PERFECT, SEGMENTS, systemsOn } from "../../shared-task.ts";

async function heldOutOf(task) {
  const { segments } = await ok(`GET ${task.set}/holdout`, ADMIN);
  return (index) => segments.some(({ id }) => id === SEGMENTS[index].id);
}

describe("the draw", () => {
  const inDocuments = (count) => SEGMENTS.map((segment, index) => ({ ...segment, doc: `d${index % count}` }));

  test("takes whole documents where there are ten, and segments where there are fewer", async () => {
    const documentsIn = async (count) =>
      new Set([...(await drawHoldout(inDocuments(count), "seed", 0.3))].map((index) => index % count));
    expect((await documentsIn(10)).size).toBe(3);
    expect((await drawHoldout(inDocuments(1), "seed", 0.3)).size).toBe(12);
  });

  test("never changes for a seed, grows with the share, and leaves something live", async () => {
    const small = await drawHoldout(SEGMENTS, "seed", 0.1);
    expect([...small]).toEqual([12, 13, 4, 5]);
    expect(small.isSubsetOf(await drawHoldout(SEGMENTS, "seed", 0.5))).toBe(true);
    expect(await drawHoldout(SEGMENTS, "another", 0.1)).not.toEqual(small);
    expect((await drawHoldout(SEGMENTS.slice(0, 1), "seed", 0.9)).size).toBe(0);
  });
});

describe("a holdout", () => {
  test.each([
    [{}, 0],
    [{ closesAt: "2099-01-01T00:00Z" }, 12],
    [{ closesAt: "2099-01-01T00:00Z", holdout: 0 }, 0],
    [{ holdout: 0.5 }, 20],
  ])("under the rules %j has %i of 40 segments", async (rules, count) => {
    expect((await ok(`GET ${(await createTask(rules)).set}/holdout`, ADMIN)).segments).toHaveLength(count);
  });

  test("changes nothing that a team or a visitor sees until the close, and then counts", async () => {
    const task = await createTask({ closesAt: inTime(HOUR) });
    const isHeldOut = await heldOutOf(task);
    const token = await task.team("Gulls");
    const live = (index) => !isHeldOut(index);
    const overfit = await task.submit(token, "overfit", output({ terms: live, wording: live }));
    const sound = await task.submit(token, "sound", PERFECT);

    for (const caller of [token, undefined]) {
      for (const { entries } of [await task.board(caller), await ok(`GET ${task.path}/overall`, caller)]) {
        const [a, b] = entries.map(({ rank, rankRange, scores, intervals }) => ({
          rank,
          rankRange,
          scores,
          intervals,
        }));
        expect(a).toEqual(b);
      }
      expect(await ok(`GET /submissions/${overfit}`, caller)).toMatchObject({
        scope: "live",
        scores: { term_accuracy: 100 },
      });
      expect((await ok(`GET ${task.set}/comparison?a=${overfit}&b=${sound}`, caller)).metrics.bleu.p).toBe(1);
    }
    expect(await refusal(`GET ${task.set}/leaderboard?scope=final`, token)).toEqual([403, "forbidden"]);
    expect(systemsOn(await task.board(ADMIN, "scope=final"))).toEqual(["sound", "overfit"]);

    travel(HOUR);
    expect(await task.board()).toMatchObject({
      scope: "final",
      entries: [{ system: "sound" }, { scores: { term_accuracy: 70 } }],
    });
    expect(await refusal(`GET ${task.set}/holdout`, token)).toEqual([403, "forbidden"]);
  });

  test("comes into force when a deadline is set later", async () => {
    const task = await createTask();
    await task.submit(ADMIN, "fluent", FLUENT);
    await task.change({ closesAt: inTime(HOUR) });
    await drain();
    expect(await task.board()).toMatchObject({ scope: "live", holdout: 0.3, entries: [{ system: "fluent" }] });
  });
});

describe("until the close", () => {
  async function taskWithTwoTeams(rules) {
    const task = await createTask({ closesAt: inTime(HOUR), ...rules });
    const [gulls, seals] = [await task.team("Gulls"), await task.team("Seals")];
    const ids = [await task.submit(gulls, "tern", FLUENT), await task.submit(seals, "walrus", LITERAL)];
    await ok(`PATCH ${task.path}/teams/me/systems`, seals, {
      json: { system: "walrus", description: "From the Seals" },
    });
    await (await task.addTestSet("second")).submit(gulls, "tern", FLUENT);
    const routes = [
      `${task.set}/leaderboard`,
      `${task.set}/disagreement`,
      `${task.path}/overall`,
      ...ids.map((id) => `/submissions/${id}`),
    ];
    const allSeenBy = async (token) =>
      JSON.stringify(await Promise.all(routes.map((route) => ok(`GET ${route}`, token))));
    return { ...task, gulls, ids, allSeenBy };
  }

  test("pseudonyms stand for every team but one's own", async () => {
    const task = await taskWithTwoTeams({ pseudonyms: true });
    expect(await task.allSeenBy()).not.toMatch(/Gulls|"tern|Seals|walrus/);
    expect(await task.allSeenBy(task.gulls)).not.toMatch(/Seals|walrus/);
    expect(systemsOn(await task.board(task.gulls))).toEqual([expect.stringMatching(/^System \w+$/), "tern"]);
    expect(systemsOn(await task.board(ADMIN))).toEqual(["walrus", "tern"]);
    travel(HOUR);
    expect(systemsOn(await task.board())).toEqual(["walrus", "tern"]);
  });

  test("a blind task shows no score, rank or order, not even to their own team", async () => {
    const task = await taskWithTwoTeams({ blind: true });
    expect(await task.allSeenBy(task.gulls)).not.toMatch(/"(bleu|term_accuracy|rank|rankRange|kendallTau)":[\d[-]/);
    expect(systemsOn(await task.board())).toEqual(["tern", "walrus"]);
    expect(await refusal(`GET ${task.set}/comparison?a=${task.ids[0]}&b=${task.ids[1]}`, task.gulls)).toEqual([
      403,
      "blind",
    ]);
    expect(systemsOn(await task.board(ADMIN))).toEqual(["walrus", "tern"]);
    travel(HOUR);
    expect((await task.board()).entries).toMatchObject([{ system: "walrus", rank: 1 }, { rank: 2 }]);
  });
});
