import type { TaskView, TestSetView } from "../../../worker/api-types.ts";
import { languagePair } from "../wording/languages.ts";
import { count } from "../wording/numbers.ts";

export const TASK_STATES: Record<TaskView["state"], string> = {
  upcoming: "Not open yet",
  open: "Open",
  closed: "Closed",
};

export function testSetState({ state, closed }: TestSetView): string {
  if (state === "development") return "Development set";
  if (state === "released") return "Released";
  return closed ? "Closed, references hidden" : "References hidden";
}

/** A test set that was given no title goes by its languages. */
export function testSetName({ title, slug, langs }: TestSetView): string {
  const name = title || slug;
  return name === langs ? languagePair(langs) : name;
}

export function describeTestSet(testSet: TestSetView): string {
  const languages = languagePair(testSet.langs);
  const size = `${count(testSet.segments, "segment")}${testSet.documents > 1 ? ` in ${count(testSet.documents, "document")}` : ""}`;
  return [!testSetName(testSet).includes(languages) && languages, size, testSetState(testSet)]
    .filter(Boolean)
    .join(" · ");
}
