import { env } from "cloudflare:workers";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { ADMIN, call, drain, HOUR, inTime, ok, refusal, storedObjects, travel } from "../../installation.ts";
import { createTask, FLUENT, file, idsOn, LITERAL, PERFECT, systemsOn, WITH_CONDITIONS } from "../../shared-task.ts";

const zipOf = (outputs) =>
  file(zipSync(Object.fromEntries(Object.entries(outputs).map(([name, text]) => [name, strToU8(text)]))), "all.zip");
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const hide = (id) => ok(`PATCH /submissions/${id}`, ADMIN, { json: { hiddenReason: "Post-edited" } });

describe.each(["one file", "a zip"])("a check of %s gives the answer of submitting it", (kind) => {
  const zipped = kind === "a zip";

  function answerOf({ status, body }) {
    if (status >= 400) return { status, code: body.code, detail: body.detail };
    const { outcome, late, quota, warnings } = body.files?.[0] ?? body.receipts?.[0] ?? body;
    return { outcome, late, quota, warnings };
  }

  const closed = () => travel(2 * HOUR);
  const cases = {
    "a new file": [{}, async () => {}, { outcome: "new", late: false, quota: { left: 9 } }],
    "over quota": [{ quota: 1 }, (send) => send(LITERAL), { status: 429, code: "quota_exceeded" }],
    "over the daily limit": [{ dailyQuota: 1 }, (send) => send(LITERAL), { code: "daily_quota_exceeded" }],
    late: [{}, closed, { outcome: "new", late: true, warnings: [{ code: "late" }] }],
    "a repeat, with no quota left": [{ quota: 1 }, (send) => send(FLUENT), { outcome: "repeat" }],
    "a replaced file": [{}, (send) => send(FLUENT).then(() => send(LITERAL)), { outcome: "reinstated" }],
    "a replaced file after the close": [
      {},
      (send) =>
        send(FLUENT)
          .then(() => send(LITERAL))
          .then(closed),
      { outcome: "repeat", late: false, warnings: [{ code: "frozen" }] },
    ],
    "an entry that only a late file has followed": [
      {},
      (send) =>
        send(FLUENT)
          .then(closed)
          .then(() => send(LITERAL)),
      { outcome: "repeat", warnings: [] },
    ],
    "a hidden file": [{}, (send) => send(FLUENT).then(hide), { warnings: [{ code: "hidden" }] }],
    "a file whose scoring failed": [
      {},
      async (send) => {
        const id = await send(FLUENT);
        await env.DB.prepare("update jobs set status = 'failed' where submissionId = ?").bind(id).run();
        await env.DB.prepare("update submissions set scoredAt = null where id = ?").bind(id).run();
      },
      { outcome: "retried", quota: { left: 9 } },
    ],
    "before the opening": [{ opens: true }, async () => {}, { status: 403, code: "not_open" }],
  };

  test.each(Object.keys(cases))("for %s", async (name) => {
    const [{ opens, ...rules }, prepare, expected] = cases[name];
    const task = await createTask({ closesAt: inTime(HOUR), opensAt: opens && inTime(HOUR / 2), ...rules });
    const token = await task.team("Gulls");
    await prepare((text) => task.submit(token, "tern", text));
    const form = zipped ? { file: zipOf({ "tern.txt": FLUENT }) } : { file: file(FLUENT), system: "tern" };
    const ask = async (what) => answerOf(await call(`POST ${zipped ? task.path : task.set}/${what}`, token, { form }));
    const state = async () => [await storedObjects(), await ok(`GET ${task.path}/submissions`, token)];

    const before = await state();
    const checked = await ask("check");
    expect(await state()).toEqual(before);
    expect(checked).toMatchObject(expected);
    expect(await ask("submissions")).toEqual(checked);
    await drain();
  });
});

