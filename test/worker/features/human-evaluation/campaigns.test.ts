import { env } from "cloudflare:workers";
import { beforeAll, expect, test, vi } from "vitest";
import { ADMIN, call, drain, HOUR, inTime, ok, platform, refusal, travel } from "../../installation.ts";
import { createTask, FLUENT, LITERAL, output, PERFECT, SEGMENTS, testSetFile } from "../../shared-task.ts";

const SCORES = { kind: "scores", overall: 4, rigid: 3, flexible: 5 };
const PLAN = { testSet: "en-fr", protocol: "scores", segments: 4, raters: ["R1"], seed: "seed", early: true };
const OUTPUTS = { zqperfect: PERFECT, zqtwin: `${PERFECT.trim()} `, zqfluent: FLUENT, zqliteral: LITERAL };

async function taskWith(outputs) {
  const task = await createTask({ closesAt: inTime(9000 * HOUR) });
  const ids = [];
  for (const [system, text] of Object.entries(outputs)) ids.push(await task.submit(ADMIN, system, text));
  return { ...task, ids };
}

let shared = null;
beforeAll(async () => {
  shared = await taskWith(OUTPUTS);
});

function raterOf({ link }) {
  const token = new URL(link).hash.slice(1);
  const headers = { "X-Rater-Token": token };
  const item = (number) => ok(`GET /rating/items/${number}`, null, { headers });
  const assignment = () => ok("GET /rating", null, { headers });
  return {
    token,
    headers,
    item,
    assignment,
    items: async () => Promise.all((await assignment()).items.map((_, index) => item(index + 1))),
    refusal: (path = "") => refusal(`GET /rating${path}`, null, { headers }),
    save: (number, json, query = "") => refusal(`PUT /rating/items/${number}${query}`, null, { headers, json }),
  };
}

async function start(plan = {}, task = shared) {
  const campaign = await ok(`POST ${task.path}/campaigns`, ADMIN, { json: { ...PLAN, ...plan } });
  return { ...campaign, path: `${task.path}/campaigns/${campaign.id}`, people: campaign.links.map(raterOf) };
}

test("a campaign waits for the close, unless the organiser overrides that, which is logged", async () => {
  const task = await taskWith({ one: PERFECT });
  const json = { ...PLAN, early: undefined };
  expect(await refusal(`POST ${task.path}/campaigns`, ADMIN, { json })).toEqual([409, "not_closed"]);
  await start({}, task);
  await task.change({ closesAt: inTime(-HOUR) });
  await start(json, task);
  const log = JSON.stringify(await ok(`GET ${task.path}/log`, ADMIN));
  expect(log.match(/campaign\.\w+/g).sort()).toEqual(["campaign.start", "campaign.start_early"]);
  expect(log).not.toContain("tbr_");
});

test.each([
  [{ systems: ["nobody"] }, 422, "unknown_system"],
  [{ systems: ["zqtwin"], protocol: "comparison" }, 422, "system_count"],
  [{ systems: ["zqperfect", "zqfluent"], protocol: "comparison" }, 422, "nothing_to_rate"],
  [{ systems: ["zqperfect", "zqliteral"], sampling: "differing" }, 422, "nothing_to_rate"],
  [{ ratersPerItem: 2 }, 422, "too_few_raters"],
  [{ raters: ["R1", "R1"] }, 400, "invalid_request"],
])("the plan %j is refused", async (plan, ...expected) => {
  expect(await refusal(`POST ${shared.path}/campaigns`, ADMIN, { json: { ...PLAN, ...plan } })).toEqual(expected);
});

test("a seed draws the same items again, in another order for each rater, and names no system", async () => {
  const [first, again, other] = [await start({ raters: ["R1", "R2"] }), await start(), await start({ seed: "other" })];
  const items = await first.people[0].items();
  const texts = (shown) => shown.map(({ output }) => output);
  expect(await again.people[0].items()).toEqual(items);
  expect(texts(await other.people[0].items()).sort()).not.toEqual(texts(items).sort());
  const second = texts(await first.people[1].items());
  expect(second).not.toEqual(texts(items));
  expect(second.sort()).toEqual(texts(items).sort());
  const sent = JSON.stringify([items, await first.people[0].assignment()]);
  expect(sent).not.toMatch(new RegExp(["zq", "outcome", "seed", first.id, ...shared.ids].join("|")));
});

