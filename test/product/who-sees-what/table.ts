/**
 * Every route and page, and who gets through. A row is `[route, who, request?]`, and a page's has no method.
 * `request(world, role)` gives `params`, `query`, a body, and in `or` the statuses besides success that a permitted
 * caller may get. Rows run in order, and those that write take the callers from least to most trusted.
 */
import { zipSync } from "fflate";
import {
  admin,
  anyone,
  onceClosed,
  onceOpen,
  onceReleased,
  organisers,
  owner,
  ownerUntilClosed,
  query,
  rater,
  SET,
  TASK,
  teams,
  unlessBlind,
  untilClosed,
} from "./callers.ts";
import { declaration, HANDOUT, MARKERS, outputFile, PUBLIC_SETS, SCORES, testSetFile } from "./world.ts";

const hidden = onceReleased(organisers);
const pair =
  (more = "") =>
  ({ params, rival }) => ({ query: `a=${params.id}&b=${rival}&${more}` });
const buoy =
  (more = "") =>
  () => ({ params: { term: "buoy" }, query: more });

const ANALYSIS = [
  [`GET ${SET}/terms`, hidden],
  [`GET ${SET}/terms/{term}`, hidden, buoy()],
  [`GET ${SET}/terms/{term}/trial`, hidden, buoy("sentence=Deux+bouées")],
  [`GET ${SET}/attribution`, hidden, pair("metric=chrfpp")],
  [`GET ${SET}/slices`, hidden],
  ["/tasks/{task}/{set}/slices", anyone],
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
  ["/tasks/{task}/{set}/terms/{term}", anyone, buoy("sentence=Deux+bouées")],
  ["/tasks/{task}/{set}/terms/{term}", anyone, buoy("download=renderings.csv")],
  ["/tasks/{task}/{set}/terms/{term}", anyone, buoy("download=systems.svg")],
  ["/submissions/{id}/segments", anyone],
  ["/submissions/{id}/segments", anyone, query("download=segments.csv")],
];

const BOARD = "/tasks/{task}/{set}";

// A blind board has no table to download.
const download = (search) => (world, role) => ({ query: search, or: unlessBlind(role, world.state) ? [] : [404] });

const BOARDS = [
  ["/metrics", anyone],
  ["/metrics/{id}", anyone, () => ({ params: { id: "coterm_flexible" } })],
  ["/reference", anyone],
  [BOARD, anyone, query("systems=primary&columns=all")],
  [BOARD, onceClosed, query("scope=final")],
  [BOARD, anyone, download("download=board.json&columns=all")],
  [BOARD, anyone, download("download=board.csv")],
  [BOARD, onceClosed, download("scope=final&download=board.json")],
  ["/tasks/{task}", anyone, download("download=overall.json")],
  [
    "/results/{task}/{number}",
    anyone,
    ({ published }) => ({ query: "download=board-main:proper.json", or: published ? [] : [404] }),
  ],
];

const CAMPAIGN = `${TASK}/campaigns/{campaign}`;
const judgements = new File(["rater,item,overall,rigid,flexible\nSpare,0,3,3,3\n"], "rated.csv");

const HUMAN_RESULTS = [
  [`POST ${CAMPAIGN}/judgements`, organisers, () => ({ form: { file: judgements } })],
  [`GET ${CAMPAIGN}/judgements`, organisers, query("full=true")],
  [`GET ${CAMPAIGN}/results`, organisers],
  ["/organise/{task}/campaigns/{campaign}/results", organisers],
];

const plan = { testSet: "main", protocol: "terms", segments: 2, raters: ["Rater"], early: true };
const spare = ({ spareCampaign }) => ({ params: { campaign: spareCampaign.id, rater: spareCampaign.raters[0].id } });

