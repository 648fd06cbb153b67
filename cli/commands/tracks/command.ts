import { type Command, Option } from "commander";
import type { TrackView } from "../../../worker/api-types.ts";
import type { InTask } from "../../client/answer.ts";
import { addCallInTask, addGroup, type Call } from "../../client/declare.ts";
import { parseSlug } from "../../terminal/options.ts";
import type { TrackOptions } from "./tracks.ts";

const tracks = (): Promise<typeof import("./tracks.ts")> => import("./tracks.ts");

const WEIGHTINGS: TrackView["weighting"][] = ["test_sets", "directions"];

function addSettings(command: Command): Command {
  return command
    .option("--title <text>", "its name on the site (default: its slug)")
    .option("--metric <id>", "ranks its boards (default: the task's)")
    .addOption(
      new Option("--weighting <what>", "what weighs the same overall (default: test_sets)").choices(WEIGHTINGS),
    );
}

export function addTrack(program: Command): void {
  const group = addGroup(program, "track", "group a task's test sets into tracks");
  const add = (name: string, call: Omit<Call, "who">): Command =>
    addCallInTask(group, name, { ...call, who: "organiser" }).argument("<slug>", "the track", parseSlug);

  addCallInTask(group, "list", { does: "list a task's tracks", who: "anyone", example: "--task wmt25" }).action(
    async (options: InTask) => (await tracks()).listTracks(options),
  );

  const create = add("create", {
    does: "create a track",
    more: "Put test sets in it with --track, in `testset create` or `testset update`.",
    example: 'documents --task med27 --title "Whole documents" --weighting directions',
  });
  addSettings(create).action(async (slug: string, options: TrackOptions) =>
    (await tracks()).createTrack(slug, options),
  );

  const update = add("update", {
    does: "change a track's title, official metric or weighting",
    more: "On a terminal, it asks before it changes a final ranking.",
    example: "documents --task med27 --metric term_accuracy",
  });
  addSettings(update)
    .option("--no-metric", "follow the task's metric again")
    .action(async (slug: string, options: TrackOptions) => {
      if ([options.title, options.metric, options.weighting].every((setting) => setting === undefined))
        update.error("error: give at least one setting to change");
      await (await tracks()).updateTrack(slug, options);
    });

  add("delete", { does: "delete a track that has no test sets", example: "documents --task med27" }).action(
    async (slug: string, options: InTask) => (await tracks()).deleteTrack(slug, options),
  );
}
