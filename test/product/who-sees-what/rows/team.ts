import { anyone, organisers, query, teams } from "../callers.ts";

const registered = (role) => role === "pending" || teams(role);
/** An organiser is sent on to the organisers' pages. */
const ownPage = (text) => (_, role) => ({ query: text, or: organisers(role) ? [303] : [] });

export default [
  ["/register/{task}", anyone],
  ["/team/{task}", registered, ownPage("")],
  ...["csv", "json", "tex"].flatMap((extension) => [
    ["/team/{task}", registered, ownPage(`download=history.${extension}`)],
    ["/submissions/{id}", anyone, query(`download=scores.${extension}`)],
  ]),
];
