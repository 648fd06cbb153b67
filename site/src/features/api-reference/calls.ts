import type { ApiDocument, Operation } from "./document.ts";

export interface Call extends Operation {
  method: string;
  path: string;
}

export interface CallGroup {
  id: string;
  title: string;
  calls: Call[];
}

/** In the order of the page. A call goes to the last group that matches its path, so a new call always has one. */
const GROUPS = [
  { id: "general", title: "General", paths: /./ },
  { id: "tasks", title: "Tasks", paths: /\/tasks/ },
  { id: "teams", title: "Teams and organisers", paths: /\/(teams|registrations|organisers)/ },
  { id: "test-sets", title: "Test sets", paths: /\/testsets/ },
  { id: "submissions", title: "Submissions and scoring", paths: /\/(submissions|check|scoring|rescore)/ },
  { id: "boards", title: "Boards and results", paths: /\/(leaderboard|overall|publications|(dis)?agreement|effect)/ },
  { id: "analysis", title: "Comparisons, terms and segments", paths: /\/(comparison|terms|segments)/ },
  { id: "backup", title: "Backup", paths: /\/(backup|restore)/ },
];

export function groupCalls({ paths }: ApiDocument): CallGroup[] {
  const calls = Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, operation]) => ({ ...operation, method: method.toUpperCase(), path })),
  );
  const grouped = Map.groupBy(calls, ({ path }) => GROUPS.findLast((group) => group.paths.test(path)));
  return GROUPS.flatMap((group) => {
    const members = grouped.get(group);
    return members ? { id: group.id, title: group.title, calls: members } : [];
  });
}
