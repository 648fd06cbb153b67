import { organisers, query, TASK } from "../callers.ts";

const CAMPAIGN = `${TASK}/campaigns/{campaign}`;
const file = new File(["rater,item,overall,rigid,flexible\nSpare,0,3,3,3\n"], "rated.csv");

export default [
  [`POST ${CAMPAIGN}/judgements`, organisers, () => ({ form: { file } })],
  [`GET ${CAMPAIGN}/judgements`, organisers, query("full=true")],
  [`GET ${CAMPAIGN}/results`, organisers],
  ["/organise/{task}/campaigns/{campaign}/results", organisers],
];
