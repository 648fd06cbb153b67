/** Turns a track's settings into the values of its form's fields, and the posted form back into settings. */
import { WEIGHED_EQUALLY } from "../../../../core/reports/tracks.ts";
import type { TaskView, TrackView } from "../../../../worker/api-types.ts";
import { type Fields, mergeEdits } from "../../ui/forms/edits.ts";
import { type Form, readChoice } from "../../ui/forms/form.ts";
import { declaredTracks } from "../../ui/wording/tracks.ts";

type Settings = Pick<TrackView, "title" | "weighting"> & { metric: string | null };

const LABELS: Fields = { title: "the title", metric: "the official metric", weighting: "the weighting" };

export function trackValues({ title, ownMetric, weighting }: TrackView): Fields {
  return { title, metric: ownMetric ?? "", weighting };
}

export function readSettings(form: Form): Settings {
  return {
    title: form.text("title"),
    metric: form.text("metric") || null,
    weighting: readChoice(form, "weighting", WEIGHED_EQUALLY),
  };
}

/** Gives only the settings that the user changed, so that the log names just those. */
export function readChanges(sent: Form, track: TrackView): Partial<Settings> {
  const { title, metric, weighting } = readSettings(mergeEdits(sent, trackValues(track), (name) => LABELS[name]));
  return {
    ...(title !== track.title && { title }),
    ...(metric !== track.ownMetric && { metric }),
    ...(weighting !== track.weighting && { weighting }),
  };
}

/** Gives the options of a `Select` that puts a test set in a track. */
export function trackOptions(task: TaskView): Record<string, string> {
  return { ...Object.fromEntries(declaredTracks(task).map(({ slug, title }) => [slug, title])), "": "None" };
}
