/** The lists of an installation's tasks and of a task's test sets, with the words for their states. */
import { count } from "../base/wording.ts";
import { languageNames, parseLangs } from "../language/codes.ts";
import { inTerminal, type Table } from "./table.ts";
import { groupByTrack, type TaskInTracks, trackHeading } from "./tracks.ts";

export const TASK_STATES = { upcoming: "Not open yet", open: "Open", closed: "Closed" };

interface TaskRow {
  slug: string;
  title: string;
  state: keyof typeof TASK_STATES;
  closesAt: string | null;
  testSets: unknown[];
}

/** A page fills the column `deadline` with a time in the reader's zone. */
export function tasksTable<Row extends TaskRow>(rows: readonly Row[], linkTo?: (slug: string) => string): Table<Row> {
  return {
    rows,
    empty: "No task yet. Add one with `termboard task create`.",
    columns: [
      inTerminal("task", ({ slug }) => slug),
      {
        id: "title",
        title: "Task",
        terminalTitle: "title",
        cell: ({ slug, title }) => ({ value: title, href: linkTo?.(slug) }),
      },
      { id: "state", title: "State", terminalTitle: "state", cell: ({ state }) => TASK_STATES[state] },
      {
        id: "deadline",
        title: "Deadline",
        terminalTitle: "deadline",
        class: "wide-only",
        cell: ({ closesAt }) => closesAt ?? "None",
      },
      { id: "testSets", title: "Test sets", terminalTitle: "test sets", cell: ({ testSets }) => testSets.length },
    ],
  };
}

interface TestSetRow {
  slug: string;
  title: string;
  track: string | null;
  langs: string;
  segments: number;
  documents: number;
  conditions: string[];
  state: "development" | "hidden" | "released";
  closed: boolean;
  hasReferences: boolean;
  overall: boolean;
}

function testSetState({ state, closed, hasReferences }: TestSetRow): string {
  if (state === "development") return "Development set";
  if (state === "released") return "Released";
  if (!hasReferences) return closed ? "Closed, no references" : "No references";
  return closed ? "Closed, references hidden" : "References hidden";
}

/** Gives the line under a test set's title: its languages, size and state. */
export function describeTestSet(testSet: TestSetRow): string {
  const { title, langs, segments, documents } = testSet;
  const languages = languageNames(parseLangs(langs)).join("–");
  const size = count(segments, "segment") + (documents > 1 ? ` in ${count(documents, "document")}` : "");
  return [...(title.includes(languages) ? [] : [languages]), size, testSetState(testSet)].join(" · ");
}

/** The test sets stand under their tracks. A page adds a column with its own link. */
export function testSetsTable<Row extends TestSetRow>(
  task: TaskInTracks<Row>,
  linkTo?: (slug: string) => string,
): Table<Row> {
  const hasConditions = task.testSets.some(({ conditions }) => conditions.length > 1);
  return {
    rows: groupByTrack(task).flatMap(({ testSets }) => testSets),
    sectionOf: (set) => trackHeading(task, set),
    empty: "No test set yet. Add one with `termboard testset create`.",
    columns: [
      {
        id: "title",
        title: "Test set",
        only: ["page"],
        cell: (set) => ({
          value: set.title,
          href: linkTo?.(set.slug),
          note: [set.slug, describeTestSet(set), ...(set.overall ? [] : ["Not ranked overall"])].join(" · "),
        }),
      },
      inTerminal("test set", ({ slug }) => slug),
      inTerminal("languages", ({ langs }) => langs),
      inTerminal("state", ({ state }) => state),
      inTerminal("segments", ({ segments }) => segments),
      {
        id: "conditions",
        title: "Conditions",
        terminalTitle: "conditions",
        class: "wide-only",
        only: hasConditions ? undefined : ["terminal"],
        cell: ({ conditions }) => conditions.join(", "),
      },
    ],
  };
}
