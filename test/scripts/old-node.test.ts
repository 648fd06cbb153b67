import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { writeFiles } from "../files.ts";
import { BIN } from "../server.ts";

const POSE_AS_NODE_20 = [
  'if (!process.env.TERMBOARD_RELAUNCHED) Object.defineProperty(process.versions, "node", { value: "20.9.0" });',
];

const PROGRAM = [
  'process.on("SIGTERM", () => process.exit(7));',
  "console.log(process.versions.node, ...process.argv.slice(2));",
  'if (process.argv[2] === "wait") setTimeout(() => console.log("left behind"), 60_000);',
  "else process.exitCode = 2;",
];

const MICROMAMBA = ["#!/bin/sh", `[ "$1" != create ] || /bin/ln -s "${process.execPath}" "$5/bin/node"`];

/** Runs the real bin/ around a small program, on a Node that claims to be too old. */
function runOnOldNode(args, { ownNode = true, micromamba = false } = {}) {
  const path = writeFiles({
    "package.json": [JSON.stringify({ type: "module", engines: { node: ">=22.10.0" } })],
    "old.js": POSE_AS_NODE_20,
    "dist/cli/main.js": ["(function () {", ...PROGRAM, "})"],
    "tools/micromamba": MICROMAMBA,
  });
  cpSync(dirname(BIN), path("bin"), { recursive: true });
  mkdirSync(path(".node/bin"), { recursive: true });
  if (ownNode) symlinkSync(process.execPath, path(".node/bin/node"));
  if (micromamba) chmodSync(path("tools/micromamba"), 0o755);
  const env = { PATH: path("tools") };
  const child = spawn(process.execPath, ["--import", path("old.js"), path("bin/termboard.js"), ...args], { env });
  return { child, exit: once(child, "exit") };
}

test("an old Node hands over to the project's own, with the arguments and the exit code", async () => {
  const { child, exit } = runOnOldNode(["two words"]);
  expect(await text(child.stdout)).toBe(`${process.versions.node} two words\n`);
  expect(await exit).toEqual([2, null]);
});

test("a signal reaches the program", async () => {
  const { child, exit } = runOnOldNode(["wait"]);
  await once(child.stdout, "data");
  child.kill("SIGTERM");
  expect(await exit).toEqual([7, null]);
});

test("the program ends when its parent is killed", async () => {
  const { child } = runOnOldNode(["wait"]);
  await once(child.stdout, "readable");
  const output = text(child.stdout);
  child.kill("SIGKILL");
  expect(await output).toBe(`${process.versions.node} wait\n`);
});

test("with no Node of its own, it fetches one with micromamba", async () => {
  const { child } = runOnOldNode(["score"], { ownNode: false, micromamba: true });
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr)]);
  expect(stderr).toContain("Fetching Node 24");
  expect(stdout).toBe(`${process.versions.node} score\n`);
});

test("with no micromamba either, it says which to install", async () => {
  const { child, exit } = runOnOldNode([], { ownNode: false });
  expect(await text(child.stderr)).toMatch(/^Termboard needs Node 22\.10\.0 or later, and this is 20\.9\.0\..*\n$/);
  expect(await exit).toEqual([1, null]);
});
