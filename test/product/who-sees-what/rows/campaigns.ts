import { anyone, organisers, rater, TASK } from "../callers.ts";

const CAMPAIGN = `${TASK}/campaigns/{campaign}`;
const plan = { testSet: "main", protocol: "terms", segments: 2, raters: ["Rater"], early: true };
const spare = ({ spareCampaign }) => ({ params: { campaign: spareCampaign.id, rater: spareCampaign.raters[0].id } });

export default [
  [`POST ${TASK}/campaigns`, organisers, () => ({ json: plan })],
  [`GET ${TASK}/campaigns`, organisers],
  [`GET ${CAMPAIGN}`, organisers],
  ["GET /rating", rater],
  ["GET /rating/items/{number}", rater],
  ["PUT /rating/items/{number}", rater, () => ({ json: { kind: "scores", overall: 3, rigid: 3, flexible: 3 } })],
  ["/rate", anyone],
  ...["", "/new", "/{campaign}"].map((page) => [`/organise/{task}/campaigns${page}`, organisers]),
  [`POST ${CAMPAIGN}/raters/{rater}/link`, organisers, (world) => ({ ...spare(world), json: {} })],
  [`DELETE ${CAMPAIGN}/raters/{rater}/link`, organisers, spare],
  [`POST ${CAMPAIGN}/close`, organisers, spare],
  [`PUT ${CAMPAIGN}/board`, organisers, (world) => ({ ...spare(world), or: [409] })],
  [`DELETE ${CAMPAIGN}/board`, organisers, spare],
  [`DELETE ${CAMPAIGN}`, organisers, (world) => ({ ...spare(world), or: [404] })],
];
