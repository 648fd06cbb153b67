import { organisePath, withQuery } from "../../client/paths.ts";

/** The organiser's tabs, keyed by their page under pages/organise/[task]/. A new tab is a page and a line here. */
export const TABS = {
  overview: "Overview",
  rules: "Rules",
  "test-sets": "Test sets",
  tracks: "Tracks",
  "term-banks": "Term banks",
  teams: "Teams",
  submissions: "Submissions",
  flags: "Flags",
  scoring: "Scoring",
  "external-metrics": "External metrics",
  campaigns: "Human evaluation",
  publish: "Publish",
  organisers: "Organisers",
  log: "Log",
};

export type Tab = keyof typeof TABS;

export const tabPath = (task: string, tab: string, query: Record<string, string | undefined> = {}): string =>
  withQuery(organisePath(task) + (tab === "overview" ? "" : `/${tab}`), query);

/** The page of one test set, track, team, submission or organiser. With `confirm`, it asks whether to take that action. */
export const itemPath = (task: string, tab: Tab, id: string, confirm?: string): string =>
  withQuery(`${tabPath(task, tab)}/${id}`, { confirm });

/** The page that imports a new test set or, given `set`, a new version of that one. */
export const importPath = (task: string, set?: string): string => tabPath(task, "import", { set });

export const variantsPath = (task: string, set: string): string => `${tabPath(task, "variants")}/${set}`;
