/** Each `format-N` folder is what a release wrote, and never changes. See "Stored data" in docs/development.md. */
import { existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { MATCHER_VERSION } from "../../../core/terms/matcher.ts";
import { BACKUP_FORMAT } from "../../../schema/api/backups.ts";
import { runCli, scratchFolder, startServer } from "../../server.ts";
import { outputFile } from "../who-sees-what/world.ts";
import { answerOf, record, settled } from "./record.ts";

const CURRENT = join(import.meta.dirname, `format-${BACKUP_FORMAT}`);
if (process.env.TERMBOARD_RECORD_FORMAT) await record(CURRENT);

test("the current format has been recorded", () => {
  expect(existsSync(CURRENT)).toBe(true);
});

const OPENERS = {
  "data folder": (folder) => {
    const data = scratchFolder();
    for (const [path, bytes] of Object.entries(unzipSync(readFileSync(join(folder, "data-folder.zip"))))) {
      mkdirSync(dirname(join(data, path)), { recursive: true });
      writeFileSync(join(data, path), bytes);
    }
    return startServer({ data });
  },
  backup: async (folder) => {
    const server = await startServer();
    expect(await runCli(["restore", join(folder, "backup.zip")], server.env)).toMatchObject({ code: 0 });
    return server;
  },
};

/** These views were not recorded, but must open on the closed task's outcomes, whichever matcher made them. */
async function expectClosedViews(server, reads) {
  const recorded = (pattern) => reads.find(({ path }) => pattern.test(path));
  const set = "/tasks/ended/testsets/main";
  const pair = recorded(/comparison\?/).path.split("?")[1];
  const campaign = recorded(/campaigns/).path.replace(/\/judgements.*/, "");
  const term = await answerOf(server, { path: `${set}/terms/buoy` });
  expect(term.counts).toMatchObject(recorded(/terms$/).answer.terms.find(({ id }) => id === "buoy").counts);
  for (const path of [`${set}/attribution?${pair}&metric=coterm_flexible`, `${campaign}/results`]) {
    await answerOf(server, { path });
  }
  const pages = [
    ...["", "/slices", "/terms", "/terms/buoy?sentence=Deux+bouées", `/compare?${pair}`].map(
      (view) => `/tasks/ended/main${view}`,
    ),
    recorded(/segments$/).path,
    `${campaign.replace("/tasks/", "/organise/")}/results`,
    "/organise/ended/test-sets/main",
    "/organise/ended/flags",
    "/results/ended/1",
  ];
  const headers = { Cookie: `termboard_token=${server.adminToken}` };
  for (const page of pages) expect((await fetch(server.url + page, { headers })).status, page).toBe(200);
}

describe.each(globSync("format-*", { cwd: import.meta.dirname }))("%s", (name) => {
  const folder = join(import.meta.dirname, name);

  test.each(Object.keys(OPENERS))("its %s opens whole, and its running task goes on", async (kind) => {
    const { live, reads } = JSON.parse(readFileSync(join(folder, "answers.json"), "utf8"));
    const server = await OPENERS[kind](folder);
    for (const read of reads) {
      expect({ answer: await answerOf(server, read) }, read.path).toMatchObject({ answer: read.answer });
    }

    await expectClosedViews(server, reads);

    const form = { system: "petrel", file: outputFile("phare") };
    expect((await server.api(`${live.set}/submissions`, { token: live.token, form })).status).toBe(202);
    await settled(server, live.task);
    const { entries, signatures } = await answerOf(server, { path: `${live.set}/leaderboard` });
    expect(signatures.term_accuracy).toContain(`matcher:${MATCHER_VERSION}|`);
    const ranked = entries.filter(({ rankRange }) => rankRange).map(({ system }) => system);
    expect(ranked.sort()).toEqual(["baseline", "petrel", "tern"]);
    // The sweep has now seen both tasks, and has left the closed one as it was.
    const closed = reads.find(({ path }) => path.endsWith("ended/testsets/main/leaderboard"));
    expect(await answerOf(server, closed)).toMatchObject(closed.answer);
    await server.stop();
  });
});
