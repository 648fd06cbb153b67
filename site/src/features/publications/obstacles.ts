import type { Fields } from "../../ui/forms/edits.ts";
import type { TaskStatus } from "../tasks/next-steps.ts";

/** The form that publishes carries this, so that nobody replaces a publication that they have not seen. */
export function latestPublication(publications: TaskStatus["publications"]): Fields {
  const latest = publications.at(-1);
  return { publication: latest ? `${latest.number}: ${latest.label}` : "" };
}

/** Says why the API would refuse to publish now, if it would. */
export function obstacleToPublishing({ task, scoring }: TaskStatus): string | undefined {
  const official = task.testSets.filter(({ state }) => state !== "development");
  if (official.length === 0)
    return "There is nothing to publish until the task has a test set that is not for development.";
  const open = official.filter(({ closed }) => !closed).map(({ slug }) => slug);
  if (open.length > 0) {
    return `You can publish once every test set is closed, by the deadline or by its release. Still open: ${open.join(", ")}.`;
  }
  const unfinished = scoring.some(
    ({ slug, settled, failed }) => (!settled || failed > 0) && official.some((set) => set.slug === slug),
  );
  return unfinished ? "You can publish once every submission is scored, hidden or withdrawn." : undefined;
}
