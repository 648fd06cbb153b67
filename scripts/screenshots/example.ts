// A task in mid-course, for the screenshots. Its texts and outputs are the sample task's. Nobody has reviewed or rated
// those, so the decisions on terms and the raters' judgements are made up here by simple rules.
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { parseResponse } from "hono/client";
import { ROOT } from "../../bin/node-version.js";
import { connect } from "../../cli/client/connection.ts";

import type { Judgement, Protocol } from "../../core/human-evaluation/sample.ts";

export const BIN = join(ROOT, "bin/termboard.js");
const TASK = "solar";
const SYSTEMS = ["balanced", "fluent-generic", "glossary-strict", "synonym-hopper", "terse"];
const RATERS = ["Simulated 1", "Simulated 2", "Simulated 3"];

export interface Server {
  url: string;
  /** The installation's token. */
  token: string;
  /** A scratch folder. */
  folder: string;
}

/** What the screenshots need to know of the task while it is open. */
export interface OpenTask {
  teamToken: string;
  submission: string;
  /** The path of a reference in which one term is reworded. */
  correction: string;
}

/** What they need to know of its campaigns. */
export interface Campaigns {
  /** The id of the campaign that is fully rated. */
  rated: string;
  /** For each kind of item, a rater's link that opens on one. */
  links: Record<"scores" | "comparison" | "terms", string>;
}

interface SampleSegment {
  source: string;
  references: string[];
  terms: { source: string; targets: string[] }[];
}

