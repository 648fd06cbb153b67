type Query = Record<string, string | undefined>;

function withQuery(path: string, query: Query): string {
  const search = new URLSearchParams(Object.entries(query).flatMap(([key, value]) => (value ? [[key, value]] : [])));
  return search.size ? `${path}?${search}` : path;
}

export const taskPath = (task: string): string => `/tasks/${task}`;

export const boardPath = (task: string, set: string, query: Query = {}): string =>
  withQuery(`${taskPath(task)}/${set}`, query);

export const submitPath = (task: string, set: string, condition?: string): string =>
  withQuery(`${boardPath(task, set)}/submit`, { condition });

export const submissionPath = (id: string): string => `/submissions/${id}`;

export const signInPath = (next: string): string => withQuery("/sign-in", { next });

export const signOutPath = (next: string): string => withQuery("/sign-out", { next });