test("sampling by terms takes the segments where renderings differ, and identical outputs are one item", async () => {
  const systems = ["zqperfect", "zqtwin", "zqfluent"];
  expect(await start({ systems, sampling: "differing", segments: 99 })).toMatchObject({ segments: 30, items: 60 });
});

test("a rater has only their share", async () => {
  const { people, raters } = await start({
    systems: ["zqtwin"],
    segments: 6,
    raters: ["A", "B", "C"],
    ratersPerItem: 1,
  });
  expect(raters.map(({ items }) => items)).toEqual([2, 2, 2]);
  const seen = (await Promise.all(people.map(({ items }) => items()))).flat();
  expect(new Set(seen.map(({ source }) => source.text)).size).toBe(6);
  expect(await people[0].refusal("/items/3")).toEqual([404, "not_found"]);
});

test("a correction replaces a judgement, and one that does not fit its item is refused", async () => {
  const {
    people: [rater],
    path,
  } = await start();
  await rater.save(1, SCORES);
  await rater.save(1, { ...SCORES, overall: 1 });
  expect(await rater.save(1, { ...SCORES, rigid: null })).toEqual([422, "wrong_judgement"]);
  expect(await rater.save(1, { kind: "comparison", better: "a" })).toEqual([422, "wrong_judgement"]);
  expect(await rater.save(1, { ...SCORES, overall: 6 })).toEqual([400, "invalid_request"]);
  expect((await rater.item(1)).judgement).toEqual({ ...SCORES, overall: 1 });
  expect((await ok(`GET ${path}`, ADMIN)).judged).toBe(1);
});

test("an answer that arrives late does not replace one that was given after it", async () => {
  const [rater] = (await start()).people;
  const givenAt = async () => `?givenAt=${(await rater.assignment()).now}`;
  const offline = await givenAt();
  travel(HOUR);
  const online = await givenAt();
  await rater.save(1, SCORES, online);
  expect(await rater.save(1, { ...SCORES, overall: 1 }, offline)).toEqual([409, "newer_judgement"]);
  expect(await rater.save(1, SCORES, online)).toEqual([204, undefined]);
  expect((await rater.item(1)).judgement).toEqual(SCORES);

  // The order of giving decides, whichever device comes back first. A clock that runs fast locks nothing.
  await rater.save(2, { ...SCORES, overall: 1 }, offline);
  await rater.save(2, SCORES, online);
  expect((await rater.item(2)).judgement).toEqual(SCORES);
  await rater.save(3, SCORES, "?givenAt=2999-01-01T00:00:00Z");
  expect(await rater.save(3, { ...SCORES, overall: 1 }, await givenAt())).toEqual([204, undefined]);
});

/** In every fourth segment no rendering of the term can be located, and in the next the term is omitted. */
const ASTRAY = SEGMENTS.map(({ wrong, target }, index) =>
  [
    "Quel temps !",
    `Le jour ${index} l'équipage a trouvé un près de la vieille porte nord.`,
    `Le jour ${index} l'équipage a vu un ${wrong} près de la vieille porte nord.`,
    `Voici un ${target}.`,
  ].at(index % 4),
).join("\n");

test("a segment with a rendering that cannot be concealed is compared for no system, and another is drawn", async () => {
  const task = await taskWith({ perfect: PERFECT, literal: LITERAL, astray: ASTRAY });
  const compared = await start({ protocol: "comparison", segments: 15 }, task);
  expect(compared).toMatchObject({ segments: 15, items: 45 });
  expect(compared.uncompared).toBeGreaterThan(0);
  const renderings = new RegExp(SEGMENTS.flatMap(({ target, wrong }) => [target, wrong]).join("|"));
  const shown = JSON.stringify(await compared.people[0].items());
  expect(shown).not.toMatch(renderings);
  expect(shown).not.toMatch(/Quel temps|un près/);

  const checked = await start({ protocol: "terms", segments: 40 }, task);
  expect(checked).toMatchObject({ segments: 40, uncompared: 20 });
  const { items } = await checked.people[0].assignment();
  expect(items.filter(({ kind }) => kind === "comparison")).toHaveLength(20 * 3);
});

