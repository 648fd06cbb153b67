/** A small task to run tests on: 40 segments about a harbour, each with one term. */
import { ADMIN, call, drain, ok } from "./installation.ts";

const TERMS = [
  ["buoy", "bouée", "flotteur"],
  ["wharf", "quai", "ponton"],
  ["anchor", "ancre", "grappin"],
  ["tug", "remorqueur", "pousseur"],
  ["lock", "écluse", "serrure"],
];

export const SEGMENTS = Array.from({ length: 40 }, (_, index) => {
  const [source, target, wrong] = TERMS[index % TERMS.length];
  return {
    id: `s${index}`,
    doc: `log-${index >> 1}`,
    source: `On day ${index} the crew found the ${source} near the old north gate.`,
    references: [`Le jour ${index} l'équipage a trouvé un ${target} près de la vieille porte nord.`],
    terms: [{ source, targets: [target] }],
    target,
    wrong,
  };
});

export const file = (text, name = "output.txt") => new File([text], name);

export const testSetFile = (segments = SEGMENTS) =>
  file(segments.map(({ target, wrong, ...segment }) => JSON.stringify(segment)).join("\n"), "harbour.jsonl");

/** `terms` and `wording` say for each segment whether it has the right term, and the reference's other words. */
export function output({ terms = () => true, wording = () => true, variant = "" } = {}) {
  const lines = SEGMENTS.map(({ target, wrong }, index) => {
    const term = terms(index) ? target : wrong;
    return wording(index)
      ? `Le jour ${index} l'équipage a trouvé un ${term} près de la vieille porte nord${variant}.`
      : `Ce matin-là, des marins ont repéré un ${term} du côté des anciens portails${variant}.`;
  });
  return `${lines.join("\n")}\n`;
}

/** PERFECT equals the references. FLUENT has their wording and few of their terms, and LITERAL the reverse. */
export const PERFECT = output();
export const FLUENT = output({ terms: (index) => index % 4 === 0 });
export const LITERAL = output({ wording: (index) => index % 4 === 0 });

let tasks = 0;

/** Makes a task with one test set. `rules` go to the task, and `testSet` replaces fields of the test set's form. */
export async function createTask(rules = {}, testSet = {}) {
  const slug = `harbour-${++tasks}`;
  const path = `/tasks/${slug}`;
  await ok("POST /tasks", ADMIN, { json: { slug, title: "Harbour", ...rules } });

  function setAt(setSlug) {
    const set = `${path}/testsets/${setSlug}`;
    const send = (token, system, text, fields) =>
      call(`POST ${set}/submissions`, token, { form: { file: file(text), system, ...fields } });
    return {
      set,
      send,
      import: (fields) =>
        call(`POST ${path}/testsets`, ADMIN, {
          form: { slug: setSlug, langs: "en-fr", testset: testSetFile(), ...fields },
        }),
      /** Sends a file, has it scored, and gives its id. */
      async submit(...args) {
        const { status, body } = await send(...args);
        if (status >= 300) throw new Error(body.detail);
        await drain();
        return body.id;
      },
      board: (token, query = "") => ok(`GET ${set}/leaderboard?${query}`, token),
    };
  }

  async function addTestSet(setSlug, fields) {
    const added = setAt(setSlug);
    const { status, body } = await added.import(fields);
    if (status !== 201) throw new Error(body.detail);
    return { ...added, report: body };
  }

  return {
    slug,
    path,
    ...(await addTestSet("en-fr", testSet)),
    addTestSet,
    team: async (name) => (await ok(`POST ${path}/teams`, ADMIN, { json: { name } })).token,
    change: (json) => ok(`PATCH ${path}`, ADMIN, { json }),
    changeTeam: (name, json) => ok(`PATCH ${path}/teams/${name}`, ADMIN, { json }),
  };
}

/** These fields for `createTask` give a WMT25 file, which declares the conditions proper, random and noterm. */
export const WITH_CONDITIONS = {
  testset: file(
    SEGMENTS.map(({ source, references, terms }) =>
      JSON.stringify({
        en: source,
        fr: references[0],
        proper: { [terms[0].source]: terms[0].targets[0] },
        random: { gate: "porte" },
        noterm: {},
      }),
    ).join("\n"),
    "full_data.enfr.jsonl",
  ),
};

/** `systems` gives each system's output by condition. Each has a team of its own name. */
export async function taskWithConditions(systems, rules = {}) {
  const task = await createTask({ metric: "term_accuracy", ...rules }, WITH_CONDITIONS);
  for (const [system, outputs] of Object.entries(systems)) {
    for (const [condition, text] of Object.entries(outputs))
      await task.submit(ADMIN, system, text, { team: system, condition });
  }
  return task;
}

export const under = (condition, { results }) => results.find((result) => result.condition === condition);

export const systemsOn = ({ entries }) => entries.map(({ system }) => system);
export const idsOn = ({ entries }) => entries.map(({ submission }) => submission);
