/** A task of four segments about pumps and valves, small enough for a test to know every score. */
import { zipSync } from "fflate";
import { expect, vi } from "vitest";

const SOURCES = [
  "Open the valve slowly with both hands.",
  "The pump is too loud today.",
  "Clean the valve every week in winter.",
  "Stop the pump before you go home.",
];

const REFERENCES = [
  "Ouvrez la vanne lentement et à deux mains.",
  "La pompe est trop bruyante aujourd'hui.",
  "Nettoyez la vanne chaque semaine en hiver.",
  "Arrêtez la pompe avant de rentrer chez vous.",
];

const TERMS = [
  { source: "valve", target: "vanne" },
  { source: "pump", target: "pompe" },
];

const fluent = REFERENCES.map((line) => line.replace(/vanne|pompe/, "machine"));

export const OUTPUTS = {
  perfect: REFERENCES,
  /** This has the references' wording, and every term wrong. */
  fluent,
  /** This is `fluent` with the right term pasted onto each line. */
  stuffed: fluent.map((line, i) => `${line} ${TERMS[i % 2].target}`),
  /** This has every term right, and little else. */
  literal: [
    "Tourner une vanne sans hâte.",
    "Cette pompe fait du vacarme.",
    "Laver une vanne très souvent.",
    "Couper cette pompe au départ.",
  ],
};

const asText = (lines) => `${lines.join("\n")}\n`;

/** Makes a file of lines for Playwright's `setInputFiles`. */
export const upload = (lines) => ({ name: "output.txt", mimeType: "text/plain", buffer: Buffer.from(asText(lines)) });

/** Makes a zip for Playwright's `setInputFiles`, from the lines of each file by its name. */
export function zipOf(outputs) {
  const files = Object.entries(outputs).map(([name, lines]) => [name, upload(lines).buffer]);
  return { name: "outputs.zip", mimeType: "application/zip", buffer: Buffer.from(zipSync(Object.fromEntries(files))) };
}

async function accepted(pending) {
  const response = await pending;
  const body = await response.json();
  expect(response.ok, JSON.stringify(body)).toBe(true);
  return body;
}

/** Makes a task with one small test set, in the conditions `proper` and `noterm`. */
export async function createTask(server, slug, settings = {}) {
  const lines = SOURCES.map((en, i) => {
    const { source, target } = TERMS[i % 2];
    return JSON.stringify({ en, fr: REFERENCES[i], proper: { [source]: target }, noterm: {} });
  });
  const set = `/tasks/${slug}/testsets/en-fr`;
  await accepted(
    server.api("/tasks", { json: { slug, title: `The ${slug} task`, metric: "term_accuracy", ...settings } }),
  );
  const form = { slug: "en-fr", langs: "en-fr", testset: new File([asText(lines)], "test.jsonl") };
  const addTestSet = (options) => accepted(server.api(`/tasks/${slug}/testsets`, { form: { ...form, ...options } }));
  await addTestSet();

  /** Uploads an output, waits until it is scored, and gives the path of its page. */
  async function send(token, fields, lines, testSet = "en-fr") {
    const form = { ...fields, file: new File([asText(lines)], "output.txt") };
    const { id } = await accepted(server.api(`/tasks/${slug}/testsets/${testSet}/submissions`, { token, form }));
    const status = async () => (await accepted(server.api(`/submissions/${id}`))).status;
    await vi.waitFor(async () => expect(await status()).toBe("scored"), { timeout: 60_000 });
    return `/submissions/${id}`;
  }

  return {
    board: `/tasks/${slug}/en-fr`,
    addTestSet,
    addTeam: async (name) => (await accepted(server.api(`/tasks/${slug}/teams`, { json: { name } }))).token,
    release: () => accepted(server.api(`${set}/release`, { method: "POST" })),
    /** Submits as the organiser, for a team named like the system. */
    submit: (system, lines, condition = "proper") =>
      send(server.adminToken, { system, team: system, condition }, lines),
    /** Does the same on a test set that `addTestSet` made. */
    submitTo: (testSet, system, lines) =>
      send(server.adminToken, { system, team: system, condition: "proper" }, lines, testSet),
    submitAs: (token, system, lines) => send(token, { system, condition: "proper" }, lines),
  };
}

/** Finds the page of the home page that lists a task, and gives its path and the task's part of it. */
export async function onHomePage(server, slug) {
  for (let page = 1; ; page++) {
    const path = `/?page=${page}`;
    const html = await (await fetch(server.url + path)).text();
    const article = html.match(/<article.*?<\/article>/gs)?.find((each) => each.includes(`href="/tasks/${slug}"`));
    if (article) return { path, text: article.replace(/<[^>]*>/g, " ").replace(/\s+/g, " ") };
    expect(html).toContain('rel="next"');
  }
}
