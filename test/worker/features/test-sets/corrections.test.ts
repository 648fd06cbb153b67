import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { ADMIN, call, drain, HOUR, inTime, ok, storedObjects } from "../../installation.ts";
import { createTask, FLUENT, file, LITERAL, SEGMENTS, testSetFile, WITH_CONDITIONS } from "../../shared-task.ts";

const lines = (texts, name) => file(`${texts.join("\n")}\n`, name);
const REFERENCE = SEGMENTS.map(({ references }) => references[0]);
const ENTRIES = SEGMENTS.slice(0, 5).map(({ terms, target }) => `${terms[0].source},${target}`);
const glossary = (entries = ENTRIES) => lines(["en,fr", ...entries], "glossary.csv");
/** In the first segment, the reference lacks its term. */
const FLAWED = REFERENCE.with(0, REFERENCE[0].replace("bouée", "objet"));
const FILES = {
  testset: undefined,
  source: lines(
    SEGMENTS.map(({ source }) => source),
    "test.en",
  ),
  reference: lines(FLAWED, "test.fr"),
  docs: lines(
    SEGMENTS.map(({ doc }) => doc),
    "docs.txt",
  ),
  terms: glossary(),
  condition: ["noterm", "proper"],
  handout: ["", glossary()],
};

const send = (task, fields) => call(`POST ${task.path}/testsets`, ADMIN, { form: { slug: "en-fr", ...fields } });
const exported = async (task) =>
  (await ok(`GET ${task.set}/export`, ADMIN))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const formsIn = async (task, index) => (await exported(task))[index].terms.map(({ targets }) => targets);
const codes = ({ warnings }) => warnings.map(({ code }) => code);

async function accept(task, term = "buoy", form = "flotteur") {
  const { version } = await ok(`GET ${task.set}/report`, ADMIN);
  await ok(`POST ${task.set}/variants`, ADMIN, { json: { version, variants: [{ term, form }] } });
}

async function applyBank(task) {
  const bank = `${task.path}/termbanks/port`;
  await ok(`POST ${task.path}/termbanks`, ADMIN, { json: { slug: "port", langs: "en-fr" } });
  const candidates = [{ source: "gate", target: "porte", frequency: 2, q: 1, dice: 0.5 }];
  await ok(`POST ${bank}/candidates`, ADMIN, { json: { candidates } });
  const [{ id }] = (await ok(`GET ${bank}/candidates`, ADMIN)).candidates;
  await ok(`PUT ${bank}/candidates/${id}/decision`, ADMIN, { json: { verdict: "term" } });
  await ok(`POST ${bank}/apply`, ADMIN, { json: { testset: "en-fr" } });
}

/** Leaves the stored versions as release 0.1 wrote them. */
async function forgetLayers() {
  await env.OBJECTS.delete((await storedObjects()).filter((key) => /^versions\/.*(layers\.json|\.gz)$/.test(key)));
}

/** At version 3, with a term bank and an accepted variant. */
async function refinedTask(files = FILES, isOld = false) {
  const task = await createTask({}, files);
  await applyBank(task);
  await accept(task);
  if (isOld) await forgetLayers();
  return task;
}

