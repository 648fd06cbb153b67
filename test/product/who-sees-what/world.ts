import { zipSync } from "fflate";
import { expect, vi } from "vitest";

/** Words that stand in one kind of text alone, so that finding one in a reply shows what came out. */
export const MARKERS = {
  source: "zqsource",
  handout: "zqhandout",
  reference: "zqreference",
  annotation: "zqannotation",
  output: "zqoutput",
  publicOutput: "zqpublic",
  teamName: "zqteam",
  contact: "zqcontact",
};

/** The hidden set hands out this file. Its name is as secret as its text. */
export const HANDOUT = `${MARKERS.handout}.txt`;

export const STATES = ["upcoming", "open", "blind", "closed", "released"];

const COLOURS = ["rouge", "verte", "bleue", "noire", "jaune", "grise", "rose"];
const INDICES = [...Array(40).keys()];
const FAR = "2099-01-01T00:00Z";

export function testSetFile(reference = MARKERS.reference) {
  const lines = INDICES.map((index) => ({
    source: `Buoy ${index} marks the ${MARKERS.source} channel.`,
    references: [`La bouée ${COLOURS[index % 7]} numéro ${index} marque le chenal ${reference} du port.`],
    terms: [{ source: "buoy", targets: ["bouée", MARKERS.annotation] }],
    labels: { domain: `${MARKERS.annotation} ${index % 2}` },
    conditions: [{ name: "proper", terms: [{ source: "buoy", targets: [MARKERS.handout] }] }],
  }));
  return new File([lines.map((line) => JSON.stringify(line)).join("\n")], "set.jsonl");
}

/** The test sets whose references anyone may read while the task runs. They have two conditions, and no marker. */
export const PUBLIC_SETS = ["practice", "side"];

function publicSetFile() {
  const terms = [{ source: "buoy", targets: ["bouée"] }];
  const lines = INDICES.slice(0, 12).map((index) => ({
    source: `Buoy ${index} marks the channel.`,
    references: [`La bouée ${COLOURS[index % 7]} marque le chenal du port.`],
    terms,
    conditions: [
      { name: "proper", terms },
      { name: "noterm", terms: [] },
    ],
  }));
  return new File([lines.map((line) => JSON.stringify(line)).join("\n")], "set.jsonl");
}

/** The output is uneven, so that any part of it scores differently from the whole. `word` is its wrong term. */
export function outputFile(word, variant = "", segments = INDICES.length) {
  const lines = INDICES.slice(0, segments).map(
    (index) =>
      `La ${index % 3 ? "bouée" : word} ${COLOURS[index % 7]} ${"très ".repeat(index % 11)}marque le chenal du port${variant}.`,
  );
  return new File([lines.join("\n")], `${word}.txt`);
}

const ENTER = {
  upcoming: (call, task) => call(task, { method: "PATCH", json: { opensAt: "2098-01-01T00:00Z" } }),
  open: () => {},
  blind: (call, task) => call(task, { method: "PATCH", json: { blind: true } }),
  closed: (call, task) => call(task, { method: "PATCH", json: { closesAt: "2020-01-01T00:00Z" } }),
  released: (call, task) =>
    Promise.all(["main", "side"].map((set) => call(`${task}/testsets/${set}/release`, { method: "POST" }))),
};

/** Makes one zip for the hidden set and the public ones, so that all its submissions arrive at the same instant. */
async function zipOf(system, hidden, word, variant) {
  const files = { [`${system}.main.proper.txt`]: await hidden.bytes() };
  for (const set of PUBLIC_SETS) {
    files[`${system}.${set}.proper.txt`] = await outputFile(word, variant, 12).bytes();
    files[`${system}.${set}.noterm.txt`] = await outputFile(word, `${variant} est`, 12).bytes();
  }
  return new File([zipSync(files)], `${system}.zip`);
}

const numbersIn = (value) => JSON.stringify(value).match(/\d+\.\d+/g) ?? [];

