// How long a visitor who is far from D1 waits for a page. See docs/performance.md.
import { strToU8, zipSync } from "fflate";
import { parseResponse } from "hono/client";
import { connect } from "../cli/client/connection.ts";
import { awaitScores } from "../cli/client/loading.ts";
import { CALLS_HEADER, DELAY_HEADER, withDistantServer } from "./distant-server.ts";
import { type Figure, percentile } from "./figure.ts";

const DELAY_MS = 100;
const TEST_SETS = 10;
const ROUNDS = 5;

const task = "harbour";
const param = { task, set: "set-1" };
const CONDITIONS = ["proper", "noterm"];
const DAYS = Array.from({ length: 12 }, (_, day) => day);

const outputWith = (term: string): string => DAYS.map((day) => `Le jour ${day}, on a vu une ${term}.`).join("\n");

function testSetFile(): File {
  const terms = [{ source: "buoy", targets: ["bouée"] }];
  const lines = DAYS.map((day) => ({
    source: `On day ${day} we saw a buoy.`,
    references: [`Le jour ${day}, nous avons vu une bouée.`],
    terms,
    conditions: CONDITIONS.map((name) => ({ name, terms: name === "proper" ? terms : [] })),
  }));
  return new File([lines.map((line) => JSON.stringify(line)).join("\n")], "set.jsonl");
}

type Tokens = Record<"team" | "organiser", string>;

/** The first test set has two versions, two systems and an external metric, since each of those costs a page calls. */
async function createTask(url: string, adminToken: string, testSets: number): Promise<Tokens> {
  const administrator = connect(url, adminToken);
  const calls = administrator.api.tasks[":task"];
  await administrator.api.tasks.$post({
    json: { slug: task, title: "Harbour", closesAt: "2999-01-01T00:00Z", quota: 100 },
  });
  const slugs = Array.from({ length: testSets }, (_, index) => `set-${index + 1}`);
  const form = { langs: "en-fr", testset: testSetFile() };
  for (const slug of slugs) await calls.testsets.$post({ param, form: { ...form, slug } });
  await calls.testsets.$post({ param, form: { ...form, slug: param.set, matching: "exact" } });
  await calls.testsets[":set"]["external-metrics"].$post({
    param,
    json: { id: "comet", name: "COMET", kind: "generic", higherIsBetter: true, signature: "none" },
  });
  const team = await parseResponse(calls.teams.$post({ param, json: { name: "Gulls" } }));
  const organiser = await parseResponse(calls.organisers.$post({ param, json: { name: "Chair" } }));
  const files = { [`auk.${param.set}.proper.txt`]: strToU8(outputWith("balise")) };
  for (const slug of slugs) {
    for (const condition of CONDITIONS) files[`tern.${slug}.${condition}.txt`] = strToU8(outputWith("bouée"));
  }
  await calls.submissions.$post({ param, form: { team: team.name, file: new File([zipSync(files)], "outputs.zip") } });
  await awaitScores(administrator, task);
  return { team: team.token, organiser: organiser.token };
}

interface Case {
  name: string;
  path: string;
  as?: keyof Tokens;
  /** An output is posted with these fields. */
  fields?: Record<string, string>;
  /** The output goes in a zip, where its name gives its system and its board. */
  zipped?: boolean;
  /** It may make this many calls, in a row or not. */
  mostCalls: number;
}

const BOARD = `/tasks/${task}/${param.set}`;
const UPLOAD = `/api/v1/tasks/${task}/testsets/${param.set}/submissions`;

/** The uploads come last, since they change the boards. */
const CASES: Case[] = [
  { name: "A board", path: BOARD, mostCalls: 3 },
  { name: "A board, for a team", path: BOARD, as: "team", mostCalls: 5 },
  { name: "A board, for an organiser", path: BOARD, as: "organiser", mostCalls: 5 },
  { name: "Compare", path: `${BOARD}/compare`, mostCalls: 5 },
  { name: "Compare, for an organiser", path: `${BOARD}/compare`, as: "organiser", mostCalls: 5 },
  { name: "The home page", path: "/", mostCalls: 3 },
  { name: "A task", path: `/tasks/${task}`, mostCalls: 3 },
  { name: "Findings", path: `/findings/${task}`, mostCalls: 3 },
  { name: "A team's page", path: `/team/${task}`, as: "team", mostCalls: 6 },
  { name: "The organiser's overview", path: `/organise/${task}`, as: "organiser", mostCalls: 5 },
  { name: "The organiser's submissions", path: `/organise/${task}/submissions`, as: "organiser", mostCalls: 5 },
  { name: "An upload", path: UPLOAD, as: "team", fields: {}, mostCalls: 5 },
  { name: "An upload for a team", path: UPLOAD, as: "organiser", fields: { team: "Gulls" }, mostCalls: 5 },
  { name: "A zip", path: `/api/v1/tasks/${task}/submissions`, as: "team", fields: {}, zipped: true, mostCalls: 5 },
];

interface Visit {
  ms: number;
  calls: number;
  inRow: number;
}

function uploadForm(fields: Record<string, string>, zipped = false): FormData {
  const [system, output] = [crypto.randomUUID(), strToU8(outputWith("bouée"))];
  const own = zipped
    ? { file: new File([zipSync({ [`${system}.${param.set}.proper.txt`]: output })], "outputs.zip") }
    : { file: new File([output], "output.txt"), system, condition: "proper" };
  const form = new FormData();
  for (const [name, value] of Object.entries({ ...fields, ...own })) form.set(name, value);
  return form;
}

async function visit(url: string, tokens: Tokens, { path, as, fields, zipped }: Case, delayMs: number): Promise<Visit> {
  const body = fields && uploadForm(fields, zipped);
  const headers = { [DELAY_HEADER]: String(delayMs), ...(as && { Authorization: `Bearer ${tokens[as]}` }) };
  const start = performance.now();
  const response = await fetch(url + path, { method: body ? "POST" : "GET", body, headers, redirect: "manual" });
  const text = await response.text();
  if (!response.ok) throw new Error(`${path} gave ${response.status}: ${text}`);
  const [calls, inRow] = String(response.headers.get(CALLS_HEADER)).split(" ").map(Number);
  return { ms: performance.now() - start, calls, inRow };
}

/** Visits each case some times. The tests call this too, for the counts alone. */
export function visitCases(options: {
  testSets: number;
  delayMs: number;
  rounds: number;
}): Promise<(Case & { visits: Visit[] })[]> {
  return withDistantServer(async (url, adminToken) => {
    const tokens = await createTask(url, adminToken, options.testSets);
    const visited = CASES.map((each): Case & { visits: Visit[] } => ({ ...each, visits: [] }));
    for (const each of visited) {
      while (each.visits.length < options.rounds) each.visits.push(await visit(url, tokens, each, options.delayMs));
    }
    return visited;
  });
}

export async function run(): Promise<Figure[]> {
  const visited = await visitCases({ testSets: TEST_SETS, delayMs: DELAY_MS, rounds: ROUNDS });
  return visited.flatMap(({ name, visits, mostCalls }): Figure[] => [
    { name: `${name}: calls in a row`, value: Math.max(...visits.map(({ inRow }) => inRow)), atMost: mostCalls },
    {
      name: `${name}: at ${DELAY_MS} ms a call`,
      value: percentile(
        visits.map(({ ms }) => ms),
        50,
      ),
      unit: "ms",
    },
  ]);
}