describe.each([
  ["this release", false],
  ["release 0.1", true],
])("a test set with a variant and a term bank, stored by %s,", (_, isOld) => {
  test.each([
    ["plain files", FILES],
    ["annotated JSONL", {}],
    ["WMT25's JSONL", WITH_CONDITIONS],
  ])("is unchanged when its %s is sent again", async (_, files) => {
    const task = await refinedTask(files, isOld);
    expect(await task.import(files)).toMatchObject({ status: 200, body: { version: 3, changes: { isNew: false } } });
  });

  test("keeps everything else when a corrected reference comes alone", async () => {
    const task = await refinedTask(FILES, isOld);
    const before = await exported(task);
    const reference = FLAWED.with(5, `Enfin, ${FLAWED[5]}`);
    const { status, body } = await send(task, { reference: lines(reference, "new.fr") });
    expect([status, codes(body)]).toEqual([201, isOld ? ["glossary_unknown"] : []]);
    expect(body.changes).toMatchObject({ corrected: { total: 1 }, losses: { total: 0 }, keptVariants: 1 });
    expect(await exported(task)).toEqual(before.with(5, { ...before[5], references: [reference[5]] }));
    expect(await formsIn(task, 5)).toEqual([["bouée", "flotteur"], ["porte"]]);
    expect(await ok(`GET ${task.set}/report`, ADMIN)).toMatchObject({ conditions: ["noterm", "proper"], warnings: [] });
  });

  test("loses a glossary's occurrence with its words, unless the correction uses the variant", async () => {
    const task = await refinedTask(FILES, isOld);
    const reference = FLAWED.with(5, FLAWED[5].replace("bouée", "flotteur")).with(
      10,
      FLAWED[10].replace("bouée", "objet"),
    );
    const { body } = await send(task, { reference: lines(reference, "new.fr") });
    expect(body.changes.losses.items).toEqual([{ source: "buoy", occurrences: 1, isGone: false, forms: [] }]);
    expect([await formsIn(task, 5), await formsIn(task, 10)]).toEqual([
      [["bouée", "flotteur"], ["porte"]],
      [["porte"]],
    ]);
    expect((await send(task, { reference: lines(reference, "new.fr") })).status).toBe(200);
  });

  test("takes a new glossary alone, and loses terms only when that is allowed", async () => {
    const task = await refinedTask(FILES, isOld);
    expect((await send(task, { terms: glossary([...ENTRIES, "crew,équipage"]) })).body).toMatchObject({
      version: 4,
      terms: 7,
    });
    const { status, body } = await send(task, { terms: glossary(ENTRIES.slice(1)) });
    expect([status, body.code]).toEqual([409, "would_lose_terms"]);
    expect(body.detail).toMatch(/2 terms \("crew", "buoy"\) and 1 accepted variant \("flotteur" for "buoy"\)/);
    expect((await send(task, { terms: glossary(ENTRIES.slice(1)), allowLoss: "true" })).body).toMatchObject({
      version: 5,
      terms: 5,
    });
    await send(task, { terms: glossary() });
    expect(await formsIn(task, 5)).toEqual([["bouée", "flotteur"], ["porte"]]);
  });

  test("leaves out just the part that is named", async () => {
    const task = await refinedTask(FILES, isOld);
    const left = [];
    for (const drop of ["variants", "banks", "terms"]) {
      expect((await send(task, { drop })).status).toBe(201);
      left.push((await exported(task))[5].terms?.map(({ targets }) => targets) ?? []);
    }
    expect(left).toEqual([[["bouée"], ["porte"]], [["bouée"]], []]);
  });
});

test("a corrected reference gains the glossary's occurrences that it now has, with their variants", async () => {
  const task = await refinedTask();
  const { body } = await send(task, { reference: lines(REFERENCE, "new.fr") });
  expect(body.changes.occurrences).toEqual({ lost: 0, gained: 1 });
  expect(await formsIn(task, 0)).toEqual([["bouée", "flotteur"], ["porte"]]);
});

test("where release 0.1 kept no glossary, only a corrected segment can lose an occurrence", async () => {
  const task = await createTask({}, { ...FILES, terms: glossary(["gate,portes"]) });
  await forgetLayers();
  const { body } = await send(task, { matching: "exact" });
  expect([body.occurrences, body.unattestedTerms.occurrences, codes(body)]).toEqual([40, 40, ["glossary_unknown"]]);
});

test("a glossary that changes no score is stored all the same, for the corrections that follow", async () => {
  const task = await createTask({}, FILES);
  expect((await send(task, { terms: glossary([...ENTRIES, "crew,marins"]) })).status).toBe(201);
  await send(task, { reference: lines(FLAWED.with(0, "Les marins."), "new.fr") });
  expect(await formsIn(task, 0)).toEqual([["marins"]]);
});

test("a setting alone has the glossary looked for anew", async () => {
  const task = await createTask({}, { ...FILES, terms: glossary([...ENTRIES, "gates,porte"]), matching: "exact" });
  expect(task.report.terms).toBe(5);
  expect((await send(task, { matching: "inflected" })).body).toMatchObject({ version: 2, terms: 6 });
});

test("the tags of a reference follow their words into an untagged correction", async () => {
  const tagged = SEGMENTS.map((segment) => {
    const start = segment.references[0].indexOf("trouvé");
    return { ...segment, terms: [{ source: "found", targets: ["découvert"], referenceSpan: [start, start + 6] }] };
  });
  const task = await createTask({}, { testset: testSetFile(tagged) });
  const reference = REFERENCE.with(0, `Enfin, ${REFERENCE[0]}`).with(1, REFERENCE[1].replace("trouvé", "vu"));
  const { body } = await send(task, { reference: lines(reference, "new.fr") });
  expect([codes(body), body.occurrences, body.unattestedTerms.occurrences]).toEqual([["tags_lost"], 40, 1]);
  const [first, second] = await exported(task);
  expect([first.id, first.references[0].slice(...first.terms[0].referenceSpan)]).toEqual(["s0", "trouvé"]);
  expect(second.terms).toEqual([{ source: "found", targets: ["découvert"] }]);
});

