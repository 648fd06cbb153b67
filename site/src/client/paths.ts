/** The addresses of the public pages. Those of the organiser's pages are in ui/organiser/paths.ts. */

type Query = Record<string, string | undefined>;

export function withQuery(path: string, query: Query): string {
  const search = new URLSearchParams(Object.entries(query).flatMap(([key, value]) => (value ? [[key, value]] : [])));
  return search.size ? `${path}?${search}` : path;
}

export const taskPath = (task: string): string => `/tasks/${task}`;

/** A track's overall ranking is on its task's page. */
export const trackPath = (task: string, track: string, query: Query = {}): string =>
  `${withQuery(taskPath(task), { track, ...query })}#overall`;

export const boardPath = (task: string, set: string, query: Query = {}): string =>
  withQuery(`${taskPath(task)}/${set}`, query);

export const submitPath = (task: string, set: string, condition?: string): string =>
  withQuery(`${boardPath(task, set)}/submit`, { condition });

export const submissionPath = (id: string): string => `/submissions/${id}`;

export const signInPath = (next: string): string => withQuery("/sign-in", { next });

export const signOutPath = (next: string): string => withQuery("/sign-out", { next });

export type SetView = "board" | "disagreement" | "effect" | "slices" | "terms";

export const setViewPath = (task: string, set: string, view: SetView, query: Query = {}): string =>
  withQuery(boardPath(task, set) + (view === "board" ? "" : `/${view}`), query);

export type TrackPageView = "findings" | "disagreement" | "effect";

/** These pages are not under `taskPath`, where a test set can have any slug. The query names the track. */
export const findingsPath = (task: string, view: TrackPageView = "findings", query: Query = {}): string =>
  withQuery(`/findings/${task}${view === "findings" ? "" : `/${view}`}`, query);

export const comparePath = (task: string, set: string, query: { a?: string; b?: string } & Query): string =>
  withQuery(`${boardPath(task, set)}/compare`, query);

export const segmentsPath = (submission: string, query: Query = {}): string =>
  withQuery(`${submissionPath(submission)}/segments`, query);

export const metricPath = (id: string): string => `/metrics/${encodeURIComponent(id)}`;

export const registerPath = (task: string): string => `/register/${task}`;

/** The signed-in team's own page. */
export const teamPath = (task: string): string => `/team/${task}`;

export const organisePath = (task?: string): string => (task ? `/organise/${task}` : "/organise");

const CARRIED = ["condition", "systems", "scope", "generic", "term"];

/** The reader's choices in a page's query. Links pass them on between a test set's views, even to one that ignores some. */
export function carriedChoices(page: URL): Query {
  return Object.fromEntries(CARRIED.map((name) => [name, page.searchParams.get(name) || undefined]));
}

/** Drops human metrics from the choices. Human scores belong to one board, and a link to another would be refused. */
export function forAnyBoard(choices: Query): Query {
  const isRated = (name: string): boolean =>
    ["metric", "generic", "term"].includes(name) && Boolean(choices[name]?.startsWith("human_"));
  return Object.fromEntries(Object.entries(choices).filter(([name]) => !isRated(name)));
}
