import { parseResponse } from "hono/client";
import { tracksTable } from "../../../core/reports/tracks.ts";
import type { TrackView } from "../../../worker/api-types.ts";
import { answer, type InTask } from "../../client/answer.ts";
import { askFirst } from "../../client/ask-first.ts";
import { connectAsAnyone, connectAsUser } from "../../client/connection.ts";
import { terminalTable } from "../../terminal/table.ts";

export interface TrackOptions extends InTask {
  title?: string;
  /** `--no-metric` gives false. */
  metric?: string | false;
  weighting?: TrackView["weighting"];
}

function settingsOf({ title, metric, weighting }: TrackOptions) {
  return { title, metric: metric === false ? null : metric, weighting };
}

export async function listTracks(options: InTask): Promise<void> {
  const { tracks } = connectAsAnyone().api.tasks[":task"];
  const found = await parseResponse(tracks.$get({ param: { task: options.task } }));
  answer(options, found, terminalTable(tracksTable(found.tracks)));
}

export async function createTrack(slug: string, options: TrackOptions): Promise<void> {
  const { tracks } = connectAsUser().api.tasks[":task"];
  const json = { slug, ...settingsOf(options) };
  const track = await parseResponse(tracks.$post({ param: { task: options.task }, json }));
  answer(options, track, terminalTable(tracksTable([track])));
}

export async function updateTrack(slug: string, options: TrackOptions): Promise<void> {
  const calls = connectAsUser().api.tasks[":task"].tracks[":track"];
  const param = { task: options.task, track: slug };
  const track = await askFirst((asking) =>
    parseResponse(calls.$patch({ param, json: { ...settingsOf(options), ...asking } })),
  );
  answer(options, track, terminalTable(tracksTable([track])));
}

export async function deleteTrack(slug: string, options: InTask): Promise<void> {
  await connectAsUser().api.tasks[":task"].tracks[":track"].$delete({ param: { task: options.task, track: slug } });
  answer(options, { deleted: true }, `The track ${slug} is deleted.`);
}