const CAMPAIGNS = [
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

const DISAGREEMENT = "/tasks/{task}/{set}/disagreement";
const EFFECT = "/tasks/{task}/{set}/effect";
const CHART_FILES = ["ranks.svg", "scores.svg", "agreement.svg", "scores.json", "reversals.json", "agreement.json"];

const COMPARISONS = [
  ...[`GET ${SET}/agreement`, `GET ${SET}/effect`, DISAGREEMENT, EFFECT].flatMap((route) => [
    [route, anyone],
    [route, onceClosed, query("scope=final")],
  ]),
  ...CHART_FILES.map((file) => [
    DISAGREEMENT,
    anyone,
    ({ state }, role) => ({ query: `download=${file}`, or: unlessBlind(role, state) ? [] : [404] }),
  ]),
  ...["findings", "disagreement", "agreement", "effect"].map((view) => [`GET ${TASK}/${view}`, anyone]),
  ...["", "/disagreement", "/effect"].map((view) => [`/findings/{task}${view}`, anyone]),
  // The hidden set has one condition, and so no gains to download. The public sets have two.
  [EFFECT, anyone, () => ({ query: "download=from-noterm.json", or: [404] })],
];

const scorer = (role) => role === "scorer";
const ownMetric = (_, role) => ({ params: { id: `by_${role}` } });
const lapsedLease = (request) => () => ({ params: { lease: "lapsed" }, or: [409], ...request });

const EXTERNAL_METRICS = [
  ["/organise/{task}/external-metrics", organisers],
  ...[SET, TASK].flatMap((path) => [
    [`POST ${path}/external-metrics`, organisers, (_, role) => ({ json: declaration(`by_${role}`) })],
    [`GET ${path}/external-metrics`, organisers],
    [`POST ${path}/external-metrics/{id}/token`, organisers, ownMetric],
    [`DELETE ${path}/external-metrics/{id}/token`, organisers, ownMetric],
    [`DELETE ${path}/external-metrics/{id}`, organisers, ownMetric],
  ]),
  ["GET /scorer", scorer],
  ["POST /scorer/leases", scorer],
  ["POST /scorer/leases/{lease}/renew", scorer, lapsedLease()],
  ["PUT /scorer/leases/{lease}/scores", scorer, lapsedLease({ json: { scores: SCORES } })],
  ["DELETE /scorer/leases/{lease}", scorer, lapsedLease()],
];

const ORGANISE = "/organise/{task}";
const TABS = [
  "rules",
  "test-sets",
  "import",
  "teams",
  "submissions",
  "flags",
  "scoring",
  "publish",
  "organisers",
  "log",
];

const ORGANISERS_PAGES = [
  ["/organise", anyone],
  [ORGANISE, organisers],
  ...TABS.map((tab) => [`${ORGANISE}/${tab}`, organisers]),
  [`${ORGANISE}/test-sets/{set}`, organisers],
  [`${ORGANISE}/teams/{team}`, organisers],
  [`${ORGANISE}/submissions/{id}`, organisers],
  [`GET ${TASK}/submissions`, teams, query("only=flagged")],
];

const PUBLIC_PAGES = [
  ["/", anyone],
  ["/sign-in", anyone],
  ["/sign-out", anyone, () => ({ or: [302, 303] })],
  ["/404", anyone, () => ({ or: [404] })],
  ["/500", anyone, () => ({ or: [500] })],
  ["/tasks/{task}", anyone],
  ["/tasks/{task}/{set}", anyone],
  ["/tasks/{task}/{set}/submit", anyone],
  ["/submissions/{id}", anyone],
  ["/results/{task}/{number}", anyone, ({ published }) => ({ or: published ? [] : [404] })],
];

const ownerUnlessBlind = (role, state) => ownerUntilClosed(role, state) && unlessBlind(role, state);

// Outputs on a public test set, and whatever quotes them, wait for the task's close.
const PUBLIC_OUTPUTS = PUBLIC_SETS.flatMap((slug) => {
  const there = (world) => ({ params: world.on(slug) });
  return [
    ["GET /submissions/{id}/file", ownerUntilClosed, there],
    ["GET /submissions/{id}/segments", ownerUnlessBlind, there],
    [`GET ${SET}/terms`, onceClosed, there],
  ];
});

const registered = (role) => role === "pending" || teams(role);
/** An organiser is sent on to the organisers' pages. */
const ownPage = (text) => (_, role) => ({ query: text, or: organisers(role) ? [303] : [] });

const TEAMS = [
  ["POST /submissions/{id}/reinstate", (role, state) => owner(role, state) && onceOpen(role, state)],
  ["/register/{task}", anyone],
  ["/team/{task}", registered, ownPage("")],
  ...["csv", "json"].map((extension) => ["/team/{task}", registered, ownPage(`download=history.${extension}`)]),
  ...["csv", "json", "tex"].map((extension) => ["/submissions/{id}", anyone, query(`download=scores.${extension}`)]),
];

const BANK = `${TASK}/termbanks/{bank}`;
// The contact's marker stays hidden after a release, as a term bank does.
const candidates = [{ source: "channel", target: MARKERS.contact, frequency: 3, q: 1.5, dice: 1 }];
const inBank = (request) => () => ({ params: { bank: "port" }, ...request });

const TERM_BANKS = [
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

const VARIANTS_PAGE = "/organise/{task}/variants/{set}";
const variants = [{ term: "buoy", form: "balise" }];

const VARIANTS = [
  [`GET ${SET}/variants`, organisers],
  [`POST ${SET}/variants/preview`, organisers, () => ({ json: { version: 1, variants }, or: [409] })],
  // This names a version that does not exist, so that the other rows keep their scores.
  [`POST ${SET}/variants`, organisers, () => ({ json: { version: 99, variants }, or: [409] })],
  [VARIANTS_PAGE, organisers],
  [`${VARIANTS_PAGE}/preview`, organisers, () => ({ query: "version=1&pick=buoy:balise", or: [409] })],
  [`GET ${SET}/versions`, anyone],
  [`GET ${SET}/leaderboard`, anyone, query("version=1")],
  [`GET ${SET}/leaderboard`, onceClosed, query("version=1&scope=final")],
  ["GET /submissions/{id}", anyone, query("version=1")],
  ["/tasks/{task}/{set}", anyone, query("version=1")],
];

const spareFile = (_, role) => ({ params: { name: `${role}.txt` } });

const HANDOUTS = [
  [`GET ${TASK}/handouts`, anyone],
  [
    `GET ${SET}/handouts/{name}`,
    onceReleased(onceOpen),
    // The public sets hand out no file, and their refusal would repeat the marked name.
    ({ params }) =>
      params.set === "main"
        ? { params: { name: HANDOUT } }
        : { params: { name: "absent.txt" }, query: "condition=proper", or: [404] },
  ],
  [`POST ${SET}/handouts`, organisers, (_, role) => ({ form: { file: new File(["Bouée"], `${role}.txt`) } })],
  [`DELETE ${SET}/handouts/{name}`, organisers, spareFile],
];

const FILE = { kind: "sources", folder: "none", name: "source.json" };
const ZIP = new File([zipSync({ "zipped.main.proper.txt": await outputFile("balise").bytes() })], "outputs.zip");

/** These come first, so that all other rows meet a released set beside the hidden one. A release freezes systems. */
const FIRST_ROWS = [
  [`PATCH ${TASK}/teams/{team}/systems`, untilClosed, () => ({ json: { system: "zqteam-system", primary: true } })],
  [`POST ${SET}/release`, organisers, () => ({ params: { set: "side" } })],
];

const TASK_ROUTES = [
  ["GET /health", anyone],
  ["GET /metrics", anyone],
  ["GET /session", anyone],
  ["POST /session", anyone, ({ tokens }) => ({ json: { token: tokens.other }, or: [429] })],
  ["DELETE /session", anyone],
  ["GET /tasks", anyone],
  [`GET ${TASK}`, anyone],
  [`GET ${TASK}/log`, organisers],
  [`GET ${TASK}/scoring`, organisers],
  [`GET ${TASK}/flags`, organisers],
  ["GET /submissions/{id}/evidence", organisers],
  [`GET ${TASK}/organisers`, organisers],
  [`GET ${TASK}/teams`, organisers],
  [`GET ${TASK}/teams/{team}`, owner],
  [`GET ${TASK}/teams/{team}/checklist`, owner],
  [`GET ${TASK}/submissions`, teams],
  [`GET ${TASK}/submissions`, owner, ({ params }) => ({ query: `team=${params.team}` })],
  [`GET ${TASK}/overall`, anyone],
  [`GET ${TASK}/overall`, onceClosed, query("scope=final")],
  [`GET ${TASK}/publications`, anyone],
  [`GET ${TASK}/publications/{number}`, anyone, ({ published }) => ({ or: published ? [] : [404] })],
  [`GET ${SET}`, anyone],
  [`GET ${SET}/source`, onceReleased(onceOpen)],
  [`GET ${SET}/source`, onceReleased(onceOpen), query("format=jsonl&condition=proper")],
  [`GET ${SET}/source`, onceReleased(onceOpen), query("format=sgml")],
  [`GET ${SET}/source`, onceReleased(onceOpen), query("format=wmt25")],
  [`GET ${SET}/source`, onceReleased(onceOpen), query("format=tagged&condition=proper")],
  [`GET ${SET}/export`, onceReleased(organisers)],
  [`GET ${SET}/report`, onceReleased(organisers)],
  [`GET ${SET}/holdout`, onceReleased(organisers)],
  [`GET ${SET}/leaderboard`, anyone],
  [`GET ${SET}/leaderboard`, onceClosed, query("scope=final")],
  [`GET ${SET}/disagreement`, anyone],
  [`GET ${SET}/disagreement`, onceClosed, query("scope=final")],
  [`GET ${SET}/comparison`, unlessBlind, ({ params, rival }) => ({ query: `a=${params.id}&b=${rival}` })],
  [`GET ${SET}/comparison`, onceClosed, ({ params, rival }) => ({ query: `a=${params.id}&b=${rival}&scope=final` })],
  ["GET /submissions/{id}", anyone],
  ["GET /submissions/{id}/file", onceReleased(owner)],
  ["GET /backup", admin],
  ["GET /backup/tables/{table}", admin, query("through=1000")],
  ["GET /backup/files", admin],
  ["POST /backup/bundle", admin, () => ({ json: { keys: [Object.values(FILE).join("/")] }, or: [404] })],
  ["GET /backup/files/{kind}/{folder}/{name}", admin, () => ({ params: FILE, or: [404] })],

  [`POST ${SET}/check`, onceOpen, () => ({ form: { file: outputFile("balise") } })],
  [`POST ${SET}/check`, onceOpen, () => ({ form: { file: new File(["Une seule ligne."], "short.txt") }, or: [422] })],
  [`POST ${SET}/submissions`, onceOpen, () => ({ form: { system: "new", file: outputFile("balise") } })],
  [`POST ${TASK}/check`, onceOpen, () => ({ form: { file: ZIP } })],
  [`POST ${TASK}/submissions`, onceOpen, () => ({ form: { file: ZIP } })],
  [`POST ${TASK}/registrations`, anyone, (_, role) => ({ json: { name: `New ${role}` }, or: [429] })],
  ["POST /tasks", admin, ({ state }) => ({ json: { slug: `after-${state}`, title: "New" } })],
  [`PATCH ${TASK}`, organisers, () => ({ json: { quota: 11 } })],
  [`POST ${TASK}/teams`, organisers, (_, role) => ({ json: { name: `Added by ${role}` } })],
  [`PATCH ${TASK}/teams/{team}`, organisers, () => ({ json: { extraQuota: 1 } })],
  [`POST ${TASK}/organisers`, admin, () => ({ json: { name: "Deputy" } })],
  [`POST ${TASK}/organisers/{id}/token`, admin, ({ spareOrganiser }) => ({ params: { id: spareOrganiser } })],
  [`DELETE ${TASK}/organisers/{id}`, admin, ({ spareOrganiser }) => ({ params: { id: spareOrganiser } })],
  [`POST ${TASK}/testsets`, organisers, () => ({ form: { slug: "main", langs: "en-fr", testset: testSetFile() } })],
  [`GET ${TASK}/tracks`, anyone],
  [`POST ${TASK}/tracks`, organisers, () => ({ json: { slug: "spare" }, or: [409] })],
  [`PATCH ${TASK}/tracks/{track}`, organisers, () => ({ params: { track: "spare" }, json: { title: "Spare" } })],
  ["/organise/{task}/tracks", organisers],
  ["/organise/{task}/tracks/{track}", organisers, () => ({ params: { track: "spare" }, or: [404] })],
  [`DELETE ${TASK}/tracks/{track}`, organisers, () => ({ params: { track: "spare" }, or: [404] })],
  [`PATCH ${SET}`, organisers, () => ({ json: { title: "Renamed" } })],
  [`DELETE ${SET}`, organisers, () => ({ or: [409] })],
  [`POST ${TASK}/rescore`, organisers, () => ({ json: { label: "Again" } })],
  [`POST ${TASK}/publications`, organisers, () => ({ json: { label: "Again" }, or: [409] })],
  ["POST /submissions/{id}/retry", organisers, () => ({ or: [409] })],
  ["PATCH /submissions/{id}", organisers, () => ({ json: { stuffingCleared: true } })],
  ["POST /submissions/{id}/withdraw", untilClosed],
  [
    "PUT /restore/{backup}/files/{kind}/{folder}/{name}",
    admin,
    () => ({ params: { backup: "b", ...FILE }, query: "format=1", body: "{}", or: [409] }),
  ],
  [
    "PUT /restore/{backup}/bundle",
    admin,
    () => ({ params: { backup: "b" }, query: "format=1", form: { "a/b/c": new File(["{}"], "c") }, or: [409] }),
  ],
  [
    "PUT /restore/{backup}/tables/{table}",
    admin,
    () => ({ params: { backup: "b" }, query: "format=1", json: { rows: [{}] }, or: [409] }),
  ],
  ["POST /restore/{backup}/finish", admin, () => ({ params: { backup: "b" } })],
  [
    `POST ${TASK}/teams/{team}/token`,
    (role) => role === "pending" || organisers(role),
    () => ({ params: { team: "Crabs" } }),
  ],
  [`DELETE ${TASK}/teams/{team}/token`, owner],
  [`POST ${SET}/release`, organisers],
];

// The task's own routes come last, since they end by withdrawing, revoking and releasing.
export const ROWS = [
  ...FIRST_ROWS,
  ...ANALYSIS,
  ...BOARDS,
  ...HUMAN_RESULTS,
  ...CAMPAIGNS,
  ...COMPARISONS,
  ...EXTERNAL_METRICS,
  ...HANDOUTS,
  ...ORGANISERS_PAGES,
  ...PUBLIC_PAGES,
  ...PUBLIC_OUTPUTS,
  ...TEAMS,
  ...TERM_BANKS,
  ...VARIANTS,
  ...TASK_ROUTES,
];
export const isRead = ([route]) => /^(GET |\/)/.test(route);
/** These are asked again of each public test set. */
export const SET_ROWS = ROWS.filter((row) => isRead(row) && /\{set\}|submissions\/\{id\}/.test(row[0]));
export const PAGES = ROWS.filter(([route]) => route.startsWith("/"));
export const ROUTES = ROWS.filter(([route]) => !route.startsWith("/"));
