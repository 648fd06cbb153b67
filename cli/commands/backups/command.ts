import type { Command } from "commander";
import type { Printing } from "../../client/answer.ts";
import { addCall } from "../../client/declare.ts";

export function addBackup(program: Command): void {
  addCall(program, "backup", {
    does: "save a whole installation in one file",
    who: "installation",
    more: "Uploads can go on meanwhile. The file holds the hidden data, so only you can read it.",
    example: "termboard.zip",
  })
    .argument("<file>", "the zip to write; one that exists is replaced only by a whole backup")
    .action(async (file: string, options: Printing) => (await import("./backups.ts")).backUp(file, options));

  addCall(program, "restore", {
    does: "load a backup into an empty installation",
    who: "installation",
    more: "If it is interrupted, run it again.",
    example: "termboard.zip",
  })
    .argument("<file>", "a zip from `termboard backup`")
    .action(async (file: string, options: Printing) => (await import("./backups.ts")).restore(file, options));
}
