// One task from its rules to its publication, through the CLI alone. Each test builds on those before it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { inSample } from "../files.ts";
import { runCli, scratchFolder, sharedServer } from "../server.ts";

const TEAM = "=A/B? #1 100%";
const IN_TASK = ["--task", "med"];
const IN_SET = [...IN_TASK, "--testset", "test"];
const VISITOR = "";

const server = sharedServer();
let [token, terse, balanced] = [];

const run = (args, as = server.adminToken) => runCli(args, { ...server.env, TERMBOARD_TOKEN: as });

async function say(args, as) {
  const { code, stdout, stderr } = await run(args, as);
  expect(code, stderr).toBe(0);
  return stdout.trimEnd();
}

const ask = async (args, as) => JSON.parse(await say([...args, "--json"], as));
const upload = (name, as = name) => new File([readFileSync(inSample(name))], as);
const importTestSet = (form) =>
  server.api("/tasks/med/testsets", {
    form: { slug: "test", langs: "en-fr", testset: upload("testset.jsonl"), ...form },
  });
const roleOf = async (token) => (await (await server.api("/session", { token })).json()).role;
const official = async () =>
  (await (await server.api("/tasks/med/testsets/test/leaderboard?systems=primary")).json()).entries.map(
    ({ system }) => system,
  );

beforeAll(async () => {
  await say([
    "task",
    "create",
    "med",
    "--title",
    "Medical",
    "--closes-at",
    "2999-01-01 AoE",
    "--daily-quota",
    "3",
    "--blind",
  ]);
  await importTestSet();
});

test("an update sets and unsets rules, and leaves the others", async () => {
  const changed = await ask(["task", "update", "med", "--quota", "5", "--no-blind", "--unset", "daily-quota"]);
  expect(changed).toMatchObject({ quota: 5, blind: false, dailyQuota: null, pseudonyms: false, holdout: 0.3 });
  expect(await say(["task", "show", "med"], VISITOR)).toMatch(/Closes +2999-01-02T11:59:59.*test +en-fr +hidden/s);
  expect(await say(["task", "list"], VISITOR)).toMatch(/^med +Medical +Open +2999\S+ +1$/m);
});

test("a condition's dates change apart from the task's and from the other conditions'", async () => {
  const update = (...args) => ["task", "update", "med", "--condition", ...args];
  expect((await run(update("noterm", "--closes-at", "2998-01-01T00:00Z"))).stderr).toContain("Check its spelling");
  await say(update("proper", "--opens-at", "2998-01-02T00:00Z", "--closes-at", "2998-02-01T00:00Z"));
  expect(await ask(update("proper", "--unset", "closes-at"))).toMatchObject({
    closesAt: "2999-01-02T11:59:59.999Z",
    conditions: [
      { name: "noterm", opensAt: null, closesAt: "2998-01-01T00:00:00.000Z" },
      { name: "proper", opensAt: "2998-01-02T00:00:00.000Z", closesAt: null },
    ],
  });
});

test.each([
  [["task", "update", "med"], "at least one setting"],
  [["task", "update", "med", "--holdout", "0.1", "--unset", "holdout"], "both set and unset"],
  [["task", "update", "med", "--condition", "proper", "--quota", "1"], "without --condition"],
  [["team", "extend", "A", ...IN_TASK], "--until or --unset"],
])("%j is wrong usage", async (args, hint) => {
  expect(await run(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(hint) });
});

