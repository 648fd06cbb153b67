import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { declare } from "../../external-scorer.ts";
import { ADMIN, drain, ok, refusal } from "../../installation.ts";
import { createTask, FLUENT, LITERAL, output, PERFECT, SEGMENTS, WITH_CONDITIONS } from "../../shared-task.ts";

const PADDED = PERFECT.replaceAll(
  "\n",
  " Voici encore bien des mots qui ne traduisent rien du tout, ni de près ni de loin.\n",
);
const STUFFED = output({ terms: () => false }).replace(
  /^Le jour (\d+).*/gm,
  (line, day) => `${line} ${SEGMENTS[day].target}`,
);

const rule = (id, json) => ok(`PATCH /submissions/${id}`, ADMIN, { json });
const ranks = ({ entries }) => Object.fromEntries(entries.map(({ system, rank }) => [system, rank]));

describe("an output that is no translation", () => {
  test("shows only organisers its numbers, on every route, until it is cleared", async () => {
    const task = await createTask({}, WITH_CONDITIONS);
    const team = await task.team("Gulls");
    const honest = await task.submit(team, "tern", FLUENT, { condition: "noterm" });
    const id = await task.submit(team, "tern", PADDED, { condition: "proper" });
    await (await declare(task)).run();
    const comparison = `GET ${task.set}/comparison?a=${honest}&b=${id}`;
    const counts = async (token) =>
      [
        await ok(`GET /submissions/${id}`, token),
        (await ok(`GET ${task.path}/submissions`, token)).submissions[0],
        (await task.board(token)).entries[0],
        (await ok(`GET ${task.path}/overall`, token)).entries[0],
        (await ok(`GET ${task.set}/effect`, token)).systems[0].results[0],
      ].map(({ scores, intervals }) => Object.keys({ ...scores, ...intervals }).length);

    const { flags, withheld } = await ok(`GET /submissions/${id}`, team);
    expect([flags, withheld]).toEqual([expect.arrayContaining(["not_a_translation"]), true]);
    expect(await counts(team)).toEqual([0, 0, 0, 0, 0]);
    expect(await counts(ADMIN)).not.toContain(0);
    expect((await ok(`GET ${task.set}/effect`, team)).systems[0].results[1].gains).toEqual({});
    expect(await refusal(comparison, team)).toEqual([403, "flagged"]);
    expect(ranks(await task.board(ADMIN))).toEqual({ tern: null });

    await rule(id, { clearedFlags: flags });
    expect(await counts(team)).not.toContain(0);
    expect((await ok(comparison, team)).metrics.term_accuracy.b).toBe(100);
    expect(ranks(await task.board())).toEqual({ tern: 1 });

    await rule(id, { clearedFlags: [] });
    await ok(`POST ${task.set}/release`, ADMIN);
    expect((await task.board()).entries).toMatchObject([{ rank: null, scores: { term_accuracy: 100 } }]);
  });

  test("is not cleared by a clearance that names another flag, but is by the earlier field", async () => {
    const task = await createTask();
    const id = await task.submit(ADMIN, "padded", PADDED);
    const listed = async () => (await ok(`GET ${task.path}/submissions?only=flagged`, ADMIN)).submissions.length;
    // This is how release 0.1 stored a clearance.
    await env.DB.prepare("update submissions set stuffingCleared = 1 where id = ?").bind(id).run();
    expect(await rule(id, {})).toMatchObject({ flags: ["not_a_translation"], clearedFlags: ["term_stuffing"] });
    expect([ranks(await task.board()), await listed()]).toEqual([{ padded: null }, 1]);
    expect(await rule(id, { stuffingCleared: true })).toMatchObject({ flags: [], stuffingCleared: true });
    expect([ranks(await task.board()), await listed()]).toEqual([{ padded: 1 }, 0]);
    const both = { json: { stuffingCleared: true, clearedFlags: [] } };
    expect(await refusal(`PATCH /submissions/${id}`, ADMIN, both)).toEqual([400, "invalid_request"]);
  });
});