test("one of several references is corrected in its place, and none goes unasked", async () => {
  const other = REFERENCE.map((text) => text.replace("vieille", "vénérable"));
  const task = await createTask({}, { ...FILES, reference: [lines(REFERENCE, "a.fr"), lines(other, "b.fr")] });
  const reference = lines(other.with(0, "Une bouée."), "b.fr");
  expect((await send(task, { reference })).body.code).toBe("reference_count");
  await send(task, { reference: ["", reference] });
  expect((await exported(task))[0].references).toEqual([REFERENCE[0], "Une bouée."]);
  await send(task, { reference, drop: "references" });
  expect((await exported(task))[0].references).toEqual(["Une bouée."]);
});

test("a correction that does not fit is refused by its cause", async () => {
  const task = await createTask({}, FILES);
  const codeOf = async (fields) => (await send(task, fields)).body.code;
  expect(await codeOf({ reference: lines(REFERENCE.slice(1), "new.fr") })).toBe("segment_count");
  expect(await codeOf({ source: FILES.reference })).toBe("source_mismatch");
  expect(await codeOf({ source: FILES.reference, reference: FILES.source })).toBe("source_changed");
  expect(await codeOf({ docs: FILES.source })).toBe("source_changed");
  expect(await codeOf({ langs: "en-de" })).toBe("source_changed");
  expect((await send(task, { slug: "en-rf", reference: FILES.reference })).body.detail).toMatch(/check the slug/);
});

test("a dry run foresees every board as the re-score leaves it, and stores nothing", async () => {
  const task = await createTask({ closesAt: inTime(HOUR), metric: "term_accuracy" }, FILES);
  await task.submit(ADMIN, "fluent", FLUENT, { condition: "proper" });
  await task.submit(ADMIN, "literal", LITERAL, { condition: "proper" });
  await task.submit(ADMIN, "fluent", FLUENT, { condition: "noterm" });
  const standings = () =>
    Promise.all(
      FILES.condition.map(async (condition) => {
        const { metric, entries } = await task.board(ADMIN, `condition=${condition}`);
        return [
          metric,
          Object.fromEntries(entries.map(({ system, rank, scores }) => [system, { rank, score: scores[metric] }])),
        ];
      }),
    );
  const wrong = lines(FLUENT.trim().split("\n"), "new.fr");
  const terms = glossary(SEGMENTS.slice(0, 5).map(({ terms, wrong }) => `${terms[0].source},${wrong}`));
  for (const fields of [{ reference: wrong, terms }, { drop: "terms" }]) {
    const [before, stored] = [await standings(), await storedObjects()];
    const { forecast, fingerprint } = (await send(task, { ...fields, dryRun: "true" })).body;
    expect(await storedObjects()).toEqual(stored);
    const foreseen = (when) =>
      forecast.map(({ metric, entries }) => [
        metric[when],
        Object.fromEntries(entries.map((entry) => [entry.system, entry[when]])),
      ]);
    expect((await send(task, { ...fields, previewed: fingerprint })).status).toBe(201);
    await drain();
    expect([foreseen("before"), foreseen("after")]).toEqual([before, await standings()]);
    expect(foreseen("after")).not.toEqual(before);
  }
});

test("a version is not stored on top of one that its sender has not seen, or with other files than were previewed", async () => {
  const task = await createTask({}, FILES);
  const reference = lines(REFERENCE, "new.fr");
  const { fingerprint } = (await send(task, { reference, dryRun: "true" })).body;
  expect((await send(task, { previewed: fingerprint })).body.code).toBe("not_previewed");
  await accept(task);
  expect((await send(task, { reference, basedOn: "1" })).body.code).toBe("stale_version");
  expect((await send(task, { reference, basedOn: "2" })).body.version).toBe(3);
});

test("WMT25's documents are annotated anew from their own glossaries", async () => {
  const row = {
    en: "The gates and the buoy.",
    fr: "La porte et la bouée.",
    proper: { gate: ["porte"], buoy: ["bouée"] },
  };
  const task = await createTask({}, { testset: file(JSON.stringify(row), "docs.jsonl"), matching: "exact" });
  expect([task.report.terms, (await send(task, { matching: "inflected" })).body.terms]).toEqual([1, 2]);
});

test.each([
  [["noterm", "proper"], ["", ""], ["proper"]],
  [["proper"], [""], ["proper"]],
  [["base", "hinted"], ["", glossary()], []],
  [
    ["base", "hinted", "helped"],
    ["", glossary(), ""],
    ["base", "helped"],
  ],
  [["noterm"], [""], []],
])("of the conditions %j, an empty one is warned of unless it is the control", async (condition, handout, expected) => {
  const task = await createTask({}, { ...FILES, condition, handout });
  const named = ({ warnings }) =>
    warnings.map(({ code, message }) => code === "empty_handout" && /"(.*)"/.exec(message)[1]);
  expect(named(task.report)).toEqual(expected);
  expect(named((await send(task, { matching: "exact" })).body)).toEqual(expected);
});
