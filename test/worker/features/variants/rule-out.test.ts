import { expect, test } from "vitest";
import { ADMIN, call, drain, ok, refusal } from "../../installation.ts";
import { createTask, file } from "../../shared-task.ts";

const SOURCES = ["Choose the type of the plan.", "Each type has a name.", "The type is missing here."];
const REFERENCES = ["Wählen Sie den Typ des Plans.", "Jeder Typ hat einen Namen.", "Der Kontotyp fehlt hier."];
const LOOSE = ["Wählen Sie den Kontotyp des Plans.", "Alle Typen haben einen Namen.", "Der KONTOTYP fehlt hier."];
const lines = (texts) => `${texts.join("\n")}\n`;
const ACCOUNT = { term: "type", form: "Kontotyp" };

async function german(fields = {}) {
  const glossary = () => file("en,de\ntype,Typ\n", "terms.csv");
  const task = await createTask(
    { metric: "term_accuracy", holdout: 0 },
    {
      langs: "en-de",
      testset: undefined,
      source: file(lines(SOURCES)),
      reference: file(lines(REFERENCES)),
      terms: glossary(),
      condition: "proper",
      handout: glossary(),
      ...fields,
    },
  );
  const token = await task.team("Gulls");
  await task.submit(token, "loose", lines(LOOSE));
  await task.submit(token, "plain", lines(REFERENCES.with(2, "Der Typ fehlt hier.")));
  const send = (path, version, json) => call(`POST ${task.set}/${path}`, ADMIN, { json: { version, ...json } });
  return {
    ...task,
    token,
    preview: (version, json) => send("variants/preview", version, json),
    save: (version, json) => send("variants", version, json).finally(drain),
    correct: (form) => call(`POST ${task.path}/testsets`, ADMIN, { form: { slug: "en-fr", ...form } }).finally(drain),
    term: () => ok(`GET ${task.set}/terms/type`, ADMIN),
    trial: (sentence) => ok(`GET ${task.set}/terms/type/trial?${new URLSearchParams({ sentence })}`, ADMIN),
    scores: async () => (await task.board(ADMIN)).entries.map(({ scores }) => Math.round(scores.term_accuracy)),
  };
}

test("a term lists its forms with their capital, and counts the words that the outputs were matched by", async () => {
  const task = await german();
  const term = await task.term();
  expect(term.inflections).toMatchObject([{ word: "Typ", forms: expect.arrayContaining(["Typs", "Typen"]) }]);
  expect(term.matched).toEqual({
    total: 2,
    leftOut: 0,
    items: [
      { text: "Kontotyp", tier: "compound", form: "Typ", count: 2, systems: 1 },
      { text: "Typen", tier: "inflected", form: "Typ", count: 1, systems: 1 },
    ],
  });
  expect(term).toMatchObject({ ruledOut: [], byPresentMatcher: true });
  expect(task.report.wordForms).toEqual({ source: "rules", target: "dictionary" });
});

test("a sentence is tried under the test set's setting, and a long or blank one is refused", async () => {
  const [task, exact] = [await german(), await german({ matching: "exact" })];
  expect((await task.trial("Ein Testplantyp.")).results).toEqual([
    { match: { tier: "compound", form: "Typ", text: "Testplantyp", span: [4, 15] }, ruledOut: null, occurrences: 3 },
  ]);
  expect((await task.trial("Typen und ein Typ")).results[0].match).toMatchObject({ tier: "exact", span: [14, 17] });
  expect((await task.trial("Das ist typisch.")).results[0].match).toBe(null);
  expect((await exact.trial("Zwei Typen.")).results[0].match).toBe(null);
  expect((await exact.term()).inflections).toEqual([]);
  for (const sentence of ["+", "a".repeat(501)]) {
    expect(await refusal(`GET ${task.set}/terms/type/trial?sentence=${sentence}`, ADMIN)).toEqual([
      400,
      "invalid_request",
    ]);
  }
});

test("ruled-out words stop matching as the preview said, in the references too, and reach no hand-out", async () => {
  const task = await german();
  const { body } = await task.preview(1, { ruledOut: [ACCOUNT] });
  expect(body.ruledOut).toEqual([{ ...ACCOUNT, source: "type", inReferences: 1 }]);
  expect(body.entries.map(({ system, gained }) => [system, gained])).toEqual([
    ["plain", 0],
    ["loose", -2],
  ]);
  expect((await task.save(1, { ruledOut: [ACCOUNT] })).status).toBe(201);
  expect(await task.scores()).toEqual([100, 33]);
  expect(body.entries.map(({ after }) => Math.round(after.score))).toEqual([100, 33]);

  expect(await task.term()).toMatchObject({ ruledOut: ["Kontotyp"], matched: { items: [{ text: "Typen" }] } });
  expect((await task.trial("Ein Kontotyp.")).results).toEqual([{ match: null, ruledOut: "Kontotyp", occurrences: 3 }]);
  const report = await ok(`GET ${task.set}/report`, ADMIN);
  expect(report).toMatchObject({ occurrences: 3, unattestedTerms: { occurrences: 1 } });
  for (const path of ["source?condition=proper&format=jsonl", "leaderboard", "versions"]) {
    expect(JSON.stringify(await ok(`GET ${task.set}/${path}`, task.token))).not.toMatch(/Kontotyp|ruledOut/);
  }
});

test("a listed form cannot be ruled out, nor words twice, and accepting them as a variant undoes it", async () => {
  const task = await german();
  const codeOf = async (version, json) => (await task.save(version, json)).body.code;
  expect(await codeOf(1, { ruledOut: [{ term: "type", form: "typ" }] })).toBe("listed_form");
  expect(await codeOf(1, { variants: [ACCOUNT], ruledOut: [ACCOUNT] })).toBe("listed_form");
  expect(await codeOf(1, {})).toBe("invalid_request");
  await task.save(1, { ruledOut: [ACCOUNT] });
  expect(await codeOf(2, { ruledOut: [{ term: "type", form: "KONTOTYP" }] })).toBe("already_ruled_out");
  await task.save(2, { variants: [ACCOUNT] });
  expect([await task.scores(), (await task.term()).ruledOut]).toEqual([[100, 100], []]);
  expect((await task.correct({})).body.changes.isNew).toBe(false);
});

test("ruled-out words stay through a correction and an export, until they are dropped", async () => {
  const task = await german();
  await task.save(1, { ruledOut: [ACCOUNT] });
  expect((await task.correct({})).body.changes.isNew).toBe(false);
  const { body } = await task.correct({ reference: file(lines(REFERENCES.with(1, "Jeder Typ hat seinen Namen."))) });
  expect(body).toMatchObject({ version: 3, changes: { keptRuledOut: 1, lostRuledOut: { total: 0 } } });
  expect(await task.scores()).toEqual([100, 33]);

  const exported = await ok(`GET ${task.set}/export`, ADMIN);
  expect(exported.match(/"ruledOut":\["Kontotyp"\]/g)).toHaveLength(3);
  const copy = await task.addTestSet("copy", { langs: "en-de", testset: file(exported, "copy.jsonl") });
  const segmentsOf = (text) => text.trim().split("\n").map(JSON.parse);
  expect(segmentsOf(await ok(`GET ${copy.set}/export`, ADMIN))).toEqual(segmentsOf(exported));

  const dropped = await task.correct({ drop: "ruled-out" });
  expect(dropped.body.changes.lostRuledOut.items).toEqual([{ source: "type", form: "Kontotyp" }]);
  expect(await task.scores()).toEqual([100, 100]);
});
