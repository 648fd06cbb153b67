import { parse } from "content-disposition";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { writeFiles } from "../files.ts";
import { runCli, sharedServer } from "../server.ts";
import { describeInBrowser, openPage } from "../site/browser.ts";
import { onHomePage } from "../site/task.ts";

const NAMES = [
  "<script>alert(1)</script>",
  "'; DROP TABLE teams; --",
  "=SUM(A1)",
  "Cohere CAT+",
  "../x",
  `"><img src=x> 'a' &amp; $(id)`,
  "100%25 ?a=b#c",
  "Équipe 翻訳 🌍",
];
const ALL = NAMES.join(" ");

const TASK = "/tasks/t";
const SET = `${TASK}/testsets/s`;
const SOURCES = ["Open the valve.", "Close the valve."];
const REFERENCES = ["Ouvrez la vanne.", "Fermez la vanne."];
const TEST_SET = SOURCES.map((source, index) =>
  JSON.stringify({ source, references: [REFERENCES[index]], terms: [{ source: "valve", targets: ["vanne"] }] }),
);
const file = (lines, name) => new File([lines.join("\n")], name);
const query = (condition) => new URLSearchParams({ condition });
/** A form's sender escapes the quotes and line breaks in a file's name, as HTML prescribes. */
const asSent = (name) => name.replace(/["\r\n]/g, encodeURIComponent);
const downloadName = ({ headers }) => parse(headers.get("Content-Disposition")).parameters.filename;

const server = sharedServer();
const entrants = new Map();

async function ok(path, options) {
  const response = await server.api(path, options);
  const body = await response.json();
  expect(response.ok, body.detail).toBe(true);
  return body;
}

// Every name is a condition. It is also a team, with a system, a description and a file, on the first one's board.
beforeAll(async () => {
  await ok("/tasks", { json: { slug: "t", title: ALL, description: ALL } });
  await ok(`${TASK}/testsets`, {
    form: { slug: "s", title: ALL, langs: "en-fr", testset: file(TEST_SET, "test.jsonl"), condition: NAMES },
  });
  for (const name of NAMES) {
    const { token } = await ok(`${TASK}/teams`, { json: { name, contact: name } });
    const form = { system: name, condition: NAMES[0], file: file(REFERENCES, name) };
    const receipt = await ok(`${SET}/submissions`, { token, form });
    await ok(`${TASK}/teams/me/systems`, { token, method: "PATCH", json: { system: name, description: name } });
    entrants.set(name, { token, receipt });
  }
  const isSettled = async () => expect((await ok(`${TASK}/scoring`)).testSets[0].settled).toBe(true);
  await vi.waitFor(isSettled, { timeout: 60_000 });
});

test("titles, conditions and the log come back as they were typed", async () => {
  expect(await ok(TASK)).toMatchObject({ title: ALL, description: ALL, testSets: [{ title: ALL, conditions: NAMES }] });
  const log = JSON.stringify(await ok(`${TASK}/log`));
  for (const name of NAMES) expect(log).toContain(`"team":${JSON.stringify(name)}`);
});

describe.each(NAMES)("%s", (name) => {
  test("stays text in the API, and finds its team and its board", async () => {
    const { receipt } = entrants.get(name);
    const named = { team: name, system: name, description: name };
    expect(receipt).toMatchObject({ team: name, system: name, condition: NAMES[0] });
    expect(await ok(`/submissions/${receipt.id}`)).toMatchObject({ ...named, file: { name: asSent(name) } });
    expect(await ok(`${TASK}/teams/${encodeURIComponent(name)}`)).toMatchObject({ name, contact: name });
    for (const board of [`${SET}/leaderboard`, `${TASK}/overall`]) {
      expect((await ok(board, { token: null })).entries).toContainEqual(expect.objectContaining(named));
      expect((await ok(`${board}?${query(name)}`, { token: null })).condition).toBe(name);
    }
  });

  test("names a download without naming a folder", async () => {
    const { token, receipt } = entrants.get(name);
    const output = await server.api(`/submissions/${receipt.id}/file`, { token });
    expect(downloadName(output)).toBe(asSent(name).replaceAll("/", "_").replace("..", "_."));
    expect(output.headers.get("Content-Type")).toBe("application/octet-stream");
    const source = await server.api(`${SET}/source?format=jsonl&${query(name)}`, { token });
    expect(downloadName(source)).toBe(`t.s.${name.replaceAll("/", "_")}.jsonl`);
  });
});

test.each([
  ["a line break", "a\r\nSet-Cookie: b=c", "a%0D%0ASet-Cookie: b=c"],
  ["a terminal's escape", "a\u001b[2J", "a_[2J"],
  ["a leading dot", ".profile", "_profile"],
  ["a reversal of the text", "a\u202etxt.exe", "a_txt.exe"],
  ["an emoji where it is cut short", `🌍${"x".repeat(199)}`, `\ufffd${"x".repeat(199)}`],
])("a file name with %s still downloads safely", async (system, name, expected) => {
  const { id } = await ok(`${SET}/submissions`, {
    form: { system, condition: NAMES[1], file: file(REFERENCES, name) },
  });
  const response = await server.api(`/submissions/${id}/file`);
  expect([downloadName(response), response.headers.get("Set-Cookie")]).toEqual([expected, null]);
});

test("an export keeps the conditions' names", async () => {
  const exported = await (await server.api(`${SET}/export`)).text();
  const form = { slug: "copy", langs: "en-fr", testset: new File([exported], "copy.jsonl") };
  await ok("/tasks", { json: { slug: "copy", title: "Copy" } });
  await ok("/tasks/copy/testsets", { form });
  expect((await ok("/tasks/copy/testsets/copy")).conditions).toEqual(NAMES);
});

test("the CLI prints names as typed, and lets none steer the terminal", async () => {
  const path = writeFiles({ "output.txt": REFERENCES })("output.txt");
  const where = ["--task", "t", "--testset", "s", "--condition", NAMES[5]];
  const submitted = await runCli(["submit", ...where, "--team", NAMES[1], "--system", NAMES[0], path], server.env);
  expect(submitted.stdout).toContain(`${NAMES[0]}, of ${NAMES[1]}`);
  expect(submitted.stdout).toContain(`condition ${NAMES[5]}`);

  const created = await runCli(["task", "create", "escaped", "--title", `\u001b[2J${ALL}`], server.env);
  expect(created.stdout).toContain(`escaped: \\u001b[2J${ALL}`);
});

describeInBrowser("on pages", () => {
  async function textOf(page) {
    expect(await page.locator("script:not([src]), img[src='x']").count()).toBe(0);
    return page.locator("body").textContent();
  }

  test("titles and descriptions stay text", async () => {
    const page = await openPage(server, "/");
    for (const path of [(await onHomePage(server, "t")).path, TASK, `${TASK}/s`, `${TASK}/s/submit`]) {
      await page.goto(path);
      expect(await textOf(page), path).toContain(ALL);
    }
    expect(await page.title()).toContain(ALL);
  });

  test("each condition's tab leads to its board, and each system's link to its submission", async () => {
    const page = await openPage(server, `${TASK}/s`);
    const tabs = page.getByRole("navigation", { name: "Condition" });
    for (const name of NAMES) {
      await page.goto(`${TASK}/s`);
      await tabs.getByRole("link", { name, exact: true }).click();
      expect((await tabs.locator("[aria-current]").textContent()).trim()).toBe(name);

      await page.goto(`${TASK}/s`);
      await page.locator("#ranking").getByRole("link", { name, exact: true }).click();
      await page.waitForURL(`**/submissions/${entrants.get(name).receipt.id}`);
      await textOf(page);
      expect(await page.locator("h1").textContent()).toContain(name);
    }
  });
});