test("a stuffed output keeps its scores, has evidence, and has no say in variants or campaigns", async () => {
  const task = await createTask();
  const team = await task.team("Gulls");
  const id = await task.submit(team, "paster", STUFFED);
  await task.submit(ADMIN, "fluent", FLUENT);
  expect(await ok(`GET /submissions/${id}`, team)).toMatchObject({ withheld: false, scores: { term_accuracy: 100 } });
  expect(await ok(`GET ${task.path}/flags`, ADMIN)).toMatchObject({
    flagged: [{ submission: id, place: "entry", rank: null, flags: ["term_stuffing"] }],
    leaders: [{ system: "fluent", rank: 1 }],
  });

  const { signs, doubtful } = await ok(`GET /submissions/${id}/evidence?limit=2`, ADMIN);
  expect(new Set(signs.filter(({ isMet }) => isMet).map(({ flag }) => flag))).toEqual(new Set(["term_stuffing"]));
  expect(doubtful).toHaveLength(2);
  const { number, outputs } = doubtful[0].segment;
  expect(outputs[0].text.slice(outputs[0].marks[0].span[0])).toBe(SEGMENTS[number - 1].target);

  expect(await ok(`GET ${task.set}/variants`, ADMIN)).toMatchObject({ pooled: 1, teams: 1 });
  const plan = { testSet: "en-fr", protocol: "scores", segments: 2, raters: ["Rater"], early: true };
  const campaign = await ok(`POST ${task.path}/campaigns`, ADMIN, { json: plan });
  expect(campaign.systems.map(({ system }) => system)).toEqual(["fluent"]);
});

test("the digits of a padded TER spell out the holdout, and so only organisers get a number beyond 100", async () => {
  const task = await createTask({ holdout: 0.3 });
  const team = await task.team("Gulls");
  // Every segment gets 16 more words, and the first of each of ten documents another power of two.
  const padding = (index) => 16 + (index < 20 && index % 2 === 0 ? 2 ** (index / 2) : 0);
  const padded = SEGMENTS.map(({ references }, index) => references[0] + " x".repeat(padding(index)));
  const id = await task.submit(team, "probe", padded.join("\n"));
  const rival = await task.submit(team, "perfect", PERFECT);
  await (await declare(task)).run(({ output }) => output.length - 1000);
  await rule(id, { stuffingCleared: true });

  const { ter } = (await ok(`GET /submissions/${id}`, ADMIN)).scores;
  const [live, wordsEach] = [28, SEGMENTS[0].references[0].split(" ").length];
  const bits = Math.round((ter.toFixed(2) / 100) * live * wordsEach) - 16 * live;
  const heldOut = (await ok(`GET ${task.set}/holdout`, ADMIN)).segments.map((segment) => segment.id);
  for (let doc = 0; doc < 10; doc++) expect((bits >> doc) & 1).toBe(heldOut.includes(`s${2 * doc}`) ? 0 : 1);

  const own = await ok(`GET /submissions/${id}`, team);
  const entry = (await task.board(team, "metric=ter")).entries.at(-1);
  const { metrics } = await ok(`GET ${task.set}/comparison?a=${id}&b=${rival}`, team);
  for (const shown of [own.scores, own.intervals, entry.scores, entry.intervals, metrics]) {
    expect(["bleu", "ter", "ter_m", "comet"].filter((metric) => metric in shown)).toEqual(["bleu"]);
  }
  expect([entry.system, entry.rank, own.absent.ter]).toEqual(["probe", null, expect.stringContaining("±100")]);
});

test("outputs are listed as alike across conditions and teams, even if withdrawn or stored by release 0.1", async () => {
  const task = await createTask({}, WITH_CONDITIONS);
  const [gulls, seals] = [await task.team("Gulls"), await task.team("Seals")];
  await task.send(gulls, "tern", LITERAL, { condition: "noterm" });
  const { body } = await task.send(gulls, "tern", LITERAL.replaceAll("\n", " \r\n"), { condition: "random" });
  await ok(`POST /submissions/${body.id}/withdraw`, gulls);
  await task.send(gulls, "tern", PERFECT, { condition: "proper" });
  await task.send(gulls, "skua", PERFECT, { condition: "proper" });
  await task.send(seals, "pup", PERFECT.replace("nord", "sud"), { condition: "proper" });
  await drain();
  const review = await ok(`GET ${task.path}/flags`, ADMIN);
  const groups = review.alike.map(({ identical, outputs }) => [
    identical,
    ...outputs.map(({ system, condition, place }) => `${system} ${condition} ${place}`),
  ]);
  expect(groups).toEqual([
    [true, "tern noterm entry", "tern random withdrawn"],
    [false, "tern proper entry", "skua proper entry", "pup proper entry"],
  ]);
  await env.DB.prepare("update submissions set fingerprint = null").run();
  expect(await ok(`GET ${task.path}/flags`, ADMIN)).toEqual({ ...review, uncompared: 0 });
});
