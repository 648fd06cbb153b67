import { expect, test } from "vitest";
import { ADMIN, drain, ok, refusal } from "../../installation.ts";
import { createTask, file } from "../../shared-task.ts";

const VALVE = { source: "valve", targets: ["vanne"], forbidden: ["robinet"] };
const TOOL = { source: "tool", targets: [], forbidden: ["truc"] };
const SEGMENTS = [
  { source: "Take the tool now.", references: ["Prenez donc la clé."], terms: [TOOL] },
  { source: "Open the valve now.", references: ["Ouvrez donc la vanne."], terms: [VALVE] },
];

test("forbidden forms reach the board and the views, cannot be accepted, and stay in the next version", async () => {
  const testset = file(SEGMENTS.map((segment) => JSON.stringify(segment)).join("\n"), "set.jsonl");
  const task = await createTask({ metric: "term_accuracy", holdout: 0 }, { testset });
  const token = await task.team("Gulls");
  await task.submit(token, "right", "Prenez donc cet outil.\nOuvrez donc la vanne.\n");
  await task.submit(token, "both", "Prenez donc le truc.\nOuvrez donc la vanne (les robinets).\n");
  const rates = async () =>
    (await task.board(ADMIN)).entries.map(({ system, scores }) => [system, scores.forbidden_rate]);
  const expected = [
    ["right", 0],
    ["both", 100],
  ];
  expect(await rates()).toEqual(expected);

  const get = (path) => ok(`GET ${task.set}/${path}`, ADMIN);
  expect((await get("terms")).counts).toMatchObject({ preferred: 1, avoided: 1, forbidden: 2, wrong: 0 });
  expect(await get("terms/tool")).toMatchObject({ forms: [], forbidden: ["truc"] });
  expect((await get("terms/valve/trial?sentence=Les+robinets")).results).toMatchObject([{ forbidden: "robinets" }]);
  const [a, b] = (await task.board(ADMIN)).entries.map(({ submission }) => submission);
  expect((await ok(`GET /submissions/${b}/segments?outcome=forbidden`, ADMIN)).total).toBe(2);
  const sharesOf = async (metric) => {
    const { terms } = await get(`attribution?a=${a}&b=${b}&metric=${metric}`);
    return Object.fromEntries(terms.items.map(({ id, contribution }) => [id, Math.abs(contribution)]));
  };
  expect(await sharesOf("coterm_flexible")).toEqual({ valve: 100 });
  expect(await sharesOf("forbidden_rate")).toEqual({ valve: 50, tool: 50 });

  const accepting = (form) => [
    `POST ${task.set}/variants`,
    ADMIN,
    { json: { version: 1, variants: [{ term: "valve", form }] } },
  ];
  expect(await refusal(...accepting("robinets"))).toEqual([422, "forbidden_form"]);
  await ok(...accepting("clapet"));
  await drain();
  expect(await rates()).toEqual(expected);
});
