import { anyone, onceReleased, organisers, query, SET } from "../callers.ts";

const hidden = onceReleased(organisers);
const pair =
  (more = "") =>
  ({ params, rival }) => ({ query: `a=${params.id}&b=${rival}&${more}` });
const buoy =
  (more = "") =>
  () => ({ params: { term: "buoy" }, query: more });

export default [
  [`GET ${SET}/terms`, hidden],
  [`GET ${SET}/terms/{term}`, hidden, buoy()],
  [`GET ${SET}/attribution`, hidden, pair("metric=chrfpp")],
  ["GET /submissions/{id}/segments", hidden],
  ["/tasks/{task}/{set}/compare", anyone, pair()],
  ...["differences.json", "segments.csv"].map((name) => [
    "/tasks/{task}/{set}/compare",
    anyone,
    // Those who may not see a table are not offered its download.
    (world) => ({ ...pair(`download=${name}`)(world), or: name === "segments.csv" ? [404] : [] }),
  ]),
  ["/tasks/{task}/{set}/terms", anyone],
  ["/tasks/{task}/{set}/terms", anyone, query("download=terms.json")],
  ["/tasks/{task}/{set}/terms/{term}", anyone, buoy()],
  ["/tasks/{task}/{set}/terms/{term}", anyone, buoy("download=renderings.csv")],
  ["/tasks/{task}/{set}/terms/{term}", anyone, buoy("download=systems.svg")],
  ["/submissions/{id}/segments", anyone],
  ["/submissions/{id}/segments", anyone, query("download=segments.tex")],
];
