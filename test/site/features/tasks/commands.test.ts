import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { takingPartCommands } from "../../../../site/src/features/tasks/commands.ts";

it("a condition's name stays one word of text in a command", () => {
  const condition = "it's $HOME; `pwd`";
  const { submit } = takingPartCommands("http://localhost", { slug: "t" }, { slug: "s", conditions: [condition, "b"] });
  const words = execFileSync("sh", ["-c", submit.replace("termboard", String.raw`printf '%s\n'`)], {
    encoding: "utf8",
  });
  expect(words.split("\n").slice(-4, -1)).toEqual(["--condition", condition, "output.txt"]);
});
