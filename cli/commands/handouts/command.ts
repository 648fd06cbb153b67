import type { Command } from "commander";
import { addCallInTask, addGroup, type Call } from "../../client/declare.ts";
import { parseSlug } from "../../terminal/options.ts";
import type { AddOptions, DownloadOptions, HandoutOptions, ListOptions } from "./handouts.ts";

const handouts = (): Promise<typeof import("./handouts.ts")> => import("./handouts.ts");

const PLACE = "--task med27 --testset en-fr --condition sample";

export function addHandout(program: Command): void {
  const group = addGroup(program, "handout", "list, download, add and remove the files that a condition hands out");
  const add = (name: string, call: Call): Command =>
    addCallInTask(group, name, call)
      .requiredOption("--testset <slug>", "the test set", parseSlug)
      .option("--condition <name>", "the condition, where the test set has several");

  addCallInTask(group, "list", {
    does: "list the files that you may download now",
    who: "team",
    example: "--task med27",
  })
    .option("--testset <slug>", "only those of this test set", parseSlug)
    .action(async (options: ListOptions) => (await handouts()).listHandouts(options));

  add("download", {
    does: "download a condition's files, or one of them",
    who: "team",
    more: "They open with its source, and need no token once the test set is released.",
    example: PLACE,
  })
    .argument("[name]", "one file, from `termboard handout list`")
    .option("--output <file>", "where to write one file; by default a new file of its own name")
    .action(async (name: string | undefined, options: DownloadOptions) =>
      (await handouts()).downloadHandouts(name, options),
    );

  add("add", {
    does: "hand out a file with a condition's source",
    who: "organiser",
    more: "It replaces a file of the same name. A condition takes 20 files of up to 10 MB each.",
    example: `${PLACE} samples.json`,
  })
    .argument("<file>", "any kind of file")
    .option("--name <name>", "what teams see; by default the file's own name")
    .action(async (path: string, options: AddOptions) => (await handouts()).addFile(path, options));

  add("remove", { does: "stop handing out a file, and delete it", who: "organiser", example: `${PLACE} samples.json` })
    .argument("<name>", "from `termboard handout list`")
    .action(async (name: string, options: HandoutOptions) => (await handouts()).removeFile(name, options));
}
