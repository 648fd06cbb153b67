import { expect, test } from "vitest";
import { ADMIN, call, drain, ok, refusal } from "../../installation.ts";
import { createTask, file, WITH_CONDITIONS } from "../../shared-task.ts";

const candidate = (source, target, q = 1) => ({ source, target, frequency: 2, q, dice: 0.5 });
const many = (length) => Array.from({ length }, (_, index) => candidate(`s${index}`, `t${index}`, (index % 7) / 3));

async function createBank(candidates, langs = "en-fr") {
  const task = await createTask({}, WITH_CONDITIONS);
  await ok(`POST ${task.path}/termbanks`, ADMIN, { json: { slug: "port", langs, seed: "fixed" } });
  const path = `${task.path}/termbanks/port`;
  const bank = {
    task,
    path,
    send: (sent) => call(`POST ${path}/candidates`, ADMIN, { json: { candidates: sent } }),
    get: (rest) => ok(`GET ${path}/${rest}`, ADMIN),
    decide: ({ id }, json) => call(`PUT ${path}/candidates/${id}/decision`, ADMIN, { json }),
    async list(query = "") {
      const all = [];
      for (let page = { next: "" }; page.next !== null; all.push(...page.candidates)) {
        page = await bank.get(`candidates?${query}&from=${page.next}`);
      }
      return all;
    },
  };
  expect((await bank.send(candidates)).status).toBe(200);
  return bank;
}

const sourcesOf = (candidates) => candidates.map(({ source }) => source);

test("an upload can be repeated: figures change, and decisions and examples stay", async () => {
  const source = `${"x ".repeat(200)}gate`;
  const examples = [{ source, target: "la porte", sourceSpan: [400, 404], targetSpan: [3, 8] }];
  const bank = await createBank([{ ...candidate("gate", "porte"), examples }]);
  const create = (langs) => call(`POST ${bank.task.path}/termbanks`, ADMIN, { json: { slug: "port", langs } });
  await bank.decide((await bank.list())[0], { verdict: "term", target: "portail" });
  expect([(await create("en-fr")).status, (await create("en-de")).status]).toEqual([200, 409]);
  await bank.send([candidate("gate", "porte", 5)]);
  const [stored, ...others] = await bank.list("search=PORTAIL");
  expect(others).toEqual([]);
  expect(stored).toMatchObject({ q: 5, target: "porte", decision: { verdict: "term", target: "portail" } });
  expect(stored.examples[0].source.slice(...stored.examples[0].sourceSpan)).toBe("gate");
  expect((await bank.send(many(501))).body.detail).toMatch(/at most 500/);
});

test("pages hold each candidate once, and the seed alone decides the random order", async () => {
  const [bank, reversed] = [await createBank(many(45)), await createBank(many(45).reverse())];
  const byQ = sourcesOf(many(45).sort((a, b) => b.q - a.q));
  const random = sourcesOf(await bank.list("order=random"));
  expect(sourcesOf(await bank.list())).toEqual(byQ);
  expect(random).not.toEqual(byQ);
  expect(random.toSorted()).toEqual(byQ.toSorted());
  expect(sourcesOf(await reversed.list("order=random"))).toEqual(random);
  expect((await reversed.decide((await bank.list())[0], { verdict: "term" })).status).toBe(404);
});

test("only the unbroken start of the random order is the sample, and only terms are approved", async () => {
  const bank = await createBank(many(30));
  const order = await bank.list("order=random");
  for (const [index, verdict] of ["term", "general", "wrong", "term", null, "term"].entries()) {
    await bank.decide(order[index], { verdict });
  }
  const thresholds = [{ candidates: 30, yield: { precision: 0.5, terms: 15 } }];
  expect(await bank.get("estimate?q=0")).toMatchObject({ sampled: 4, approved: 2, thresholds });
  await bank.decide(order[1], { verdict: null });
  expect(await bank.get("estimate")).toMatchObject({ sampled: 1, approved: 1 });
  expect((await call(`GET ${bank.path}/candidates?order=best`, ADMIN)).body.detail).toBe(
    "order: Use one of q, random.",
  );
  expect(await refusal(`GET ${bank.path}/estimate?q=high`, ADMIN)).toEqual([400, "invalid_request"]);
});

test("a file of more candidates than one statement holds goes in whole, and a faulty file adds none", async () => {
  const bank = await createBank([]);
  const send = (text) => call(`POST ${bank.path}/import`, ADMIN, { form: { file: file(text, "terms.json") } });
  expect((await send(JSON.stringify([candidate("a", "b"), candidate("c", " ")]))).body.detail).toMatch(
    /Candidate 2, target/,
  );
  expect((await send("a,b")).body.code).toBe("no_candidates");
  expect((await send(JSON.stringify(many(6000)))).body).toEqual({ received: 6000 });
  expect((await bank.get("estimate?q=0")).thresholds[0].candidates).toBe(6000);
  await ok(`DELETE ${bank.path}`, ADMIN);
  expect(await ok(`GET ${bank.task.path}/termbanks`, ADMIN)).toEqual({ termBanks: [] });
});

