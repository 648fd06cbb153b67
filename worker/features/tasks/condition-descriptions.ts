/** Each condition of a task can have a sentence that says what it is. WMT's conditions have one by default. */

import type { ConditionDescription, Task } from "../../../schema/tables/tasks.ts";
import { ApiError } from "../../platform/errors.ts";

const DEFAULTS = new Map([
  ["noterm", "Systems get the source alone, with no terms."],
  ["proper", "Systems get the source with its terms and their right translations."],
  ["random", "Systems get random words and their translations, in place of the terms."],
  ["sample", "Systems get sample translations from the same domain, in place of the terms."],
]);

const MOST_DESCRIBED = 100;

const defaultOf = (name: string): string | undefined => DEFAULTS.get(name.toLowerCase());

/** Gives the sentence of each condition that has one. `imported` are the conditions of the task's test sets. */
export function describeConditions(task: Task, imported: string[]): ConditionDescription[] {
  const own = new Map(task.conditionDescriptions.map(({ name, description }) => [name, description]));
  return [...new Set([...imported, ...task.conditions.map(({ name }) => name), ...own.keys()])].flatMap((name) => {
    const description = own.get(name) ?? defaultOf(name);
    return description === undefined ? [] : { name, description };
  });
}

/** Gives what is to be stored. An empty sentence puts the default back. */
export function mergeDescriptions(
  stored: ConditionDescription[],
  given: ConditionDescription[],
): ConditionDescription[] {
  const byName = new Map([...stored, ...given].map((each) => [each.name, each]));
  const merged = [...byName.values()].filter(({ name, description }) => description && description !== defaultOf(name));
  if (merged.length <= MOST_DESCRIBED) return merged;
  const detail = `A task can describe at most ${MOST_DESCRIBED} conditions. Empty the descriptions of those that it lacks.`;
  throw new ApiError(422, "too_many_conditions", detail);
}
