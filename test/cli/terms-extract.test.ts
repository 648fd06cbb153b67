import { expect, test } from "vitest";
import { runCli, startServer } from "../server.ts";
import { writeFiles } from "./files.ts";

/** More than one call can upload. */
const PARTS = Array.from({ length: 501 }, (_, index) => `part${index}`);
const path = writeFiles({
  en: ["the valve", "untranslated", "valve", ...PARTS],
  fr: ["la vanne", "", "vanne", ...PARTS],
  short: ["0-0"],
  links: ["0-0 1-1", "", "0-0", ...PARTS.map(() => "0-0")],
});
const EXTRACT = ["terms", "extract", "--langs", "en-fr", "--source", path("en"), "--reference", path("fr")];

test("the JSON has the figures, and progress goes to stderr", async () => {
  const { stdout, stderr } = await runCli([...EXTRACT, "--alignments", path("links"), "--json"]);
  expect(JSON.parse(stdout)).toEqual([{ source: "valve", target: "vanne", frequency: 2, q: 1, dice: 1 }]);
  expect(stderr).toMatch(/100\/100.*1 candidate from 504 sentence pairs/s);
});

test("a task gets nothing from a refused run, and otherwise every candidate, though the table shows only the best", async () => {
  const server = await startServer();
  await server.api("/tasks", { json: { slug: "pumps", title: "Pumps" } });
  const env = { ...server.env, TERMBOARD_TOKEN: server.adminToken };
  const args = [...EXTRACT, "--alignments", path("links"), "--min-frequency", "1", "--task", "pumps"];
  const refused = await runCli([...EXTRACT, "--alignments", path("short"), "--task", "pumps"], env);
  expect([refused.code, await (await server.api("/tasks/pumps/termbanks")).json()]).toEqual([1, { termBanks: [] }]);
  const { stdout } = await runCli(args, env);
  expect(stdout).toMatch(/^1\.00 +1\.00 +2 +valve +vanne$/m);
  expect(stdout.trimEnd().split("\n")).toHaveLength(51);
  expect(await (await server.api("/tasks/pumps/termbanks")).text()).toContain('"candidates":502');
});