test("a wrong rendering that stands twice, and an untranslated term, are concealed too", async () => {
  const lines = SEGMENTS.map(
    ({ references: [text], target, wrong, terms }) =>
      `${text.replace(target, wrong)} Quel ${wrong}, ce ${terms[0].source} !`,
  );
  const task = await taskWith({ perfect: PERFECT, repeating: lines.join("\n") });
  const [{ a, b }] = await (await start({ protocol: "comparison", segments: 1 }, task)).people[0].items();
  expect((a.length > b.length ? a : b).slice(1)).toEqual([" près de la vieille porte nord. Quel ", ", ce ", " !"]);
});

test("a system whose terms can hardly ever be found is named, since it would leave nothing to compare", async () => {
  const task = await taskWith({ perfect: PERFECT, literal: LITERAL, lost: "Ganz etwas anderes.\n".repeat(40) });
  const { body } = await call(`POST ${task.path}/campaigns`, ADMIN, { json: { ...PLAN, protocol: "comparison" } });
  expect(body).toMatchObject({ code: "cannot_conceal", detail: expect.stringContaining('output of "lost",') });
});

test("raters get one passage of a document, with its own terms, and the results follow those", async () => {
  const whole = (texts) => texts.join("\n");
  const document = {
    id: "log",
    source: whole(SEGMENTS.map(({ source }) => source)),
    references: [PERFECT.trim()],
    terms: SEGMENTS.flatMap(({ terms }) => terms),
  };
  const task = await createTask({}, { testset: testSetFile([document]) });
  await task.submit(ADMIN, "fluent", JSON.stringify({ id: "log", translation: FLUENT.trim() }));
  const { people, passages, path } = await start({}, task);
  const { source, references, output, terms, passage } = await people[0].item(1);
  const days = source.text.match(/\d+/g).map(Number);
  expect([passages, passage, days.length]).toEqual([1, true, 3]);
  const linesOf = (text) => whole(days.map((day) => text.split("\n")[day]));
  expect([references[0].text, output]).toEqual([linesOf(PERFECT), linesOf(FLUENT)]);
  expect(source.marks.map(({ span }) => source.text.slice(...span))).toEqual(terms.map((term) => term.source));
  await people[0].save(1, SCORES);
  expect((await ok(`GET ${path}/results`, ADMIN)).questions[1].terms[0]).toMatchObject({ terms: 3 });

  const [patient] = (await start({ wholeDocuments: true }, task)).people;
  expect(await patient.item(1)).toMatchObject({ passage: false, output: FLUENT.trim() });
});

test("a comparison conceals right, wrong and surplus terms, and is stored whichever side they were on", async () => {
  const twice = SEGMENTS.map(({ target }) => `Voici un ${target}, oui, un ${target}.`).join("\n");
  const task = await taskWith({ wrong: output({ terms: () => false }), twice });
  const {
    people: [rater],
    links,
  } = await start({ protocol: "comparison", segments: 12 }, task);
  const items = await rater.items();
  for (const { target, wrong } of SEGMENTS) expect(JSON.stringify(items)).not.toMatch(new RegExp(`${target}|${wrong}`));
  const sides = items.map(({ a }) => (a[0].startsWith("Voici") ? "a" : "b"));
  expect(new Set(sides).size).toBe(2);
  expect(items[0][sides[0]]).toEqual(["Voici un ", ", oui, un ", "."]);
  for (const [index, better] of sides.entries()) await rater.save(index + 1, { kind: "comparison", better });
  expect((await rater.items()).map(({ judgement }) => judgement.better)).toEqual(sides);
  const stored = env.DB.prepare("select distinct value from judgements where raterId = ?").bind(links[0].id);
  expect((await stored.all()).results).toHaveLength(1);
});

