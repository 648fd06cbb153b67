import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { ADMIN, call, drain, ok, refusal, storedObjects } from "../../installation.ts";
import { createTask, FLUENT, file, LITERAL, output, SEGMENTS, WITH_CONDITIONS } from "../../shared-task.ts";

const zip = (files) =>
  file(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, new TextEncoder().encode(text)]))),
    "outputs.zip",
  );

const PLAIN = {
  testset: undefined,
  source: file(SEGMENTS.map(({ source }) => source).join("\n"), "source.en"),
  reference: file(SEGMENTS.map(({ references }) => references[0]).join("\n"), "reference.fr"),
  terms: file("en;fr\nbuoy;bouée\nwharf;appontement\nlighthouse;phare\n", "glossary.csv"),
};

describe("plain files and a glossary", () => {
  test("get a report of what was annotated, dropped and never found", async () => {
    expect((await createTask({}, PLAIN)).report).toMatchObject({
      segments: 40,
      terms: 1,
      occurrences: 8,
      hasStemmer: { target: true },
      droppedTerms: { occurrences: 8, items: [{ source: "wharf" }] },
      neverFound: { items: ["lighthouse"] },
      referenceScores: { term_accuracy: 100 },
    });
  });

  test("get the same report from a dry run, which stores nothing", async () => {
    const task = await createTask();
    const before = await storedObjects();
    const dry = await task.import({ ...PLAIN, slug: "plain", dryRun: "true" });
    expect([dry.status, await storedObjects()]).toEqual([200, before]);
    expect((await task.addTestSet("plain", PLAIN)).report).toEqual(dry.body);
  });

  test("hand out nothing, unless conditions are declared, and then whatever the references say", async () => {
    expect(await ok(`GET ${(await createTask({}, PLAIN)).set}/source?format=jsonl`, ADMIN)).not.toContain("bouée");
    const { set } = await createTask({}, { ...PLAIN, condition: ["noterm", "proper"], handout: ["", PLAIN.terms] });
    expect(await ok(`GET ${set}/source?condition=proper`, ADMIN)).toMatch(/bouée.*\n.*appontement/);
    expect(await ok(`GET ${set}/source?condition=noterm`, ADMIN)).not.toContain("bouée");
  });

  test("hand out their terms in tags, which can be renamed", async () => {
    const { set } = await createTask({}, { ...PLAIN, condition: ["noterm", "proper"], handout: ["", PLAIN.terms] });
    const source = (query) => `GET ${set}/source?${query}`;
    expect(await ok(source("condition=proper&format=tagged"), ADMIN)).toContain("buoy <term_end> bouée <trans_end>");
    expect(await ok(source("condition=proper&tags=T1+T2+T3"), ADMIN)).toContain("T1 buoy T2 bouée T3");
    expect(await ok(source("condition=noterm&format=tagged"), ADMIN)).toBe(await ok(source("format=text"), ADMIN));
    expect(await call(source("tags=T1"), ADMIN)).toMatchObject({ status: 422 });
  });

  test("can name the glossary's encoding", async () => {
    const terms = file(
      Uint8Array.from("buoy,bouée\n", (letter) => letter.charCodeAt(0)),
      "glossary.csv",
    );
    const task = await createTask({}, { ...PLAIN, terms, encoding: "windows-1252" });
    expect(task.report.occurrences).toBe(8);
    expect((await task.import({ ...PLAIN, terms })).body.code).toBe("not_utf8");
  });
});

describe("a zip", () => {
  async function taskForZips(rules) {
    const task = await createTask(rules, WITH_CONDITIONS);
    const token = await task.team("Gulls");
    return {
      ...task,
      token,
      post: (route, files) => call(`POST ${task.path}/${route}`, token, { form: { file: zip(files) } }),
    };
  }

  const TWO = { "run/tern.enfr.proper.txt": LITERAL, "run/tern.enfr.noterm.txt": FLUENT, "__MACOSX/run/._tern": "x" };

  test("submits each file to its board, with a checklist of what is still missing", async () => {
    const task = await taskForZips();
    const { status, body } = await task.post("submissions", TWO);
    expect([status, body.receipts.length]).toEqual([202, 2]);
    expect(body.checklist.map(({ condition, filled, quota }) => [condition, filled, quota.left])).toEqual([
      ["proper", true, 9],
      ["random", false, 10],
      ["noterm", true, 9],
    ]);
    await drain();
    expect((await task.board(undefined, "condition=noterm")).entries).toMatchObject([
      { system: "tern", scores: { term_accuracy: 25 } },
    ]);
    expect((await task.post("submissions", TWO)).status).toBe(200);
    expect((await task.send(task.token, "tern", LITERAL, { condition: "proper" })).body.repeat).toBe(true);
  });

  test("of over 20 MB gives the same files, and the same refusals", async () => {
    const task = await taskForZips();
    const large = (files) => {
      const entries = Object.entries(files).map(([name, text]) => [name, new TextEncoder().encode(text)]);
      return zipSync({ ...Object.fromEntries(entries), README: new Uint8Array(21 * 2 ** 20) }, { level: 0 });
    };
    const post = (bytes) => call(`POST ${task.path}/submissions`, task.token, { form: { file: file(bytes, "a.zip") } });
    const damaged = large({ ...TWO, "run/tern.enfr.random.txt": "Une ligne." });
    damaged[100] ^= 1;
    expect((await post(damaged)).body.problems).toMatchObject([
      { code: "damaged_archive", file: "run/tern.enfr.proper.txt" },
      { code: "segment_count", file: "run/tern.enfr.random.txt" },
    ]);
    const { receipts } = (await post(large(TWO))).body;
    const stored = receipts.map(({ id }) => ok(`GET /submissions/${id}/file`, task.token));
    expect(await Promise.all(stored)).toEqual([LITERAL, FLUENT]);
  });

  test("with one bad file is refused by that file's name, as its check is, and none is stored", async () => {
    const task = await taskForZips();
    const before = await storedObjects();
    for (const route of ["check", "submissions"]) {
      const { status, body } = await task.post(route, { ...TWO, "run/tern.enfr.random.txt": "Une ligne." });
      expect([status, body.problems]).toMatchObject([
        422,
        [{ code: "segment_count", file: "run/tern.enfr.random.txt" }],
      ]);
    }
    expect((await task.post("check", TWO)).body.files).toMatchObject([
      { system: "tern", condition: "proper" },
      { condition: "noterm" },
    ]);
    expect(await storedObjects()).toEqual(before);
  });

  test("that passes the quota on one board stores nothing on any", async () => {
    const task = await taskForZips({ quota: 1 });
    expect((await task.post("submissions", { ...TWO, "run/auk.enfr.noterm.txt": LITERAL })).status).toBe(429);
    expect((await ok(`GET ${task.path}/submissions`, task.token)).submissions).toEqual([]);
  });

  test("of 200 files stays inside the production limits", async () => {
    const task = await createTask({ quota: 200 });
    const token = await task.team("Gulls");
    const files = Object.fromEntries(
      Array.from({ length: 200 }, (_, index) => [`system-${index}.txt`, output({ variant: ` ${index}` })]),
    );
    expect((await ok(`POST ${task.path}/submissions`, token, { form: { file: zip(files) } })).receipts).toHaveLength(
      200,
    );
    expect(
      await refusal(`POST ${task.path}/submissions`, token, { form: { file: zip({ ...files, "more.txt": FLUENT }) } }),
    ).toEqual([422, "too_many_files"]);
  });
});
