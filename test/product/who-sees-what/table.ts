/**
 * Every route and page, and who gets through. A row is `[route, who, request?]`. `request(world, role)` gives
 * `params`, `query`, a body, and in `or` the statuses besides success that a permitted caller may get.
 * Rows run in order, with the callers from least to most trusted, so those that destroy something come last.
 */
import { zipSync } from "fflate";
import { outputFile, testSetFile } from "./world.ts";

const anyone = () => true;
const admin = (role) => role === "admin";
const organisers = (role) => ["organiser", "admin"].includes(role);
const owner = (role) => role === "owner" || organisers(role);
const teams = (role) => role === "other" || owner(role);
const onceReleased = (who) => (role, state) => state === "released" || who(role, state);
const onceOpen = (role, state) => organisers(role) || (teams(role) && state !== "upcoming");
const untilClosed = (role, state) => organisers(role) || (role === "owner" && !["closed", "released"].includes(state));
const unlessBlind = (role, state) => organisers(role) || state !== "blind";
const onceClosed = (role, state) => organisers(role) || ["closed", "released"].includes(state);

/** Who may see each marker, and the held-out scores. */
export const MAY_SEE = {
  source: onceReleased(onceOpen),
  handout: onceReleased(onceOpen),
  reference: onceReleased(organisers),
  annotation: onceReleased(organisers),
  output: onceReleased(owner),
  teamName: (role, state) => role === "owner" || onceClosed(role, state),
  contact: owner,
  final: onceClosed,
  live: unlessBlind,
  precision: onceReleased(organisers),
};

const TASK = "/tasks/{task}";
const SET = `${TASK}/testsets/{set}`;
const FILE = { kind: "sources", folder: "none", name: "source.json" };
const ZIP = new File([zipSync({ "zipped.txt": await outputFile("balise").bytes() })], "outputs.zip");
const query = (text) => () => ({ query: text });

export const PAGES = [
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

export const ROUTES = [
  ["GET /health", anyone],
  ["GET /metrics", anyone],
  ["GET /session", anyone],
  ["POST /session", anyone, ({ tokens }) => ({ json: { token: tokens.other }, or: [429] })],
  ["DELETE /session", anyone],
  ["GET /tasks", anyone],
  [`GET ${TASK}`, anyone],
  [`GET ${TASK}/log`, organisers],
  [`GET ${TASK}/scoring`, organisers],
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
  [`PATCH ${TASK}/teams/{team}/systems`, untilClosed, () => ({ json: { system: "zqteam-system", primary: true } })],
  [`POST ${TASK}/organisers`, admin, () => ({ json: { name: "Deputy" } })],
  [`POST ${TASK}/organisers/{id}/token`, admin, ({ spareOrganiser }) => ({ params: { id: spareOrganiser } })],
  [`DELETE ${TASK}/organisers/{id}`, admin, ({ spareOrganiser }) => ({ params: { id: spareOrganiser } })],
  [`POST ${TASK}/testsets`, organisers, () => ({ form: { slug: "main", langs: "en-fr", testset: testSetFile() } })],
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
