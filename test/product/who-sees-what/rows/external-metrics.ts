import { organisers, SET } from "../callers.ts";
import { declaration, SCORES } from "../scorer.ts";

const METRICS = `${SET}/external-metrics`;
const scorer = (role) => role === "scorer";
const ownMetric = (_, role) => ({ params: { id: `by_${role}` } });
const lapsedLease = (request) => () => ({ params: { lease: "lapsed" }, or: [409], ...request });

export default [
  [`POST ${METRICS}`, organisers, (_, role) => ({ json: declaration(`by_${role}`) })],
  [`GET ${METRICS}`, organisers],
  [`POST ${METRICS}/{id}/token`, organisers, ownMetric],
  [`DELETE ${METRICS}/{id}/token`, organisers, ownMetric],
  [`DELETE ${METRICS}/{id}`, organisers, ownMetric],
  ["GET /scorer", scorer],
  ["POST /scorer/leases", scorer],
  ["POST /scorer/leases/{lease}/renew", scorer, lapsedLease()],
  ["PUT /scorer/leases/{lease}/scores", scorer, lapsedLease({ json: { scores: SCORES } })],
  ["DELETE /scorer/leases/{lease}", scorer, lapsedLease()],
];
