import { parseResponse } from "hono/client";
import { type Connection, connect } from "../cli/client/connection.ts";
import { awaitScores, sendOutput } from "../cli/client/loading.ts";
import { uploadFile } from "../cli/terminal/files.ts";
import { causeOf, note } from "../cli/terminal/terminal.ts";
import { type Figure, percentile } from "./figure.ts";
import { withServer } from "./server.ts";
import { type Visit, visit, visitInTurn, visitUntil } from "./visits.ts";
import { chooseWorkload } from "./workload.ts";

// Deadline night: every team uploads at once, while visitors keep reading a full board. See docs/performance.md.

const TEAMS = 50;
const SYSTEMS = 100;
const WARM_UP_VISITS = 20;
const IDLE_VISITS = 100;
const VISIT_EVERY_MS = 200;
const IDLE_TARGET_MS = 50;
const BUSY_TARGET_MS = 300;

const task = "load";
const set = "test";
const { langs, testSet, condition, outputs } = chooseWorkload();

interface Team {
  name: string;
  connection: Connection;
}

/** The addresses of the board, by the name that their figures get. */
type Views = [name: string, url: string][];

/** With a deadline, so that there is a holdout and everything is scored in both scopes. */
async function setUp({ api, origin }: Connection): Promise<Team[]> {
  await api.tasks.$post({ json: { slug: task, title: "Load", closesAt: "2999-01-01T00:00Z" } });
  const inTask = api.tasks[":task"];
  await inTask.testsets.$post({ param: { task }, form: { slug: set, langs, testset: uploadFile(testSet) } });
  const teams: Team[] = [];
  while (teams.length < TEAMS) {
    const json = { name: `Team ${teams.length + 1}` };
    const { name, token } = await parseResponse(inTask.teams.$post({ param: { task }, json }));
    teams.push({ name, connection: connect(origin, token) });
  }
  return teams;
}

async function upload(teams: Team[], index: number): Promise<void> {
  const { name, connection } = teams[index % TEAMS];
  const entrant = { set, team: name, system: `system-${index + 1}`, condition };
  await sendOutput(connection, task, entrant, uploadFile(outputs[index % outputs.length]));
}

function latencies(name: string, visits: Visit[], atMost?: number): Figure[] {
  const times = visits.map(({ ms }) => ms);
  return [
    { name: `${name}, median of ${times.length}`, value: percentile(times, 50), unit: "ms" },
    { name: `${name}, p95`, value: percentile(times, 95), unit: "ms", atMost },
    { name: `${name}, errors`, value: visits.filter(({ status }) => status !== 200).length, atMost: 0 },
  ];
}

async function measureIdle(views: Views): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [name, url] of views) {
    await visitInTurn(url, WARM_UP_VISITS);
    const visits = await visitInTurn(url, IDLE_VISITS);
    const repeat = await visit(url, { "If-None-Match": visits[0].etag ?? "" });
    figures.push(...latencies(`Idle ${name}`, visits, IDLE_TARGET_MS), {
      name: `Idle ${name}, repeat visits without a 304`,
      value: Number(repeat.status !== 304),
      atMost: 0,
    });
  }
  return figures;
}

/** Only the page of those who are not signed in is kept, so this is the time to render it. */
async function measureRendering(url: string, token: string): Promise<Figure[]> {
  return latencies("Idle page, signed in", await visitInTurn(url, IDLE_VISITS, { Authorization: `Bearer ${token}` }));
}

async function measureBusy(organiser: Connection, teams: Team[], views: Views): Promise<Figure[]> {
  const rush = new AbortController();
  const visitors = views.map(async ([name, url]) =>
    latencies(`Busy ${name}`, await visitUntil(rush.signal, url, VISIT_EVERY_MS), BUSY_TARGET_MS),
  );
  const start = performance.now();
  const since = (name: string): Figure => ({ name, value: (performance.now() - start) / 1000, unit: "s" });
  const uploads = await Promise.allSettled(teams.map((_, index) => upload(teams, SYSTEMS + index)));
  const lastReceipt = since("Last receipt");
  await awaitScores(organiser, task).finally(() => rush.abort());
  const lastScore = since("Last score");

  const failures = uploads.filter((outcome) => outcome.status === "rejected");
  for (const { reason } of failures) note(`An upload failed: ${causeOf(reason)}`);
  const board = organiser.api.tasks[":task"].testsets[":set"].leaderboard;
  const { entries } = await parseResponse(board.$get({ param: { task, set }, query: { condition } }));
  return [
    ...(await Promise.all(visitors)).flat(),
    { name: `Errors in ${TEAMS} uploads`, value: failures.length, atMost: 0 },
    { name: "Systems missing from the board", value: SYSTEMS + TEAMS - entries.length, atMost: 0 },
    lastReceipt,
    lastScore,
  ];
}

export function run(): Promise<Figure[]> {
  return withServer(async (organiser, token) => {
    const teams = await setUp(organiser);
    note(`Filling a board with ${SYSTEMS} systems …`);
    for (let index = 0; index < SYSTEMS; index++) await upload(teams, index);
    await awaitScores(organiser, task);

    const query = condition ? `?condition=${condition}` : "";
    const page = `${organiser.origin}/tasks/${task}/${set}${query}`;
    const views: Views = [
      ["API", `${organiser.origin}/api/v1/tasks/${task}/testsets/${set}/leaderboard${query}`],
      ["page", page],
    ];
    note("Measuring …");
    return [
      ...(await measureIdle(views)),
      ...(await measureRendering(page, token)),
      ...(await measureBusy(organiser, teams, views)),
    ];
  });
}