test("a bank annotates a test set as a new version, which keeps its annotations and hand-outs", async () => {
  const bank = await createBank([candidate("gate", "porte"), candidate("buoy", "balise"), candidate("crew", "a|b")]);
  const apply = (dryRun) => call(`POST ${bank.path}/apply`, ADMIN, { json: { testset: "en-fr", dryRun } });
  const handout = () => ok(`GET ${bank.task.set}/source?condition=proper`, ADMIN);
  expect((await apply()).body.code).toBe("empty_glossary");
  const decided = await Promise.all((await bank.list()).map((each) => bank.decide(each, { verdict: "term" })));
  expect(decided.map(({ status }) => status)).toEqual([200, 200, 422]);
  const before = await handout();

  const dry = await apply(true);
  expect(dry).toMatchObject({ status: 200, body: { version: 2, occurrences: 80, terms: 6 } });
  expect(dry.body.warnings[0].message).toMatch(/adds 40 occurrences to the 40 of version 1/);
  expect((await ok(`GET ${bank.task.set}/report`, ADMIN)).version).toBe(1);
  expect(await apply()).toMatchObject({ status: 201, body: dry.body });
  await drain();
  expect(await apply()).toMatchObject({ status: 200, body: { version: 2, occurrences: 80 } });
  expect(await handout()).toEqual(before);
  const [first] = (await ok(`GET ${bank.task.set}/export`, ADMIN)).split("\n");
  expect(JSON.parse(first).terms.map(({ targets }) => targets)).toEqual([["bouée"], ["porte"]]);
});

test("a bank of another language pair annotates nothing", async () => {
  const { path } = await createBank([candidate("gate", "Tor")], "en-de");
  expect(await refusal(`POST ${path}/apply`, ADMIN, { json: { testset: "en-fr" } })).toEqual([422, "wrong_language"]);
});

test("a decision replaces only the one that it was made from, and only for its reviewer", async () => {
  const bank = await createBank([candidate("gate", "porte")]);
  const [drawn] = await bank.list();
  const { decision } = (await bank.decide(drawn, { verdict: "term", target: "portail", before: drawn.decision })).body;
  const stale = [drawn.decision, { ...decision, target: "porte" }, { ...decision, preferred: true }];
  for (const before of stale) {
    expect((await bank.decide(drawn, { verdict: null, before })).body.code).toBe("changed_meanwhile");
  }
  const undo = (reviewer) => bank.decide(drawn, { ...drawn.decision, before: decision, reviewer });
  expect((await undo("Chair")).body.code).toBe("other_reader");
  expect((await bank.list())[0].decision).toEqual(decision);
  expect((await undo("Administrator")).body.decision).toEqual(drawn.decision);
});

test("a refused upload creates no term bank, so a second try may give other languages", async () => {
  const { path } = await createTask();
  const send = (slug, langs, text) =>
    call(`POST ${path}/termbanks/${slug}/import`, ADMIN, { form: { langs, file: file(text, "terms.json") } });
  const sound = JSON.stringify([candidate("gate", "Tor")]);
  const json = { langs: "en-fr", candidates: [candidate("gate", " ")] };
  expect((await send("port", "en-fr", "a,b")).body.code).toBe("no_candidates");
  expect((await send("a%20b", "en-fr", sound)).body.detail).toMatch(/^slug: /);
  expect(await refusal(`POST ${path}/termbanks/port/candidates`, ADMIN, { json })).toEqual([400, "invalid_request"]);
  expect(await ok(`GET ${path}/termbanks`, ADMIN)).toEqual({ termBanks: [] });
  expect((await send("port", "en-de", sound)).body).toEqual({ received: 1 });
  expect((await send("port", "en-fr", sound)).body.code).toBe("wrong_language");
});

test("the search ignores case in every script, and goes through the whole bank", async () => {
  const rare = [candidate("lock", "Écluse", 0), candidate("road", "Straße", 0), candidate("ship", "Судно", 0)];
  const bank = await createBank([]);
  await ok(`POST ${bank.path}/import`, ADMIN, { form: { file: file(JSON.stringify([...many(5100), ...rare])) } });
  const found = async (search) => sourcesOf(await bank.list(`search=${encodeURIComponent(search)}`));
  expect([await found("éclu"), await found("STRASSE"), await found("сУДНО")]).toEqual([["lock"], ["road"], ["ship"]]);
  expect((await found("S50")).toSorted()).toEqual(
    sourcesOf(many(5100))
      .filter((text) => text.startsWith("s50"))
      .sort(),
  );
});