describe("a check", () => {
  test("with no system is for a new one, unless a system has sent the file", async () => {
    const task = await createTask({ quota: 1 });
    const token = await task.team("Gulls");
    const check = async (text) => (await call(`POST ${task.set}/check`, token, { form: { file: file(text) } })).body;
    expect(await check(FLUENT)).toMatchObject({ format: "text", segments: 40, system: null, outcome: "new" });
    await task.submit(token, "tern", FLUENT);
    expect(await check(FLUENT)).toMatchObject({ system: "tern", outcome: "repeat" });
    expect(await check(LITERAL)).toMatchObject({ code: "quota_exceeded" });
  });

  test("with no condition is refused only when every open one would refuse it", async () => {
    const conditions = [{ name: "random", opensAt: inTime(HOUR) }];
    const task = await createTask({ quota: 1, conditions }, WITH_CONDITIONS);
    const token = await task.team("Gulls");
    const check = async () => (await call(`POST ${task.set}/check`, token, { form: { file: file(FLUENT) } })).body;
    expect(await check()).toMatchObject({ condition: "proper", warnings: [] });
    await task.submit(token, "tern", LITERAL, { condition: "proper" });
    expect(await check()).toMatchObject({
      condition: "noterm",
      warnings: [{ code: "other_condition", message: expect.stringContaining("en-fr (proper)") }],
    });
    await task.submit(token, "tern", LITERAL, { condition: "noterm" });
    expect((await check()).code).toBe("quota_exceeded");
  });

  test("for a team that does not exist says so and adds none, and is for organisers alone", async () => {
    const task = await createTask();
    const form = { file: file(FLUENT), team: "Seals" };
    expect(codesOf(await ok(`POST ${task.set}/check`, ADMIN, { form }))).toEqual(["team_created"]);
    expect((await ok(`GET ${task.path}/teams`, ADMIN)).teams).toEqual([]);
    expect(await refusal(`POST ${task.set}/check`, await task.team("Gulls"), { form })).toEqual([403, "forbidden"]);
  });
});

describe("a zip", () => {
  const send = (task, token, outputs) =>
    call(`POST ${task.path}/submissions`, token, { form: { file: zipOf(outputs) } });

  test("keeps a year in its system's name where the test set has no years", async () => {
    const task = await createTask({}, WITH_CONDITIONS);
    const token = await task.team("Gulls");
    await send(task, token, { "nmt.2024.en-fr.noterm.txt": FLUENT });
    await send(task, token, { "nmt.2025.en-fr.noterm.txt": LITERAL });
    await drain();
    expect(systemsOn(await task.board(token, "condition=noterm")).sort()).toEqual(["nmt.2024", "nmt.2025"]);
  });

  test("joins the years of a test set that is like WMT25's track 2", async () => {
    const lines = [2015, 2017].map((year) =>
      JSON.stringify({ en: `The buoy in ${year}.`, fr: `La bouée en ${year}.`, proper: { buoy: ["bouée"] } }),
    );
    const task = await createTask({}, { testset: file(lines.join("\n")) });
    const years = { "nmt.2015.enfr.proper.jsonl": lines[0], "nmt.2017.enfr.proper.jsonl": lines[1] };
    expect((await send(task, ADMIN, years)).body.receipts).toMatchObject([{ system: "nmt" }]);
    await drain();
  });

  test("is told which of its files are for a condition that has not opened", async () => {
    const task = await createTask({ conditions: [{ name: "proper", opensAt: inTime(HOUR) }] }, WITH_CONDITIONS);
    const outputs = { "a.noterm.txt": FLUENT, "a.proper.txt": FLUENT, "b.proper.txt": FLUENT };
    expect(await send(task, await task.team("Gulls"), outputs)).toMatchObject({
      status: 403,
      body: { code: "not_open", problems: [{ file: "a.proper.txt" }, { file: "b.proper.txt" }] },
    });
  });

  test("that can never fit the daily limit is not told to wait, even if another of its boards only has to", async () => {
    const task = await createTask({ dailyQuota: 1 }, WITH_CONDITIONS);
    const token = await task.team("Gulls");
    await task.submit(token, "a", LITERAL, { condition: "proper" });
    const outputs = { "a.proper.txt": FLUENT, "a.noterm.txt": FLUENT, "b.noterm.txt": FLUENT };
    const { status, headers, body } = await send(task, token, outputs);
    expect([status, headers.get("Retry-After")]).toEqual([429, null]);
    expect(body.detail).toMatch(/\(noterm\), and the zip needs 2, so waiting will not help/);
  });
});

