import { execFile, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { Command } from "commander";
import { describe, expect, test, vi } from "vitest";
import { inSample, writeFiles } from "../files.ts";
import { BIN, flagsForNode, startServer } from "../server.ts";

const ROOT = join(import.meta.dirname, "../..");
const DOCS = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
const PAGES = ["README.md", "CHANGELOG.md", "sample/README.md", ...DOCS.map((name) => `docs/${name}`)];
const FENCE = /^```(\w*)\n(.*?)^```$/gms;

const read = (page) => readFileSync(join(ROOT, page), "utf8");
const prose = (page) => read(page).replace(FENCE, "");
const blocks = (page, language) => [...read(page).matchAll(FENCE)].filter((m) => m[1] === language).map((m) => m[2]);

describe("the guides, run as they are written", async () => {
  const INSTALLS_OR_LEAVES = /\b(git|npm|pip) |https:/;
  const hasRequests = spawnSync("python3", ["-c", "import requests"]).status === 0;
  let teamToken = "";

  const segments = read("sample/testset.jsonl")
    .trim()
    .split("\n")
    .slice(0, 20)
    .map((line) => JSON.parse(line));
  const entries = segments.flatMap(({ terms }) => terms.map((term) => `${term.source},${term.targets.join("|")}`));
  const file = writeFiles({
    "test.en": segments.map(({ source }) => source),
    "test.fr": segments.map(({ references }) => references[0]),
    "glossary.csv": ["en,fr", ...new Set(entries)],
    "baseline.fr": read("sample/outputs/terse.txt").split("\n").slice(0, 20),
    "output.txt": read("sample/outputs/balanced.txt"),
  });
  symlinkSync(inSample("."), file("sample"));
  const server = await startServer({ data: file(".termboard"), sample: true, adminToken: "" });

  async function run(program, script, env = {}) {
    const options = { cwd: file(), env: { PATH: process.env.PATH, HOME: process.env.HOME, ...env } };
    return (await promisify(execFile)(program, ["-c", script], options)).stdout;
  }

  /** One shell takes all of a page's blocks. Only the port differs, and the year, so that no deadline ever passes. */
  function follow(page, lastLine = "") {
    const steps = blocks(page, "sh")
      .filter((block) => !INSTALLS_OR_LEAVES.test(block))
      .join("")
      .replaceAll("http://127.0.0.1:8787", server.url)
      .replaceAll("2027-", `${new Date().getFullYear() + 2}-`);
    const setUp = `set -euo pipefail; termboard() { "$NODE" \${FLAG:+"$FLAG"} "$BIN" "$@"; }; npx() { "$@"; }`;
    const env = { NODE: process.execPath, FLAG: flagsForNode().join(""), BIN, TERMBOARD_URL: server.url };
    return run("bash", `${setUp}\n${steps}${lastLine}`, env);
  }

  const asTeam = () => ({ TERMBOARD_URL: server.url, TERMBOARD_TOKEN: teamToken });

  test("the README scores the sample offline", async () => {
    expect(await follow("README.md")).toMatch(/^balanced +73\.93/m);
  });

  test("an organiser gets from plain files and a glossary to published results and a backup", async () => {
    expect(await follow("docs/organisers.md")).toMatch(/^Quota +does not apply to a baseline/m);
    const results = await fetch(`${server.url}/results/med27/1`);
    expect(await results.text()).toContain("our-baseline");
    expect(existsSync(file("termboard.zip"))).toBe(true);
  });

  test("a team registers, and submits by the CLI and by curl", async () => {
    const printed = await follow("docs/teams.md", `printf '\\n%s' "$TERMBOARD_TOKEN"`);
    teamToken = printed.split("\n").at(-1);
    expect(printed).toMatch(/^bleu +73\.93/m);
    expect(printed).toContain('"system":"my-system"');
    expect(readFileSync(file("source.txt"), "utf8")).toMatch(/^This guide explains/);
  });

  test.runIf(hasRequests || process.env.CI)("a team submits from Python, and gets its scores", async () => {
    expect(await run("python3", blocks("docs/teams.md", "python").join(""), asTeam())).toContain("'bleu': 73.93");
  });

  test("the workflow's step checks on a push, and submits when it is run by hand", async () => {
    const [workflow] = blocks("docs/teams.md", "yaml");
    const [, onPush, byHand] = workflow.match(/CALL: .*'push' && '(\w+)' \|\| '(\w+)'/);
    const step = async (CALL) => JSON.parse(await run("bash", workflow.split("run: |\n")[1], { ...asTeam(), CALL }));
    expect(await step(onPush)).toMatchObject({ segments: 100 });
    expect(await step(byHand)).toMatchObject({ id: expect.any(String), system: "my-system" });
  });
});

describe("every page", async () => {
  function disarm(command) {
    if (command.commands.length === 0) command.action(() => {});
    command.commands.forEach(disarm);
  }

  // The CLI's own parser, taken before it runs, and with no action behind any command.
  const parse = vi.spyOn(Command.prototype, "parseAsync").mockResolvedValue();
  await import("../../cli/main.ts");
  const [program] = parse.mock.contexts;
  parse.mockRestore();
  disarm(program);

  const commandsOf = (page) =>
    blocks(page, "sh").flatMap(
      (block) => block.replaceAll("\\\n", "").match(/(?<=^|[ (])termboard [a-z][^\n#>|)]*/gm) ?? [],
    );
  const wordsOf = (line) => line.match(/"[^"]*"|'[^']*'|\S+/g).map((word) => word.replace(/^["']|["']$/g, ""));

  test.each(PAGES.flatMap((page) => commandsOf(page).map((line) => [page, line])))(
    "%s: the CLI takes %s",
    (_, line) => {
      expect(() => program.parse(wordsOf(line).slice(1), { from: "user" })).not.toThrow();
    },
  );

  const anchorsOf = (page) =>
    (prose(page).match(/(?<=^#+ ).*/gm) ?? []).map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-"),
    );

  test.each(PAGES)("%s links only to files and headings that exist", (page) => {
    const broken = (prose(page).match(/(?<=\]\()(?!\w+:)[^)\s]+/g) ?? []).filter((link) => {
      const [path, anchor] = link.split("#");
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken).toEqual([]);
  });

  test("is listed in the README", () => {
    expect(DOCS.filter((name) => !read("README.md").includes(`](docs/${name})`))).toEqual([]);
  });
});