test("a team registers, and gets the source once it is approved", async () => {
  token = await say(["team", "register", TEAM, ...IN_TASK, "--contact", "a@example.org"], VISITOR);
  const output = join(scratchFolder(), "source.txt");
  const source = ["source", ...IN_SET, "--format", "text", "--output", output];
  expect((await run(source, token)).code).toBe(1);
  expect(await say(["team", "list", ...IN_TASK])).toMatch(/=A\/B\? #1 100% +pending .*a@example.org/);
  await say(["team", "approve", TEAM, ...IN_TASK]);
  await say(source, token);
  expect(readFileSync(output, "utf8").trimEnd().split("\n")).toHaveLength(100);
});

test("an extension and a grant show on the team's checklist", async () => {
  await say(["team", "extend", TEAM, ...IN_TASK, "--until", "2999-02-01T00:00Z"]);
  await say(["team", "grant", TEAM, ...IN_TASK, "--extra", "2"]);
  expect(await say(["team", "checklist", ...IN_TASK], token)).toMatch(/open +2999-02-01\S+ +MISSING +7 of 7/);
  expect(await ask(["team", "extend", TEAM, ...IN_TASK, "--unset"])).toMatchObject({ extension: null, extraQuota: 2 });
});

test("a team marks and describes its primary system, and the boards show it", async () => {
  const send = async (system) => {
    const form = { system, file: upload(`outputs/${system}.txt`, "../my output;.txt") };
    return (await (await server.api("/tasks/med/testsets/test/submissions", { token, form })).json()).id;
  };
  [terse, balanced] = [await send("terse"), await send("balanced")];
  expect(await say(["task", "progress", "med", "--wait"])).toMatch(/test +1 +2 of 2 +0 +settled/);
  await say(["team", "primary", "terse", ...IN_TASK], token);
  await say(["team", "describe", "terse", "Few words", ...IN_TASK], token);
  expect(await say(["team", "show", ...IN_TASK, "--team", TEAM])).toMatch(/^terse +primary +Few words$/m);

  const { entries } = await ask(["overall", ...IN_TASK, "--official"], VISITOR);
  expect(entries).toMatchObject([{ system: "terse" }]);
  const board = await say(["board", ...IN_SET], VISITOR);
  expect(board).toContain("without the held-out segments");
  expect(board).toMatch(new RegExp(`terse .* ${entries[0].scores.coterm_flexible.toFixed(2)} .* primary$`, "m"));
  expect(await ask(["board", ...IN_SET, "--final", "--metric", "bleu"])).toMatchObject({
    scope: "final",
    metric: "bleu",
  });
});

test("a download has the bytes that were sent, under a plain name that replaces no file", async () => {
  const [folder, home] = [scratchFolder(), process.cwd()];
  process.chdir(folder);
  onTestFinished(() => process.chdir(home));
  await say(["submission", "download", terse], token);
  const [name] = readdirSync(folder);
  expect(name).toMatch(new RegExp(`^${terse}\\.[\\w.]*my_output_\\.txt$`));
  expect(readFileSync(name).equals(readFileSync(inSample("outputs/terse.txt")))).toBe(true);
  expect((await run(["submission", "download", terse], token)).stderr).toContain("a file is in the way");
});

test("entries are hidden, shown again, cleared and withdrawn", async () => {
  await say(["submission", "hide", terse, "--reason", "Post-edited"]);
  expect(await official()).toEqual(["balanced"]);
  expect(await say(["submission", "show", terse], token)).toMatch(/scored, hidden\nHidden for +Post-edited.*bleu/s);
  await say(["submission", "unhide", terse]);
  expect(await official()).toEqual(["terse"]);
  await say(["submission", "clear", terse]);
  await say(["submission", "withdraw", balanced], token);
  expect(await say(["submission", "list", ...IN_SET, "--team", TEAM])).toMatch(
    /balanced .* scored, withdrawn +\d+\.\d\d\n.*terse .* scored +\d+\.\d\d$/,
  );
  expect((await run(["submission", "retry", terse])).stderr).toContain("no failed scoring");
});

test("a team's token is replaced and revoked", async () => {
  const replaced = await say(["team", "token", "replace", ...IN_TASK], token);
  expect([await roleOf(token), await roleOf(replaced)]).toEqual([undefined, "team"]);
  await say(["team", "token", "revoke", ...IN_TASK, "--team", TEAM]);
  expect(await roleOf(replaced)).toBeUndefined();
});

test("a named organiser acts under that name until removed", async () => {
  const first = await say(["organiser", "create", "Chair", ...IN_TASK]);
  const second = await say(["organiser", "token", "replace", "Chair", ...IN_TASK]);
  expect(await roleOf(first)).toBeUndefined();
  await server.api("/tasks/med/teams", { json: { name: "Spam" } });
  expect(await ask(["team", "reject", "Spam", ...IN_TASK], second)).toMatchObject({ status: "rejected" });
  await say(["organiser", "remove", "Chair", ...IN_TASK]);
  expect([await roleOf(second), await ask(["organiser", "list", ...IN_TASK])]).toEqual([undefined, { organisers: [] }]);
  expect(await say(["task", "log", "med"])).toMatch(
    /Chair +Changed a team .*rejected.*stuffing cleared: yes.*Created the task/s,
  );
});

test("a closed task is published, re-scored under a label, and published again", async () => {
  expect((await run(["task", "publish", "med"])).code).toBe(1);
  await server.api("/tasks/med/testsets/test/release", { method: "POST" });
  expect(await say(["task", "publish", "med"])).toBe(`Published at ${server.url}/results/med/1`);
  await importTestSet({ matching: "exact" });
  expect(await say(["task", "rescore", "med", "--label", "Exact"])).toContain("Re-scoring test.");
  await say(["task", "progress", "med", "--wait"]);
  expect(await say(["board", ...IN_SET], VISITOR)).toContain("version 2, re-scored: Exact");
  expect(await ask(["task", "publish", "med", "--label", "Exact"])).toMatchObject({ number: 2 });
});
