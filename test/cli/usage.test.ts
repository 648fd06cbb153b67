import { expect, test } from "vitest";
import { createProgram } from "../../cli/program.ts";
import { inSample } from "../files.ts";
import { runCli } from "../server.ts";

const TEST_SET = ["--testset", inSample("testset.jsonl")];
const OUTPUT = inSample("outputs/terse.txt");

function* commandsOf(command, path = command.name()) {
  yield [path, command];
  for (const child of command.commands) yield* commandsOf(child, `${path} ${child.name()}`);
}

test("the help of every command has an example", () => {
  const commands = new Map(commandsOf(createProgram()));
  expect([...commands.keys()]).toEqual(expect.arrayContaining(["termboard serve", "termboard testset release"]));
  for (const [path, command] of commands) {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help.split(/\nExamples?:\n/)[1] ?? "", path).toContain(path);
  }
});

test("asking for help is no error", async () => {
  const { code, stdout } = await runCli(["score", "--help"]);
  expect(code).toBe(0);
  expect(stdout).toContain("Usage: termboard score");
});

test.each([
  ["no command", [], "Usage:"],
  ["a misspelt command", ["scroe"], "Did you mean score?"],
  ["no languages", ["score", ...TEST_SET, OUTPUT], "--langs"],
  ["one language", ["score", "--langs", "french", ...TEST_SET, OUTPUT], "not a language pair"],
  ["no reference", ["score", "--langs", "en-fr", OUTPUT], "--reference"],
  ["a test set and a reference", ["score", "--langs", "en-fr", ...TEST_SET, "--reference", OUTPUT, OUTPUT], "cannot"],
  ["an unknown metric", ["score", "--langs", "en-fr", ...TEST_SET, "--metrics", "blue", OUTPUT], "bleu, chrf"],
  ["an unknown matching", ["score", "--langs", "en-fr", ...TEST_SET, "--matching", "fuzzy", OUTPUT], "exact"],
  ["a port out of range", ["serve", "--port", "70000"], "0 to 65535"],
  ["no system", ["submit", "--task", "a", "--testset", "b", OUTPUT], "--system"],
  ["no test set", ["submit", "--task", "a", "--system", "b", OUTPUT], "--testset"],
  ["a hand-out with no condition", ["testset", "create", "b", "--task", "a", "--condition", "=x.csv"], "Give a name"],
  ["a path for a slug", ["testset", "release", "../b", "--task", "a"], "Give a slug"],
])("%s is wrong usage", async (_, args, hint) => {
  const { code, stdout, stderr } = await runCli(args);
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr).toContain(hint);
});
