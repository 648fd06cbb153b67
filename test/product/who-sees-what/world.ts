import { expect, vi } from "vitest";
import { addScorer } from "./scorer.ts";

/** Words that stand in one kind of text alone, so that finding one in a reply shows what came out. */
export const MARKERS = {
  source: "zqsource",
  handout: "zqhandout",
  reference: "zqreference",
  annotation: "zqannotation",
  output: "zqoutput",
  teamName: "zqteam",
  contact: "zqcontact",
};

export const STATES = ["upcoming", "open", "blind", "closed", "released"];

const COLOURS = ["rouge", "verte", "bleue", "noire", "jaune", "grise", "rose"];
const INDICES = [...Array(40).keys()];
const FAR = "2099-01-01T00:00Z";

export function testSetFile(reference = MARKERS.reference) {
  const lines = INDICES.map((index) => ({
    source: `Buoy ${index} marks the ${MARKERS.source} channel.`,
    references: [`La bouée ${COLOURS[index % 7]} numéro ${index} marque le chenal ${reference} du port.`],
    terms: [{ source: "buoy", targets: ["bouée", MARKERS.annotation] }],
    conditions: [{ name: "proper", terms: [{ source: "buoy", targets: [MARKERS.handout] }] }],
  }));
  return new File([lines.map((line) => JSON.stringify(line)).join("\n")], "set.jsonl");
}

/** Uneven, so that any part of it scores differently from the whole. The wrong term is the marker. */
export function outputFile(word, variant = "") {
  const lines = INDICES.map(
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
  released: (call, task) => call(`${task}/testsets/main/release`, { method: "POST" }),
};

/** A task in one state, with a caller of each kind, and spare things for the calls that destroy. */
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

  const owner = await call(`${task}/teams`, { json: { name: MARKERS.teamName, contact: MARKERS.contact } });
  const other = await call(`${task}/teams`, { json: { name: "Seals" } });
  const waiting = await call(`${task}/teams`, { json: { name: "Crabs" } });
  await call(`${task}/teams/${waiting.id}`, { method: "PATCH", json: { status: "pending" } });
  const submit = ({ token }, system, file) => call(`${set}/submissions`, { token, form: { system, file } });
  const rival = await submit(other, "pup", outputFile("balise", " nord"));

  // The holdout is drawn at random, so the final score could by chance equal a number that anyone may see.
  let entry = { id: "", live: {}, final: {} };
  for (let attempt = 0, clashes = true; clashes; attempt++) {
    const file = outputFile(MARKERS.output, " sud".repeat(attempt));
    const { id } = await submit(owner, `${MARKERS.teamName}-system`, file);
    const boardIn = (scope) => call(`${task}/overall?scope=${scope}`);
    const scoresOn = ({ entries }) => entries.find(({ submission }) => submission === id)?.scores;
    await vi.waitFor(
      async () =>
        expect((await boardIn("live")).entries.map(({ submission }) => submission).sort()).toEqual(
          [id, rival.id].sort(),
        ),
      { timeout: 60_000 },
    );
    const live = await boardIn("live");
    entry = { id, live: scoresOn(live), final: scoresOn(await boardIn("final")) };
    clashes = JSON.stringify(live, (_, value) => value?.toFixed?.(2) ?? value).includes(entry.final.chrfpp.toFixed(2));
  }
  const plan = { testSet: "main", protocol: "scores", segments: 12, raters: ["Rater", "Spare"], early: true };
  const campaign = await call(`${task}/campaigns`, { json: plan });
  const spareCampaign = await call(`${task}/campaigns`, { json: plan });
  await ENTER[state](call, task);
  const published = ["closed", "released"].includes(state) && (await call(`${task}/publications`, { method: "POST" }));

  return {
    state,
    published,
    rival: rival.id,
    live: entry.live,
    final: entry.final,
    params: {
      task: state,
      set: "main",
      id: entry.id,
      team: owner.id,
      number: 1,
      table: "submissions",
      campaign: campaign.id,
    },
    spareCampaign,
    /** What a caller sends besides a token. */
    headers: { rater: { "X-Rater-Token": new URL(campaign.links[0].link).hash.slice(1) } },
    spareOrganiser: (await call(`${task}/organisers`, { json: { name: "Spare" } })).id,
    tokens: {
      visitor: null,
      rater: null,
      outsider: (await call(`/tasks/beside-${state}/organisers`, { json: { name: "Neighbour" } })).token,
      scorer: await addScorer(call, set),
      pending: waiting.token,
      other: other.token,
      owner: owner.token,
      organiser: (await call(`${task}/organisers`, { json: { name: "Chair" } })).token,
      admin: server.adminToken,
    },
  };
}