/** Makes a task in one state, with a caller in each role, and spare objects for the calls that delete or revoke. */
export async function buildWorld(server, state) {
  const call = async (path, options) => {
    const response = await server.api(path, options);
    const body = await response.json();
    expect(response.ok, `${path}: ${body.detail}`).toBe(true);
    return body;
  };
  const task = `/tasks/${state}`;
  const set = `${task}/testsets/main`;
  await call("/tasks", { json: { slug: state, title: "Harbour", closesAt: FAR, pseudonyms: true } });
  await call("/tasks", { json: { slug: `beside-${state}`, title: "Another task" } });
  await call(`${task}/testsets`, { form: { slug: "main", langs: "en-fr", testset: testSetFile() } });
  await call(`${set}/handouts`, { form: { file: new File([MARKERS.handout], HANDOUT) } });
  for (const slug of PUBLIC_SETS) {
    const development = String(slug === "practice");
    await call(`${task}/testsets`, { form: { slug, langs: "en-fr", testset: publicSetFile(), development } });
  }

  const owner = await call(`${task}/teams`, { json: { name: MARKERS.teamName, contact: MARKERS.contact } });
  const other = await call(`${task}/teams`, { json: { name: "Seals" } });
  const waiting = await call(`${task}/teams`, { json: { name: "Crabs" } });
  await call(`${task}/teams/${waiting.id}`, { method: "PATCH", json: { status: "pending" } });
  const submit = async ({ token }, file) => (await call(`${task}/submissions`, { token, form: { file } })).receipts;
  const idOn = (receipts, slug) =>
    receipts.find(({ testSet, condition }) => testSet === slug && condition === "proper").id;
  const rivals = await submit(other, await zipOf("pup", outputFile("balise", " nord"), "balise", " nord"));

  // The holdout is drawn at random, so a final score could by chance equal a number that anyone may see.
  let entry = { receipts: [], scores: {}, publicNumbers: [] };
  for (let attempt = 0, clashes = true; clashes; attempt++) {
    // An earlier try would come back once the table withdraws the last one, and show on the home page for later tasks.
    for (const { id } of entry.receipts) await call(`/submissions/${id}/withdraw`, { method: "POST" });
    const file = outputFile(MARKERS.output, " sud".repeat(attempt));
    const receipts = await submit(owner, await zipOf(`${MARKERS.teamName}-system`, file, MARKERS.publicOutput, ""));
    await vi.waitFor(
      async () => {
        const { testSets } = await call(`${task}/scoring`);
        expect(testSets.filter(({ settled, failed }) => !settled || failed)).toEqual([]);
        expect((await call(`${task}/overall`)).entries).toHaveLength(2);
      },
      { timeout: 60_000, interval: 200 },
    );
    const read = (paths) => Promise.all(paths.map((path) => call(path)));
    const [live, final] = await Promise.all(
      ["live", "final"].map((scope) => read([`${set}/leaderboard?scope=${scope}`, `${task}/overall?scope=${scope}`])),
    );
    const open = await read(
      PUBLIC_SETS.flatMap((slug) =>
        ["proper", "noterm"].map(
          (condition) => `${task}/testsets/${slug}/leaderboard?scope=final&condition=${condition}`,
        ),
      ),
    );
    const scoresOn = (boards) =>
      boards.map(({ entries }) => entries.find(({ team }) => team === owner.name).scores.chrfpp);
    const scores = { live: scoresOn(live), final: scoresOn(final), publicScore: scoresOn(open) };
    entry = { receipts, scores, publicNumbers: numbersIn(open) };
    const visible = numbersIn([live, open]).map((number) => Number(number).toFixed(2));
    clashes = scores.final.some((score) => visible.includes(score.toFixed(2)));
  }
  const plan = { testSet: "main", protocol: "scores", segments: 12, raters: ["Rater", "Spare"], early: true };
  const campaign = await call(`${task}/campaigns`, { json: plan });
  const spareCampaign = await call(`${task}/campaigns`, { json: plan });
  await ENTER[state](call, task);
  const published = ["closed", "released"].includes(state) && (await call(`${task}/publications`, { method: "POST" }));

  return {
    state,
    published,
    rival: idOn(rivals, "main"),
    /** The owner's chrF++ on the hidden set and overall, and on the public sets. */
    scores: entry.scores,
    /** The public sets' numbers, which may show at full precision. */
    publicNumbers: new Set(entry.publicNumbers),
    /** These would also tie the owner's pseudonym to its name, for someone who has seen them elsewhere. */
    ties: {
      teamId: [owner.id],
      arrival: entry.receipts.flatMap(({ arrivedAt }) => [arrivedAt, String(Date.parse(arrivedAt))]),
      hash: entry.receipts.map(({ sha256 }) => sha256),
    },
    /** Gives the parameters with which a row asks about a public set instead of the hidden one. */
    on: (slug) => ({ set: slug, id: idOn(entry.receipts, slug), rival: idOn(rivals, slug) }),
    params: {
      task: state,
      set: "main",
      id: idOn(entry.receipts, "main"),
      team: owner.id,
      number: 1,
      table: "submissions",
      campaign: campaign.id,
    },
    spareCampaign,
    /** A rater sends a header in place of a token. */
    headers: { rater: { "X-Rater-Token": new URL(campaign.links[0].link).hash.slice(1) } },
    spareOrganiser: (await call(`${task}/organisers`, { json: { name: "Spare" } })).id,
    tokens: {
      visitor: null,
      rater: null,
      outsider: (await call(`/tasks/beside-${state}/organisers`, { json: { name: "Neighbour" } })).token,
      scorer: await addExternalScorer(call, set),
      pending: waiting.token,
      other: other.token,
      owner: owner.token,
      organiser: (await call(`${task}/organisers`, { json: { name: "Chair" } })).token,
      admin: server.adminToken,
    },
  };
}

export const declaration = (id) => ({ id, name: id, kind: "generic", higherIsBetter: true, signature: "fixed" });

/** A score for each segment. Their mean has many decimals, so a reply that fails to round it is found out. */
export const SCORES = Array.from({ length: 40 }, (_, index) => 200 + Math.sqrt(index));

/** Adds an external scorer that scores one submission and leaves the others pending, and gives its token. */
export async function addExternalScorer(call, set) {
  const { token } = await call(`${set}/external-metrics`, { json: declaration("comet") });
  const { lease } = await call("/scorer/leases", { method: "POST", token });
  await call(`/scorer/leases/${lease}/scores`, { method: "PUT", token, json: { scores: SCORES } });
  return token;
}

/** A lease is the one reply that shows an external scorer more than a visitor. */
export const isLeased = (secret, role, route) =>
  role === "scorer" &&
  route === "POST /scorer/leases" &&
  ["source", "handout", "reference", "annotation", "output"].includes(secret);
