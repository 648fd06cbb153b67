import { organisers, TASK } from "../callers.ts";
import { MARKERS } from "../world.ts";

const BANK = `${TASK}/termbanks/{bank}`;
// The contact's marker stays hidden after a release, as a term bank does.
const candidates = [{ source: "channel", target: MARKERS.contact, frequency: 3, q: 1.5, dice: 1 }];
const inBank = (request) => () => ({ params: { bank: "port" }, ...request });

export default [
  [`POST ${TASK}/termbanks`, organisers, () => ({ json: { slug: "port", langs: "en-fr" } })],
  [`GET ${TASK}/termbanks`, organisers],
  [`POST ${BANK}/candidates`, organisers, inBank({ json: { candidates } })],
  [`POST ${BANK}/import`, organisers, inBank({ form: { file: new File([JSON.stringify(candidates)], "terms.json") } })],
  [
    `PUT ${BANK}/candidates/{candidate}/decision`,
    organisers,
    // Ids run on from task to task, so only the first task has this one.
    inBank({ params: { bank: "port", candidate: 1 }, json: { verdict: "term" }, or: [404] }),
  ],
  ...["candidates", "estimate", "concepts", "export"].map((part) => [`GET ${BANK}/${part}`, organisers, inBank()]),
  [`POST ${BANK}/apply`, organisers, inBank({ json: { testset: "main", dryRun: true }, or: [422] })],
  ["/organise/{task}/term-banks", organisers],
  ...["", "/estimate", "/concepts"].map((view) => [`/organise/{task}/term-banks/{bank}${view}`, organisers, inBank()]),
  [`DELETE ${BANK}`, organisers, inBank({ or: [404] })],
];
