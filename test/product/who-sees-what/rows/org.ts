import { anyone, organisers, query, TASK, teams } from "../callers.ts";

const DESK = "/organise/{task}";
const TABS = ["rules", "test-sets", "import", "teams", "submissions", "scoring", "publish", "organisers", "log"];

export default [
  ["/organise", anyone],
  [DESK, organisers],
  ...TABS.map((tab) => [`${DESK}/${tab}`, organisers]),
  [`${DESK}/test-sets/{set}`, organisers],
  [`${DESK}/teams/{team}`, organisers],
  [`${DESK}/submissions/{id}`, organisers],
  [`GET ${TASK}/submissions`, teams, query("only=flagged")],
];