test("terms are shown only after every comparison is saved, and the first term check makes those final", async () => {
  const [rater] = (await start({ protocol: "terms", segments: 6 })).people;
  const comparisons = (await rater.assignment()).items.filter(({ kind }) => kind === "comparison").length;
  const [equal, correct] = [
    { kind: "comparison", better: "equal" },
    { kind: "terms", correct: [true] },
  ];
  expect(comparisons).toBeGreaterThan(1);
  for (let number = 1; number <= comparisons; number++) {
    expect(await rater.refusal(`/items/${comparisons + 1}`)).toEqual([409, "comparisons_first"]);
    expect(await rater.save(comparisons + 1, correct)).toEqual([409, "comparisons_first"]);
    await rater.save(number, equal);
  }
  expect((await rater.item(comparisons + 1)).terms).toHaveLength(1);
  expect(await rater.save(comparisons + 1, { ...correct, correct: [] })).toEqual([422, "wrong_judgement"]);
  expect(await rater.save(comparisons + 1, correct)).toEqual([204, undefined]);
  expect(await rater.save(1, equal)).toEqual([409, "comparisons_final"]);
});

test("later uploads and versions change nothing in a campaign", async () => {
  const task = await taskWith({ one: PERFECT });
  const { people, path } = await start({}, task);
  const before = await people[0].items();
  await task.submit(ADMIN, "one", LITERAL);
  const changed = SEGMENTS.map((segment) => ({ ...segment, references: [`${segment.references[0]} Fin.`] }));
  expect((await task.import({ testset: testSetFile(changed) })).status).toBe(201);
  await drain();
  expect(await people[0].items()).toEqual(before);
  expect(await ok(`GET ${path}`, ADMIN)).toMatchObject({ version: 1, systems: [{ submission: task.ids[0] }] });
});

test("a rater's token is stored hashed, and is no token anywhere else", async () => {
  const [{ token }] = (await start()).people;
  expect(JSON.stringify(await ok("GET /backup", ADMIN))).not.toContain(token);
  expect(await refusal("GET /session", token)).toEqual([401, "invalid_token"]);
  expect(await refusal("POST /session", null, { json: { token } })).toEqual([401, "invalid_token"]);
  const { headers } = await call("GET /rating", null, { headers: { "X-Rater-Token": token } });
  expect(headers.get("Cache-Control")).toBe("no-store");
});

test("a link ends by expiry, replacement, revocation or the close, and the judgements stay", async () => {
  const { people, path } = await start({ days: 1 });
  const replace = async () => raterOf(await ok(`POST ${path}/raters/R1/link`, ADMIN, { json: {} }));
  await people[0].save(1, SCORES);
  travel(25 * HOUR);
  expect(await people[0].refusal()).toEqual([401, "token_expired"]);
  const second = await replace();
  expect(await people[0].refusal()).toEqual([401, "invalid_token"]);
  await ok(`DELETE ${path}/raters/R1/link`, ADMIN);
  expect(await second.save(2, SCORES)).toEqual([401, "invalid_token"]);
  const third = await replace();
  expect((await third.item(1)).judgement).toEqual(SCORES);
  expect(await ok(`POST ${path}/close`, ADMIN)).toMatchObject({ judged: 1 });
  expect(await third.save(2, SCORES)).toEqual([403, "campaign_closed"]);
});

test("a judgement that the close overtakes is refused, so the board misses none", async () => {
  const { id, path, people } = await start();
  const prepare = vi.spyOn(env.DB, "prepare");
  platform.step = async (_, run) => {
    const isSaving = prepare.mock.calls.some(([text]) => text.startsWith('insert into "judgements"'));
    if (isSaving) await env.DB.prepare("update campaigns set closedAt = 1 where id = ?").bind(id).run();
    return run();
  };
  expect(await people[0].save(1, SCORES)).toEqual([403, "campaign_closed"]);
  expect(await ok(`GET ${path}`, ADMIN)).toMatchObject({ judged: 0 });
});