const segments = readFileSync(join(ROOT, "sample/testset.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line): SampleSegment => JSON.parse(line));

/** Runs a command on the task, and gives what it printed. */
async function termboard(server: Server, command: string, ...args: string[]): Promise<string> {
  const env = { ...process.env, TERMBOARD_URL: server.url, TERMBOARD_TOKEN: server.token };
  const words = [BIN, ...command.split(" "), ...args, "--task", TASK];
  return (await promisify(execFile)(process.execPath, words, { env, cwd: ROOT })).stdout.trim();
}

function writeLines(server: Server, name: string, lines: string[]): string {
  const path = join(server.folder, name);
  writeFileSync(path, `${lines.join("\n")}\n`);
  return path;
}

/** Approves the candidates that the sample annotates, and takes the others for general language. */
async function reviewTermBank(server: Server): Promise<void> {
  const { candidates } = connect(server.url, server.token).api.tasks[":task"].termbanks[":bank"];
  const param = { task: TASK, bank: "en-fr" };
  const annotated = new Set(segments.flatMap(({ terms }) => terms.map(({ source }) => source)));
  for (let round = 0; round < 2; round++) {
    const page = await parseResponse(candidates.$get({ param, query: { order: "random", only: "unreviewed" } }));
    for (const { id, source } of page.candidates) {
      const verdict = annotated.has(source) ? "term" : "general";
      await candidates[":candidate"].decision.$put({ param: { ...param, candidate: id }, json: { verdict } });
    }
  }
}

/** Makes a task that is open, with five scored systems, a team that waits for approval, and a term bank. */
export async function openTask(server: Server): Promise<OpenTask> {
  const { tasks } = connect(server.url, server.token).api;
  const closesAt = `${new Date().getFullYear() + 1}-07-01 AoE`;
  await tasks.$post({ json: { slug: TASK, title: "Solar terms (illustrative)", closesAt } });
  await termboard(server, "testset create en-fr --langs en-fr --testset sample/testset.jsonl");

  const teams: { teamToken: string; submission: string }[] = [];
  for (const [index, system] of SYSTEMS.entries()) {
    const name = `Team ${"ABCDE"[index]}`;
    const teamToken = await termboard(server, "team create", name);
    const submit = `submit sample/outputs/${system}.txt --testset en-fr --system ${system} --json`;
    teams.push({ teamToken, submission: JSON.parse(await termboard(server, submit, "--team", name)).id });
  }
  await termboard(server, "team register", "Team F", "--contact", "f@example.org");

  const sources = segments.map(({ source }) => source);
  const references = segments.map(({ references }) => references[0]);
  const texts = ["--source", writeLines(server, "test.en", sources)];
  texts.push("--reference", writeLines(server, "test.fr", references));
  await termboard(server, "terms extract --langs en-fr", ...texts);
  await reviewTermBank(server);

  const corrected = references.map((line) => line.replace("panneaux solaires", "modules photovoltaïques"));
  return { ...teams[0], correction: writeLines(server, "corrected.fr", corrected) };
}

/** Submits a weak output with the terms that it lacks pasted onto each line. */
export async function submitStuffed(server: Server): Promise<void> {
  const weak = readFileSync(join(ROOT, "sample/outputs/fluent-generic.txt"), "utf8").split("\n");
  const pasted = segments.map(({ terms }, index) => {
    const lacking = terms.filter(({ targets }) => !targets.some((form) => weak[index].includes(form)));
    return [weak[index], ...lacking.map(({ targets }) => targets[0])].join(" ");
  });
  const path = writeLines(server, "pasted.fr", pasted);
  await termboard(server, "submit --testset en-fr --system paster", path, "--team", "Team E");
}

/** Turns the share of the tests that hold into a score from 1 to 5. */
function scoreOf(tests: boolean[]): number {
  return 1 + Math.round((4 * tests.filter(Boolean).length) / tests.length);
}

/**
 * Calls each comparison equal, and leaves the term checks open. An output is scored by how many of the reference's words
 * and of the terms it has, and a lenient rater compares fewer `letters` of each word.
 */
async function rate(server: Server, link: string, letters: number): Promise<void> {
  const { rating } = connect(server.url).api;
  const options = { headers: { "X-Rater-Token": new URL(link).hash.slice(1) } };
  const { items } = await parseResponse(rating.$get({}, options));
  for (let number = 1; number <= items.length; number++) {
    const param = { number: String(number) };
    const item = await parseResponse(rating.items[":number"].$get({ param }, options));
    const judge = (json: Judgement) => rating.items[":number"].$put({ param, query: {}, json }, options);
    if (item.kind === "comparison") await judge({ kind: item.kind, better: "equal" });
    if (item.kind !== "scores") continue;
    const has = (word: string): boolean => item.output.toLowerCase().includes(word.toLowerCase().slice(0, letters));
    const hasForm = (form: string): boolean => form.split(" ").every(has);
    const overall = scoreOf(item.references[0].text.split(" ").map(has));
    const rigid = item.terms.length ? scoreOf(item.terms.map(({ targets }) => hasForm(targets[0]))) : null;
    const flexible = item.terms.length ? scoreOf(item.terms.map(({ targets }) => targets.some(hasForm))) : null;
    await judge({ kind: item.kind, overall, rigid, flexible });
  }
}

/** Closes the task, and starts its campaigns. */
export async function closeAndRate(server: Server): Promise<Campaigns> {
  const task = connect(server.url, server.token).api.tasks[":task"];
  const param = { task: TASK };
  await task.$patch({ param, json: { closesAt: new Date().toISOString() } });

  const sample = { testSet: "en-fr", segments: 20, sampling: "differing", raters: RATERS, seed: "manual" } as const;
  const start = (protocol: Protocol, title: string, systems = SYSTEMS) =>
    parseResponse(task.campaigns.$post({ param, json: { ...sample, protocol, title, systems } }));
  const rated = await start("scores", "Simulated ratings");
  for (const [index, { link }] of rated.links.entries()) await rate(server, link, 4 + 3 * index);

  const [scores] = (await start("scores", "Scores")).links;
  const [comparison, terms] = (await start("terms", "Terms", ["balanced", "glossary-strict"])).links;
  await rate(server, terms.link, 4);
  return { rated: rated.id, links: { scores: scores.link, comparison: comparison.link, terms: terms.link } };
}
