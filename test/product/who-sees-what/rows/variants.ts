import { anyone, onceClosed, organisers, query, SET } from "../callers.ts";

const PAGE = "/organise/{task}/variants/{set}";
const variants = [{ term: "buoy", form: "balise" }];

export default [
  [`GET ${SET}/variants`, organisers],
  [`POST ${SET}/variants/preview`, organisers, () => ({ json: { version: 1, variants }, or: [409] })],
  // On a version that there is not, so that the other rows keep their scores.
  [`POST ${SET}/variants`, organisers, () => ({ json: { version: 99, variants }, or: [409] })],
  [PAGE, organisers],
  [`${PAGE}/preview`, organisers, () => ({ query: "version=1&pick=buoy:balise", or: [409] })],
  [`GET ${SET}/versions`, anyone],
  [`GET ${SET}/leaderboard`, anyone, query("version=1")],
  [`GET ${SET}/leaderboard`, onceClosed, query("version=1&scope=final")],
  ["GET /submissions/{id}", anyone, query("version=1")],
  ["/tasks/{task}/{set}", anyone, query("version=1")],
];
