import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { declare } from "../../external-scorer.ts";
import { ADMIN, drain, ok } from "../../installation.ts";
import { createTask, FLUENT, LITERAL, output, PERFECT, SEGMENTS, WITH_CONDITIONS } from "../../shared-task.ts";

const STUFFED = output({ terms: () => false }).replace(
  /^Le jour (\d+).*/gm,
  (line, day) => `${line} ${SEGMENTS[day].target}`,
);

const rule = (id, json) => ok(`PATCH /submissions/${id}`, ADMIN, { json });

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
  expect(doubtful).toMatchObject({ total: 40, items: { length: 2 } });
  const { number, outputs } = doubtful.items[0].segment;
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
