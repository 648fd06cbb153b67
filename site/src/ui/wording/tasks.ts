import { languageNames, parseLangs } from "../../../../core/language/codes.ts";
import type { TaskView, TestSetView } from "../../../../worker/api-types.ts";
import { count } from "./format.ts";

export const TASK_STATES: Record<TaskView["state"], string> = {
  upcoming: "Not open yet",
  open: "Open",
  closed: "Closed",
};

function testSetState({ state, closed, hasReferences }: TestSetView): string {
  if (state === "development") return "Development set";
  if (state === "released") return "Released";
  if (!hasReferences) return closed ? "Closed, no references" : "No references";
  return closed ? "Closed, references hidden" : "References hidden";
}

/** Gives the line under a test set's title: its languages, size and state. */
export function describeTestSet(testSet: TestSetView): string {
  const { title, langs, segments, documents } = testSet;
  const languages = languageNames(parseLangs(langs)).join("–");
  const size = count(segments, "segment") + (documents > 1 ? ` in ${count(documents, "document")}` : "");
  return [...(title.includes(languages) ? [] : [languages]), size, testSetState(testSet)].join(" · ");
}

export function describeCondition({ conditionDescriptions }: TaskView, name: string): string | undefined {
  return conditionDescriptions.find((condition) => condition.name === name)?.description;
}

export function takesRegistrations({ registration, state }: TaskView): boolean {
  return registration !== "invitation" && state !== "closed";
}

/** Every condition of a test set is scored on the same references, so a team's tries on them add up. */
export function describeTries({ quota, testSets }: TaskView): string {
  const counts = new Set(testSets.map(({ conditions }) => conditions.length));
  const most = Math.max(0, ...counts);
  if (most < 2) return "";
  return `Over ${most} conditions, that makes ${counts.size > 1 ? "up to " : ""}${quota * most} scored tries on a test set.`;
}
