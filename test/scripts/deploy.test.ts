import { spawnSync } from "node:child_process";
import { globSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { deploy } from "../../scripts/deploy/deploy.ts";
import { readTarget } from "../../scripts/deploy/wrangler.ts";
import { scratchFolder } from "../server.ts";
import { Account } from "./cloudflare-account.ts";

const target = readTarget();
const MIGRATIONS = globSync("*.sql", { cwd: "migrations" }).sort();
const RESOURCES = ["d1 termboard", "r2 termboard", "queues termboard-jobs", "queues termboard-dead-letters"];

let account = null;
let tokens = "";
const tokenFile = () => join(tokens, "termboard/admin-token");
const keptToken = () => readFileSync(tokenFile(), "utf8").trim();
const run = () => deploy(account.wrangler, target, tokens);

function startAfresh() {
  account = new Account(MIGRATIONS);
  tokens = scratchFolder();
}

beforeEach(() => {
  vi.stubEnv("CI", undefined);
  vi.stubEnv("TERMBOARD_ADMIN_TOKEN", undefined);
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  startAfresh();
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test("a first deploy creates everything, and publishes last", () => {
  run();
  expect(account.changes).toEqual([...RESOURCES, ...MIGRATIONS, "publish"]);
});

test("the token is kept for its owner alone, and is in no command line or output", () => {
  run();
  expect(account.secret).toBe(keptToken());
  expect(statSync(tokenFile()).mode & 0o777).toBe(0o600);
  expect(readdirSync(join(tokens, "termboard"))).toEqual(["admin-token"]);
  expect(JSON.stringify([account.commands, process.stderr.write.mock.calls])).not.toContain(account.secret);
});

test("an upgrade migrates, then publishes, and keeps the secret whatever token is at hand", () => {
  run();
  Object.assign(account, { changes: [], secret: "set by the organiser" });
  const newest = account.ledger.pop();
  vi.stubEnv("TERMBOARD_ADMIN_TOKEN", "x".repeat(40));
  run();
  expect([account.changes, account.secret]).toEqual([[newest, "publish"], "set by the organiser"]);
});

test.each(["d1 list", "r2 bucket info", "queues info", "secret list"])(
  "if `%s` fails, nothing is changed",
  (lookup) => {
    account.refuses = (command) => command.startsWith(lookup);
    expect(run).toThrow(/Authentication error.*run the deploy again/s);
    expect([account.changes, readdirSync(tokens)]).toEqual([[], []]);
  },
);

test("whichever reply is lost, the next run finishes the job with the token on file", () => {
  run();
  const steps = account.commands.length;
  for (let step = 1; step <= steps; step++) {
    startAfresh();
    account.losesReply = step;
    expect(run).toThrow("fetch failed");
    run();
    expect(account.changes.filter((change) => change !== "publish")).toEqual([...RESOURCES, ...MIGRATIONS]);
    expect(account.secret).toBe(keptToken());
  }
});

test("a publication that was called off is no success, and its token serves the next", () => {
  account.declines = true;
  expect(run).toThrow("did not get its token");
  const token = keptToken();
  account.declines = false;
  run();
  expect(account.secret).toBe(token);
});

test.each([
  ["is ahead of the code", [...MIGRATIONS, "9999_later.sql"], "newer Termboard"],
  ["lacks a migration", MIGRATIONS.slice(0, -1), "was not applied"],
])("nothing is published on a database that %s", (_, migrations, message) => {
  account = new Account(migrations);
  expect(run).toThrow(message);
  expect(account.changes).not.toContain("publish");
});

test("in CI the first token must be given, and be long", () => {
  vi.stubEnv("CI", "true");
  expect(run).toThrow("would be lost");
  vi.stubEnv("TERMBOARD_ADMIN_TOKEN", "short");
  expect(run).toThrow("too short");
  expect(account.changes).toEqual([]);
  vi.stubEnv("TERMBOARD_ADMIN_TOKEN", "x".repeat(40));
  run();
  expect(account.secret).toBe("x".repeat(40));
});

test("the real wrangler packs the Worker in a dry run, with no account", () => {
  const { status, stdout, stderr } = spawnSync(process.execPath, ["scripts/launch.js", "deploy", "--dry-run"], {
    encoding: "utf8",
    env: { PATH: process.env.PATH, HOME: scratchFolder() },
  });
  expect(status, stderr).toBe(0);
  for (const binding of ["DB", "OBJECTS", "JOBS", "ASSETS", "SIGN_INS"]) expect(stdout).toContain(`env.${binding}`);
  expect(stdout).toContain("--dry-run: exiting now.");
  expect(stderr).toContain("Nothing was sent.");
});