describe("an encoding", () => {
  const latin = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

  test("that garbles UTF-8 is refused, and the same bytes without it are scored", async () => {
    const task = await createTask();
    const token = await task.team("Gulls");
    expect((await task.send(token, "tern", PERFECT, { encoding: "windows-1252" })).body.code).toBe("wrong_encoding");
    const id = await task.submit(token, "tern", PERFECT);
    expect((await ok(`GET /submissions/${id}`)).scores.chrf).toBe(100);
  });

  test("makes a new submission of the same bytes only where it changes their text", async () => {
    const task = await createTask();
    const token = await task.team("Gulls");
    const submit = (encoding) => task.submit(token, "tern", latin(PERFECT), { encoding });
    const wrong = await submit("windows-1250");
    const right = await submit("windows-1252");
    expect(right).not.toBe(wrong);
    expect((await task.board()).entries).toMatchObject([{ submission: right, scores: { chrf: 100 } }]);
    expect([await submit("iso-8859-15"), await submit("windows-1250")]).toEqual([right, wrong]);
  });

  test("need not be named again to reinstate a file, which is possible until the close", async () => {
    const task = await createTask({ closesAt: inTime(HOUR) });
    const token = await task.team("Gulls");
    const id = await task.submit(token, "tern", latin(PERFECT), { encoding: "windows-1252" });
    await ok(`POST /submissions/${id}/withdraw`, token);
    expect(await ok(`POST /submissions/${id}/reinstate`, token)).toMatchObject({
      ...{ id, outcome: "reinstated" },
      quota: { left: 9 },
    });
    expect(idsOn(await task.board())).toEqual([id]);

    travel(2 * HOUR);
    expect((await ok(`GET /submissions/${id}`)).frozen).toBe(false);
    expect((await ok(`POST /submissions/${id}/withdraw`, ADMIN)).frozen).toBe(true);
    expect(await refusal(`POST /submissions/${id}/reinstate`, token)).toEqual([403, "frozen"]);
  });
});

test("the checklist has the entries that the board shows, and does not tick a hidden one", async () => {
  const task = await createTask();
  const token = await task.team("Gulls");
  const place = async () => (await ok(`GET ${task.path}/teams/me/checklist`, token)).checklist[0];
  const first = await task.submit(token, "tern", FLUENT);
  const { id: second } = (await task.send(token, "tern", LITERAL)).body;
  expect(await place()).toMatchObject({ filled: true, systems: ["tern"], entries: [first] });
  await drain();
  expect((await place()).entries).toEqual([second]);
  await hide(second);
  expect(await place()).toMatchObject({ filled: false, systems: [], hidden: ["tern"], entries: [] });
  await task.submit(token, "tern", FLUENT);
  expect(await place()).toMatchObject({ filled: true, hidden: [], entries: idsOn(await task.board()) });
});

test("padding and tags are refused at no cost, and a check and a receipt warn of the language and the order", async () => {
  const task = await createTask();
  const token = await task.team("Gulls");
  const bad = { output_too_long: FLUENT.replace(/.+/g, "$&".repeat(5)), leftover_tags: `<term_end>${FLUENT}` };
  for (const [code, text] of Object.entries(bad)) expect((await task.send(token, "tern", text)).body.code).toBe(code);

  const german = (day) =>
    `Am Tag ${day} hat die Mannschaft das Boot bei dem alten Tor im Norden und nicht hier gefunden.\n`;
  const text = Array.from({ length: 40 }, (_, index) => german(index + 1)).join("");
  const check = await ok(`POST ${task.set}/check`, token, { form: { file: file(text) } });
  const { body: receipt } = await task.send(token, "tern", text);
  for (const reply of [check, receipt]) expect(codesOf(reply)).toEqual(["misaligned", "wrong_language"]);
  expect(receipt.quota.left).toBe(9);
});
