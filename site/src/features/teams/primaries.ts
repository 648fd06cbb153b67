/** Where a team chooses a primary system: once for the whole task, or once for each of its tracks. */

import { groupByTrack } from "../../../../core/reports/tracks.ts";
import type { TaskView, TeamView, TestSetView } from "../../../../worker/api-types.ts";

export interface PrimaryChoice {
  /** The API takes this as `track`. It is undefined where the choice is for the whole task. */
  track: string | null | undefined;
  /** This ends the names of the choice's fields. */
  suffix: string;
  /** These words, such as " in Track 1", end its labels. They are empty for the whole task. */
  where: string;
  testSets: TestSetView[];
  /** This is the marked system's name, or else empty. */
  marked: string;
}

export function primaryChoices(task: TaskView, { systems }: TeamView): PrimaryChoice[] {
  const groups = groupByTrack(task).filter(({ testSets }) => testSets.some(({ state }) => state !== "development"));
  const markedIn = (track: string | null): string =>
    systems.find(({ primaryIn }) => primaryIn.includes(track))?.name ?? "";
  if (groups.length < 2) {
    const marked = markedIn(groups.at(0)?.slug ?? null);
    return [{ track: undefined, suffix: "", where: "", testSets: task.testSets, marked }];
  }
  return groups.map(({ slug, title, testSets }) => ({
    track: slug,
    suffix: `:${slug ?? ""}`,
    where: ` in ${title}`,
    testSets,
    marked: markedIn(slug),
  }));
}
