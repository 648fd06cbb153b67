import { expect, test } from "vitest";
import { ADMIN, call, HOUR, inTime, ok, refusal, storedObjects, sweep, travel } from "../../installation.ts";
import { createTask, file, SEGMENTS, testSetFile, WITH_CONDITIONS } from "../../shared-task.ts";

const handOut = ({ set }, content, fields = {}) =>
  call(`POST ${set}/handouts`, ADMIN, { form: { file: file(content, "samples.json"), ...fields } });
const storedFiles = async () => (await storedObjects()).filter((key) => key.startsWith("handouts/"));

test("a file opens with its own condition, and until then not even its name comes out", async () => {
  const task = await createTask({ conditions: [{ name: "proper", opensAt: inTime(HOUR) }] }, WITH_CONDITIONS);
  const team = await task.team("Gulls");
  await handOut(task, "<script>early</script>", { condition: "noterm", name: "Règles (1).html" });
  await handOut(task, "late", { condition: "proper" });
  const names = async (token) => (await ok(`GET ${task.path}/handouts`, token)).files.map(({ name }) => name);
  const late = (name) => `GET ${task.set}/handouts/${name}?condition=proper`;

  expect([await names(undefined), await names(team)]).toEqual([[], ["Règles (1).html"]]);
  for (const name of ["samples.json", "absent.json"])
    expect(await refusal(late(name), team)).toEqual([403, "not_open"]);
  expect(await refusal(`GET ${task.set}/handouts/samples.json?condition=noterm`, team)).toEqual([404, "not_found"]);
  const { body, headers } = await call(`GET ${task.set}/handouts/Règles (1).html?condition=noterm`, team);
  expect([body, Object.fromEntries(headers)]).toMatchObject([
    "<script>early</script>",
    {
      "content-type": "application/octet-stream",
      "content-disposition": expect.stringMatching(/^attachment; /),
      "x-content-type-options": "nosniff",
      "cache-control": "no-store",
    },
  ]);

  travel(2 * HOUR);
  expect(await ok(late("samples.json"), team)).toBe("late");
  expect(await refusal(late("samples.json"))).toEqual([401, "token_needed"]);
  await ok(`POST ${task.set}/release`, ADMIN);
  expect(await names(undefined)).toEqual(["samples.json", "Règles (1).html"]);
});

test("the sweep deletes a file that was replaced, removed, or in a deleted test set, and no other", async () => {
  const task = await createTask();
  const before = (await storedFiles()).length;
  const leftAfterSweep = async () => {
    travel(2 * HOUR);
    await sweep();
    return (await storedFiles()).length - before;
  };
  const outcomes = [];
  for (const [content, name] of [["a"], ["a"], ["b", "Samples.json"], ["c", "other.txt"]]) {
    outcomes.push((await handOut(task, content, { name })).body.outcome);
  }
  expect(outcomes).toEqual(["added", "unchanged", "replaced", "added"]);
  expect([await leftAfterSweep(), await ok(`GET ${task.set}/handouts/Samples.json`, ADMIN)]).toEqual([2, "b"]);
  await ok(`DELETE ${task.set}/handouts/other.txt`, ADMIN);
  expect(await leftAfterSweep()).toBe(1);
  await ok(`DELETE ${task.set}`, ADMIN);
  expect(await leftAfterSweep()).toBe(0);
});

test("an unsafe name, an empty file, the hidden references and a file too many are refused", async () => {
  const task = await createTask();
  const codeOf = async (...args) => (await handOut(task, ...args)).body.code;
  for (const name of ["../a.txt", ".profile", "-rf", "a\r\nb", "a\u202Etxt.exe", "NUL.txt", "a.", "a".repeat(81)]) {
    expect(await codeOf("a", { name }), name).toBe("unsafe_name");
  }
  expect(await codeOf("")).toBe("empty_file");
  const hidden = await testSetFile().text();
  for (const text of [hidden, hidden.replaceAll("é", "\\u00e9")]) expect(await codeOf(text)).toBe("holds_references");

  const samples = await testSetFile(SEGMENTS.slice(0, 10)).text();
  for (let index = 0; index < 20; index++) expect(await codeOf(samples, { name: `${index}.json` })).toBeUndefined();
  expect([await codeOf("a"), await codeOf("a", { name: "0.json" })]).toEqual(["too_many_files", undefined]);
});
